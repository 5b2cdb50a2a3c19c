/* Counts the right triangles with sides a < b < c <= N: two loops, and a square root for the third side. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  long n = atol(argv[1]), count = 0;
  for (long a = 1; a <= n; a++) {
    for (long b = a + 1; a * a + b * b <= n * n; b++) {
      long square = a * a + b * b, c = (long)sqrt((double)square);
      count += c * c == square;
    }
  }
  printf("%ld\n", count);
  return 0;
}
