/* Counts the domino tilings of an N by N board, cell by cell. The state is which of the next N cells are covered. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  int n = atoi(argv[1]);
  size_t states = (size_t)1 << n;
  unsigned long long *ways = calloc(states, sizeof *ways), *next = calloc(states, sizeof *next);
  if (!ways || !next) return 1;
  ways[0] = 1;
  for (int cell = 0; cell < n * n; cell++) {
    memset(next, 0, states * sizeof *next);
    for (size_t covered = 0; covered < states; covered++) {
      if (covered & 1) {
        next[covered >> 1] += ways[covered];
        continue;
      }
      next[covered >> 1 | states >> 1] += ways[covered];
      if (cell % n < n - 1 && !(covered & 2)) next[covered >> 1 | 1] += ways[covered];
    }
    unsigned long long *done = ways;
    ways = next;
    next = done;
  }
  printf("%llu\n", ways[0]);
  return 0;
}
