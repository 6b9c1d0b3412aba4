// An internal function takes only what varies and matters, and may have its own convention.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify,signatures,privatize | FileCheck %s
int g;
// CHECK: @_set(i8 %0, i16 %1) -> void private
// CHECK: @_g
static int set(int *place, char c, int unused, long wide) { return *place = c + (wide > 9); }
// CHECK: @_pointed_to(i16 %0) -> i16 internal
static int pointed_to(int unused) { return 1; }
int (*pointer)(int) = pointed_to;
void f(int x) { set(&g, x, x, x); set(&g, x + 1, 2, -1); pointed_to(1); }
