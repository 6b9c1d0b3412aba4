// A function that calls its argument in a loop gets a copy for each function that is passed, recursion included.
// RUN: %cc -emit-ir %s -o - | %opt --passes=scalars,specialize > %t.ir
// RUN: FileCheck %s --implicit-check-not='call %' < %t.ir
// RUN: %opt --run %t.ir | FileCheck %s --check-prefix=OUTPUT
int printf(const char *, ...);
static int twice(int x) { return 2 * x; }
static int square(int x) { return x * x; }
static int sum(int n, int (*f)(int)) { return n ? f(n) + sum(n - 1, f) : 0; }
// CHECK-DAG: call @_twice
// CHECK-DAG: call @_square
// OUTPUT: 12 14
int main(void) { printf("%d %d\n", sum(3, twice), sum(3, square)); }
