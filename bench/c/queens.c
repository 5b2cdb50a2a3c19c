/* Counts the placements of N queens with the classic three bit masks. */
#include <stdio.h>
#include <stdlib.h>

static unsigned board;

static long place(unsigned columns, unsigned left, unsigned right) {
  if (columns == board) return 1;
  long count = 0;
  for (unsigned open = board & ~(columns | left | right); open != 0; open &= open - 1) {
    unsigned bit = open & -open;
    count += place(columns | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return count;
}

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  board = (1u << atoi(argv[1])) - 1;
  printf("%ld\n", place(0, 0, 0));
  return 0;
}
