// Ranges follow loop counters and the conditions that guard a value.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify,ranges,simplify,clean | FileCheck %s
void use(int), never(void);

// CHECK-LABEL: @_counter(
// CHECK-NOT: never
// CHECK: lshr
// CHECK-NOT: never
// CHECK: return
void counter(void) { for (int i = 0; i != 100; i++) { if (i > 99) never(); use(i / 8); } }

// CHECK-LABEL: @_guarded(
// CHECK: urem %0, 10
int guarded(int x) { return x > 0 ? x % 10 : 0; }

// CHECK-LABEL: @_related(
// CHECK-NOT: call @_never
// CHECK: }
void related(int a, int b) { if (a < b) { use(0); if (b <= a) never(); } }

// An unsigned counter may wrap.
// CHECK-LABEL: @_wraps(
// CHECK: call @_never
void wraps(unsigned n) { for (unsigned i = 1; i != n; i++) if (i == 0) never(); }

// CHECK-LABEL: @_floats(
// CHECK-NOT: call @_never
// CHECK: call @_use
// CHECK-NOT: call @_never
// CHECK: }
void floats(float a, float b) { if (a < b && a > b) never(); if (!(a < b) && !(a >= b)) use(0); }

// Far pointers with one offset may still differ.
// CHECK-LABEL: @_offsets(
// CHECK: call @_use
void offsets(char far *p, char far *q) { if (p <= q && p >= q && p != q) use(0); }
