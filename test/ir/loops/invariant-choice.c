// A value that an invariant condition chooses is worked out before the loop, with all that follows from it.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O1 %t.ir | FileCheck %s
// RUN: %opt -O1 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);

char grid[3][10] = {"abcdefghi", "jklmnopqr", "stuvwxyz."};

// CHECK-LABEL: @_above(
// CHECK: select
// CHECK: mul
// CHECK: phi
__attribute__((noinline)) void above(int row) {
  for (int column = 0; column < 9; column++)
    printf("%c", grid[row == 0 ? 2 : row - 1][column]);
}

// RESULT: stuvwxyz.jklmnopqr
int main(void) {
  above(0);
  above(2);
}
