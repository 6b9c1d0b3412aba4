// An invariant load leaves a loop, unless the loop may write it or may never reach it.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt --passes=promote,scalars,rotate,scalars,hoist %t.ir | FileCheck %s
// RUN: %opt --passes=promote,scalars,rotate,scalars,hoist --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_leaves(
// CHECK: load
// CHECK: mul
// CHECK: phi
KEEP void leaves(long *out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = *in * n;
}

// CHECK-LABEL: @_written(
// CHECK: phi
// CHECK: load
KEEP void written(int *out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = *in + 1;
}

// CHECK-LABEL: @_guarded(
// CHECK: phi
// CHECK: div
KEEP void guarded(long *out, int divisor, int n) {
  for (int i = 0; i < n; i++)
    if (out[i])
      out[i] = 100 / divisor;
}

// RESULT: 10 6 7
int main(void) {
  long longs[2] = {0};
  int ints[2] = {5, 0};
  guarded(longs, 0, 2);
  leaves(longs, ints, 2);
  written(ints, ints, 2);
  return !printf("%ld %d %d\n", longs[1], ints[0], ints[1]);
}
