/* Counts the ways to pay an AMOUNT in coins, one kind of coin at a time. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  const int coins[] = {1, 2, 5, 10, 20, 50, 100, 200};
  int amount = atoi(argv[1]);
  unsigned long long *ways = calloc(amount + 1, sizeof *ways);
  if (!ways) return 1;
  ways[0] = 1;
  for (int kind = 0; kind < 8; kind++) {
    for (int total = coins[kind]; total <= amount; total++) ways[total] += ways[total - coins[kind]];
  }
  printf("%llu\n", ways[amount]);
  return 0;
}
