// The helpers for long, long long, float and double agree with the host's hardware on seeded operands.
// MODELS: small large
// LEVELS: -O1
// RUN: gcc -w %s -o %t.host && %t.host > %t.expected
// RUN: %build %s && %run %exe | diff --strip-trailing-cr %t.expected -
#include "Inputs/random.h"

#include <stdio.h>

static uint32_t sums[32];

static void fold(int which, uint64_t bits) { sums[which] = (sums[which] << 5) + sums[which] + (bits ^ bits >> 32); }

static void fold_double(int which, double value) {
  uint64_t bits = 1;
  if (value == value)
    memcpy(&bits, &value, sizeof bits);
  fold(which, bits);
}

static void fold_float(int which, float value) {
  uint32_t bits = 1;
  if (value == value)
    memcpy(&bits, &value, sizeof bits);
  fold(which, bits);
}

#define ORDER(a, b) ((a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b))

static void integers(uint64_t a, uint64_t b) {
  const uint32_t x = a >> below(33), y = b;
  fold(0, a * b);
  fold(1, x * y);
  fold(2, (a << (b & 63)) ^ (a >> (b & 63)) * 3 ^ ((int64_t)a >> (y >> 26)));
  if (y && ~y) {
    fold(3, a / b ^ a % b);
    fold(4, (int64_t)a / (int64_t)b ^ (int64_t)a % (int64_t)b);
    fold(5, x / y ^ x % y);
    fold(6, (int32_t)x / (int32_t)y ^ (int32_t)x % (int32_t)y);
  }
  fold_double(7, a), fold_double(7, (int64_t)a), fold_double(8, x), fold_double(8, (int32_t)y);
  fold_float(9, a), fold_float(9, (int64_t)a), fold_float(10, x), fold_float(10, (int32_t)y);
}

static void doubles(double a, double b) {
  fold_double(11, a + b), fold_double(12, a - b), fold_double(13, a * b), fold_double(14, a / b);
  fold_double(15, a * 3 / 3 - a);
  fold(16, ORDER(a, b) + ORDER(a, -a));
  fold_float(17, a);
  if (a > -2e9 && a < 2e9)
    fold(18, (int32_t)a), fold(19, (int64_t)(a * 1e9));
}

static void floats(float a, float b) {
  fold_float(20, a + b), fold_float(21, a - b), fold_float(22, a * b), fold_float(23, a / b);
  fold_float(24, a * 3 / 3 - a);
  fold(25, ORDER(a, b) + ORDER(a, -a));
  fold_double(26, a);
  if (a >= 0 && a < 4e9f)
    fold(27, (uint32_t)a), fold(28, (uint64_t)(a * 1e9f));
}

int main(void) {
  for (int i = 0; i < 1000; ++i) {
    const uint64_t n = random_pattern();
    integers(n, random_pattern());
    const double d = random_double();
    doubles(d, random_double());
    const float f = random_float();
    floats(f, random_float());
  }
  for (int i = 0; i <= 28; ++i)
    printf("%d %lx\n", i, (unsigned long)sums[i]);
}
