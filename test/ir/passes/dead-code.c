// Unused cycles of phis and harmless calls go, but a call that may not return stays.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,effects,dead-code | FileCheck %s
int square(int x) { return x * x; }
int spin(int x) { while (x) {} return 0; }
// CHECK-LABEL: @_f(
// CHECK-NOT: {{xor|square}}
// CHECK: call @_spin
void f(int n) { int unused = 0; while (n--) unused ^= n; square(n); spin(n); }
