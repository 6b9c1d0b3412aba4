// A function that is called with other types, or that walks its arguments, keeps its convention and its call.
// RUN: %cc -emit-ir %s -o - | %opt -O2 > %t.ir
// RUN: FileCheck %s --implicit-check-not=private < %t.ir
// RUN: %opt --run %t.ir | FileCheck %s --check-prefix=OUTPUT
// MODELS: small large
// RUN: %build %s && %run %exe | FileCheck %s --check-prefix=OUTPUT
int printf(const char *, ...);
static int halves(low, high) { return low + high; }
static int walk(first) { return (&first)[1]; }
// CHECK-DAG: call @_halves
// CHECK-DAG: call @_walk
// OUTPUT: 7 2
int main(void) { printf("%d %d\n", halves(0x30004L), walk(1, 2)); }
