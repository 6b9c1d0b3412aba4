// Long arithmetic is done in words where its range or its uses allow, through loops too.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 %t.ir | FileCheck %s
// RUN: %opt -O2 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_lowBits(
// CHECK-NOT: i32 = {{add|mul|phi}}
// CHECK: return
KEEP unsigned lowBits(unsigned n) {
  unsigned long h = 1;
  while (n--)
    h = h * 1000003 + 12345;
  return h;
}

// CHECK-LABEL: @_ratio(
// CHECK: i16 = udiv
KEEP long ratio(unsigned a, unsigned b) { return (long)a / b; }

// -32768 / -1 does not fit a word.
// CHECK-LABEL: @_mayOverflow(
// CHECK: i32 = sdiv
KEEP long mayOverflow(int a, int b) { return (long)a / b; }

// RESULT: 29308 21845 32768
int main(void) { return !printf("%u %ld %ld\n", lowBits(1), ratio(65535, 3), mayOverflow(-32767 - 1, -1)); }
