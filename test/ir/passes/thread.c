// A flag that each path sets to a constant is never tested.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify,clean,thread,simplify,clean | FileCheck %s
void a(void), b(void), c(void), d(void);
// CHECK-LABEL: @_f(
// CHECK: call @_a
// CHECK-NEXT: call @_c
// CHECK: call @_b
// CHECK-NEXT: call @_d
void f(int x) { int flag; if (x) { a(); flag = 1; } else { b(); flag = 0; } if (flag) c(); else d(); }
