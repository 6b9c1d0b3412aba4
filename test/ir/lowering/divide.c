// Division takes the CPU's instruction wherever the divisor fits a word.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 --legalize %t.ir | FileCheck %s
// RUN: %opt -O2 --legalize --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_byWord(
// CHECK-NOT: call
// CHECK: udivwide
// CHECK-NOT: call
// CHECK-LABEL: @_both(
KEEP unsigned long byWord(unsigned long a, unsigned b) { return a / b; }

// One instruction gives both results, and the slow path calls one helper.
// CHECK: udivwide
// CHECK-NEXT: uremwide
// CHECK: call @___divsi3
// CHECK-NOT: call
KEEP long both(long a, int b) { return a / b * 1000 + a % b; }

// CHECK-LABEL: @_power(
// CHECK-NOT: div
// CHECK: return
KEEP int power(int a) { return a / 8; }

// RESULT: 1333333333 14 14002 -14002 100000001 -1 1
int main(void) {
  return !printf("%lu %lu %ld %ld %ld %d %d\n", byWord(4000000000, 3), byWord(100, 7), both(100, 7), both(-100, 7),
                 both(300001, 3), power(-15), power(15));
}
