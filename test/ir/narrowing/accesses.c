// Adjacent bytes are moved as one word, and a change to one byte of a word touches only that byte.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 --legalize %t.ir | FileCheck %s
// RUN: %opt -O2 --legalize --run %t.ir | FileCheck %s --check-prefix=RESULT
// RUN: %cc --target=m68k-tos -emit-ir %s -o - | %opt --target=m68k-tos -O2 --legalize --run | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_get(
// CHECK: i16 = load
// CHECK-NEXT: return
KEEP unsigned get(const unsigned char *p) { return p[0] | (unsigned)p[1] << 8; }

// CHECK-LABEL: @_put(
// CHECK: store
// CHECK-NEXT: return
KEEP void put(unsigned char *p, unsigned x) {
  p[0] = x;
  p[1] = x >> 8;
}

// The store between the loads may change the second.
// CHECK-LABEL: @_interrupted(
// CHECK-COUNT-2: i8 = load
KEEP unsigned interrupted(const unsigned char *p, unsigned char *q) {
  const unsigned low = p[0];
  *q = 0x7F;
  return low | (unsigned)p[1] << 8;
}

// CHECK-LABEL: @_mark(
// CHECK: i8 = or
KEEP void mark(unsigned short *p) { *p |= 0x4000; }

// CHECK-LABEL: @_top(
// CHECK: i8 = load
KEEP int top(const short *p) { return *p >> 9; }

// RESULT: abcd 7fcd 5234 -2
int main(void) {
  unsigned char bytes[3];
  unsigned short word = 0x1234;
  const short negative = -1024;
  put(bytes + 1, 0xABCD);
  printf("%x", get(bytes + 1));
  mark(&word);
  return !printf(" %x %x %d\n", interrupted(bytes + 1, bytes + 2), word, top(&negative));
}
