// Every constant shift and rotation, of every width, agrees with shifting one bit at a time.
// MODELS: small
// RUN: %build %s && %run %exe | FileCheck %s
// RUN: %build -march=80186 %s && %run --cpu=186 %exe | FileCheck %s
// CHECK: 0 wrong
#include <stdio.h>

typedef unsigned long u32;
static volatile u32 input, output;
static volatile unsigned short word;
static volatile unsigned char byte;
static unsigned wrong;

enum Kind { Left, Right, Signed, Rotate };

__attribute__((noinline)) static u32 slowly(enum Kind kind, int bits, int count) {
  const u32 top = 1UL << (bits - 1), mask = top | (top - 1);
  volatile u32 value = input & mask;
  while (count--) {
    const int high = (value & top) != 0;
    if (kind == Left || kind == Rotate)
      value = (value + value + (kind == Rotate && high)) & mask;
    else
      value = value / 2 | (kind == Signed && high ? top : 0);
  }
  return value;
}

__attribute__((noinline)) static void expect(u32 got, u32 wanted, int line) {
  if (got != wanted && ++wrong)
    printf("line %d: %lx is not %lx\n", line, got, wanted);
}

// Each half of a long result is also asked for alone, which selects other code.
#define LONG(kind, value, n)                                                                                           \
  output = value, expect(output, slowly(kind, 32, n), __LINE__);                                                       \
  word = (unsigned short)(value), expect(word, slowly(kind, 32, n) & 0xFFFF, __LINE__);                                \
  word = (u32)(value) >> 16, expect(word, slowly(kind, 32, n) >> 16, __LINE__);
#define LONGS(n)                                                                                                       \
  LONG(Left, input << n, n)                                                                                            \
  LONG(Right, input >> n, n)                                                                                           \
  LONG(Signed, (long)input >> n, n)                                                                                    \
  { const u32 x = input; LONG(Rotate, x << n | x >> (32 - n), n) }
#define NARROW(target, U, S, bits, n)                                                                                  \
  target = (U)input << n, expect(target, slowly(Left, bits, n), __LINE__);                                             \
  target = (U)input >> n, expect(target, slowly(Right, bits, n), __LINE__);                                            \
  target = (S)input >> n, expect(target, slowly(Signed, bits, n), __LINE__);                                           \
  { const U x = input; target = x << n | x >> (bits - n), expect(target, slowly(Rotate, bits, n), __LINE__); }
#define WORDS(n) NARROW(word, unsigned short, short, 16, n) LONGS(n) LONGS((n + 16))
#define BYTES(n) NARROW(byte, unsigned char, signed char, 8, n) WORDS(n)

static void constant(void) {
  BYTES(1) BYTES(2) BYTES(3) BYTES(4) BYTES(5) BYTES(6) BYTES(7)
  WORDS(8) WORDS(9) WORDS(10) WORDS(11) WORDS(12) WORDS(13) WORDS(14) WORDS(15) LONGS(16)
}

static void variable(void) {
  for (volatile int n = 0; n < 32; n++) {
    LONG(Left, input << n, n)
    LONG(Right, input >> n, n)
    LONG(Signed, (long)input >> n, n)
  }
}

int main(void) {
  static const u32 inputs[] = {0x9E3779B9, 0x61C88646, 0x80008080};
  for (int i = 0; i < 3; i++) {
    input = inputs[i];
    constant();
    variable();
  }
  printf("%u wrong\n", wrong);
}
