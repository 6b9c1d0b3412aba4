// Floating point calls helpers with libgcc's names, except to negate.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O0 --legalize %t.ir | FileCheck %s
// RUN: %opt -O0 --legalize --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_negate(
// CHECK-NOT: call
// CHECK: xor {{.*}}-32768
KEEP double negate(double x) { return -x; }

// CHECK-LABEL: @_mixed(
// CHECK-DAG: call @___floatsisf
// CHECK-DAG: call @___mulsf3
// CHECK-DAG: call @___extendsfdf2
// CHECK: call @___fixunsdfsi
KEEP unsigned long mixed(float x, unsigned n) { return (double)(x * n); }

KEEP int order(double a, double b) { return (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * !(a >= b); }

// RESULT: -1.5 3000000000 27 6 8 24
int main(void) {
  volatile double zero = 0;
  return !printf("%g %lu %d %d %d %d\n", negate(1.5), mixed(50000, 60000), order(1, 2), order(2, 2), order(3, 2),
                 order(zero / zero, 2));
}
