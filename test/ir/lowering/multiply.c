// Multiplication is a chain of shifts where that is cheaper, and never calls a helper for 32 bits.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 --legalize %t.ir | FileCheck %s
// RUN: %opt -O2 --legalize --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_ten(
// CHECK-NOT: mul
// CHECK: return
KEEP unsigned ten(unsigned x) { return x * 10; }

// CHECK-LABEL: @_dense(
// CHECK: mul
KEEP unsigned dense(unsigned x) { return x * 25173u; }

// CHECK-LABEL: @_words(
// CHECK-NOT: call
// CHECK: smulwide
// CHECK-NOT: {{mul|call}}
// CHECK: return
KEEP long words(int a, int b) { return (long)a * b; }

// CHECK-LABEL: @_longs(
// CHECK-NOT: call
// CHECK: umulwide
// CHECK-NOT: call
// CHECK: return
KEEP long longs(long a, long b) { return a * b; }

// RESULT: 12340 65105 -900000000 -700021000
int main(void) { return !printf("%u %u %ld %ld\n", ten(1234), dense(13), words(-30000, 30000), longs(100003, -7000)); }
