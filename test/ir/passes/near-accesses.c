// A far access to a near or stack object needs no segment.
// RUN: %cc -mcmodel=large -emit-ir %s -o - | %opt -mcmodel=large --passes=promote,simplify | FileCheck %s
int table[10];
// CHECK-LABEL: @_f(
// CHECK-NOT: far =
// CHECK: return
int f(int i) { int local[10], *p = table, *q = local; q[i] = p[i + 1]; return q[2]; }
