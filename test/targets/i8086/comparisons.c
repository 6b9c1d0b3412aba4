// Comparisons of each width, as branches and as values, against variables and against constants at the edges.
// MODELS: small
// RUN: %build %s && %run %exe | FileCheck %s
// CHECK: 0 wrong
#include <stdio.h>

static unsigned wrong;
static volatile int taken;

// The values are listed in ascending order, so their indices give the answers.
#define TRY(a, op, b, i, j)                                                                                            \
  wrong += (a op b) != (i op j);                                                                                       \
  wrong += -(a op b) != -(i op j);                                                                                     \
  taken = 0;                                                                                                           \
  if (a op b)                                                                                                          \
    taken = 1;                                                                                                         \
  wrong += taken != (i op j);
#define ALL(a, b, i, j) TRY(a, <, b, i, j) TRY(a, <=, b, i, j) TRY(a, >, b, i, j) TRY(a, >=, b, i, j) TRY(a, ==, b, i, j)
#define CHECK(name, T, v0, v1, v2, v3, v4)                                                                             \
  static void name(void) {                                                                                             \
    static volatile T values[] = {v0, v1, v2, v3, v4};                                                                 \
    for (int i = 0; i < 5; i++) {                                                                                      \
      for (int j = 0; j < 5; j++) {                                                                                    \
        ALL(values[i], values[j], i, j)                                                                                \
      }                                                                                                                \
      ALL(values[i], (T)v0, i, 0) ALL(values[i], (T)v1, i, 1) ALL(values[i], (T)v2, i, 2)                              \
      ALL(values[i], (T)v3, i, 3) ALL((T)v4, values[i], 4, i)                                                          \
    }                                                                                                                  \
  }

CHECK(bytes, unsigned char, 0, 1, 127, 128, 255)
CHECK(signed_bytes, signed char, -128, -1, 0, 1, 127)
CHECK(words, unsigned, 0, 255, 0x7FFF, 0x8000, 0xFFFF)
CHECK(signed_words, int, -0x8000L, -1, 0, 256, 0x7FFF)
CHECK(longs, unsigned long, 0, 0xFFFF, 0x10000, 0x80000000, 0xFFFFFFFF)
CHECK(signed_longs, long, -0x7FFFFFFF - 1, -1, 0, 0xFFFF, 0x7FFFFFFF)
CHECK(long_longs, long long, -0x100000000, -1, 0, 0xFFFFFFFF, 0x100000000)

int main(void) {
  bytes(), signed_bytes(), words(), signed_words(), longs(), signed_longs(), long_longs();
  printf("%u wrong\n", wrong);
}
