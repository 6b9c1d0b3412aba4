// A loop that fills or copies becomes a block operation, unless the arrays may overlap or the memory is a device's.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O1 %t.ir | FileCheck %s
// RUN: %opt -O1 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

int source[20] = {1, 2, 3}, target[20];

// CHECK-LABEL: @_clear(
// CHECK: memset
// CHECK-NOT: phi
KEEP void clear(int *p, int n) {
  while (n-- > 0)
    p[n] = 0;
}

// CHECK-LABEL: @_copy(
// CHECK: memcopy @_target, @_source, i16 40
KEEP void copy(void) {
  for (int i = 0; i < 20; i++)
    target[i] = source[i];
}

// CHECK-LABEL: @_spread(
// CHECK-NOT: memcopy
KEEP void spread(int *to, const int *from, int n) {
  for (int i = 0; i < n; i++)
    to[i] = from[i];
}

// CHECK-LABEL: @_screen(
// CHECK-NOT: memset
// CHECK-LABEL: @_main(
KEEP void screen(void) {
  for (int i = 0; i < 2000; i++)
    ((int far *)0xB8000000L)[i] = 0;
}

// RESULT: 0 0 3 3 3 0
int main(void) {
  copy();
  clear(target, 2);
  spread(target + 3, target + 2, 2);
  return !printf("%d %d %d %d %d %d\n", target[0], target[1], target[2], target[3], target[4], target[5]);
}
