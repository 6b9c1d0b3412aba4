// Locals leave memory, with the parts of structs, unions and small arrays, unless their address escapes.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify,clean | FileCheck %s
struct point { int x; long y; };
void use(int *);

// CHECK-LABEL: @_copied(
// CHECK-NOT: alloca
// CHECK: return %0
int copied(int x) { struct point a = {0}, b; a.x = x; b = a; return b.x + b.y; }

// CHECK-LABEL: @_high(
// CHECK-NEXT: b0:
// CHECK-NEXT: lshr %0, 16
unsigned high(long x) { union { long whole; unsigned halves[2]; } u; u.whole = x; return u.halves[1]; }

// CHECK-LABEL: @_escapes(
// CHECK: alloca
int escapes(void) { int x = 1; use(&x); return x; }

// CHECK-LABEL: @_stays_volatile(
// CHECK: load volatile
int stays_volatile(void) { volatile int x = 1; return x; }
