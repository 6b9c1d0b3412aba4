// A variable-length array has the size that it was declared with, and gives its stack back.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

int corner(int rows, int columns, int grid[rows][columns]) { return grid[rows - 1][columns - 1] + sizeof *grid; }

int main(void) {
  int n = 3;
  typedef int Row[n++];
  Row grid[2];
  n = 100;
  CHECK(sizeof(Row) == 6 && sizeof grid == 12 && &grid[1] - grid == 1);
  grid[1][2] = 40;
  CHECK(corner(2, 3, grid) == 46 && sizeof(char[n + 1]) == 101);
  for (int i = 0; i < 300; ++i) {
    volatile char buffer[n * 5];
    buffer[i] = 1;
    if (i % 2)
      continue;
  }
  int rounds = 0;
again:;
  volatile char scratch[n * 5];
  scratch[rounds] = 0;
  if (++rounds < 300)
    goto again;
  struct { char before; char text[n]; long after; } a, b;
  a.text[n - 1] = 'x';
  a.after = -1;
  b = a;
  CHECK(sizeof b == 105 && b.text[n - 1] == 'x' && b.after == -1);
  return failures;
}
