// Ranges turn a remainder into a subtraction, and opposite shifts are a rotation.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 %t.ir | FileCheck %s
// RUN: %opt -O2 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_wrap(
// CHECK-NOT: rem
// CHECK: select
KEEP unsigned wrap(unsigned x) { return ((x & 31) + 20) % 40; }

// CHECK-LABEL: @_scale(
// CHECK: udivwide
KEEP unsigned long scale(unsigned x) { return x * 100ul / 1000; }

// CHECK-LABEL: @_rotate(
// CHECK: rotl
KEEP unsigned long rotate(unsigned long x) { return x << 20 | x >> 12; }

// RESULT: 39 0 6553 67812345
int main(void) { return !printf("%u %u %lu %lx\n", wrap(19), wrap(20), scale(65535), rotate(0x12345678)); }
