// Objects are reached in their own space, whatever the model's pointers are.
// RUN: %cc -ml -mfar-data=100 -emit-ir %s -o - | FileCheck %s

// CHECK: variable near @_small
// CHECK: variable far @_large
int small[49], large[50];

// CHECK-LABEL: @_direct(
// CHECK-NOT: ptrcast
// CHECK: stack = ptradd
// CHECK-NOT: ptrcast
// CHECK: return
int direct(int i) {
  int local[4];
  return local[i] = small[i];
}

// Only a pointer that may be null is tested before it gains a segment.
// CHECK-LABEL: @_widen(
// CHECK: select
// CHECK-NOT: select
void widen(int near *maybe, int **out) {
  out[0] = maybe;
  out[1] = small + 1;
}
