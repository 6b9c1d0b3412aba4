// Bytes are worked on as bytes when they begin and end as such.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 --legalize %t.ir | FileCheck %s
// RUN: %opt -O2 --legalize --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_blend(
// CHECK-NOT: ext
// CHECK: i8 = add
// CHECK-NOT: ext
// CHECK: return
KEEP void blend(unsigned char *a, const unsigned char *b) { *a = (*a & 0xF0) + (*b >> 4) + 32; }

// CHECK-LABEL: @_flag(
// CHECK: i8 = load
KEEP int flag(const unsigned *word) { return (*word & 4) != 0; }

// CHECK-LABEL: @_device(
// CHECK: i16 = load volatile
KEEP int device(const volatile unsigned *word) { return (*word & 4) != 0; }

// RESULT: 1a 1 0
int main(void) {
  unsigned char a = 0xF7, b = 0xA1;
  unsigned set = 0x1234, clear = 0x4403;
  blend(&a, &b);
  return !printf("%x %d %d\n", a, flag(&set), device(&clear));
}
