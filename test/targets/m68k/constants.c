// An operation with a constant, which has forms of its own, agrees with the same operation on a variable.
// RUN: %cc --target=m68k-tos %level %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
// RUN: %cc --target=m68k-tos -mshort %level %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
// CHECK: 0 wrong
#include <stdint.h>
#include <stdio.h>

static int wrong;
static volatile uint32_t opaque;

static void check(uint32_t got, uint32_t wanted, const char *what, uint32_t x) {
  if (got != wanted && ++wrong < 10)
    printf("%s with %08lx: %08lx, not %08lx\n", what, (unsigned long)x, (unsigned long)got, (unsigned long)wanted);
}

#define ONE(T, R, op, n) opaque = n, check((R)((T)x op(T)(n)), (R)((T)x op(T) opaque), #T #op #n, x);
#define SHIFT32(n)                                                                                                     \
  ONE(uint32_t, uint32_t, <<, n) ONE(uint32_t, uint32_t, >>, n) ONE(int32_t, int32_t, >>, n)                           \
  ONE(uint32_t, uint16_t, >>, n) ONE(int32_t, int16_t, >>, n)                                                          \
  opaque = n, check(x << n | x >> (32 - n), x << opaque ^ x >> (32 - opaque), "rotate " #n, x);
#define SHIFT16(n) ONE(uint16_t, uint16_t, <<, n) ONE(uint16_t, uint16_t, >>, n) ONE(int16_t, int16_t, >>, n)
#define SHIFT8(n) ONE(uint8_t, uint8_t, <<, n) ONE(uint8_t, uint8_t, >>, n) ONE(int8_t, int8_t, >>, n)
#define OTHERS(U, S, n)                                                                                                \
  ONE(U, U, +, n) ONE(U, U, -, n) ONE(U, U, &, n) ONE(U, U, |, n) ONE(U, U, ^, n) ONE(U, U, /, n) ONE(S, S, %, n)      \
  ONE(S, S, <, n) ONE(U, U, >=, n) ONE(S, S, ==, n)
#define LONGS(n) OTHERS(uint32_t, int32_t, n) ONE(uint32_t, uint32_t, *, n)
#define WORDS(n) OTHERS(uint16_t, int16_t, n)

static void shifts(uint32_t x) {
  SHIFT32(1) SHIFT32(2) SHIFT32(8) SHIFT32(9) SHIFT32(15) SHIFT32(16) SHIFT32(17) SHIFT32(23) SHIFT32(24) SHIFT32(27)
  SHIFT32(31) SHIFT16(1) SHIFT16(2) SHIFT16(8) SHIFT16(9) SHIFT16(10) SHIFT16(13) SHIFT16(15) SHIFT8(1) SHIFT8(6) SHIFT8(7)
}

static void others(uint32_t x) {
  LONGS(8) LONGS(9) LONGS(255) LONGS(-128) LONGS(32768) LONGS(-32768) LONGS(65535) LONGS(65536) LONGS(0x80000000)
  WORDS(3) WORDS(128) WORDS(-9) WORDS(0x8000)
}

int main(void) {
  static const uint32_t edges[] = {0, 1, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x7fffffff, 0x80000000, 0xffffffff};
  uint32_t seed = 1;
  for (unsigned i = 0; i < 40; ++i) {
    seed = seed * 1664525 + 1013904223;
    const uint32_t x = i < sizeof edges / sizeof *edges ? edges[i] : seed;
    shifts(x);
    others(x);
  }
  printf("%d wrong\n", wrong);
}
