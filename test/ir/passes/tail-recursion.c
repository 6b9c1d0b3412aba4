// A tail call of a function by itself becomes a loop, unless it may look at the old frame.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,clean,tail-recursion | FileCheck %s
// CHECK-LABEL: @_gcd(
// CHECK-NOT: call
// CHECK: }
unsigned gcd(unsigned a, unsigned b) { return b ? gcd(b, a % b) : a; }

// CHECK-LABEL: @_chain(
// CHECK: call @_chain
int chain(int *outer, int n) { int own = n + *outer; return n ? chain(&own, n - 1) : *outer; }
