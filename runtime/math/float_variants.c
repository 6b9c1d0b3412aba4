// The functions for float, which compute in double.
#include <stdint.h>

#include "real.h"

typedef union {
  float number;
  uint32_t bits;
} FloatBits;

enum { FLOAT_BIAS = 127 };

/// Sets errno if the number is out of a float's range.
static float narrowed(double x) {
  const float result = x;
  const int exponent = exponent_of(x);
  if (exponent >= FLOAT_BIAS ? is_finite(x) && isinf(result) : exponent <= -FLOAT_BIAS && result != x)
    errno = ERANGE;
  return result;
}

/// Rounding first to an odd double, if it is inexact, keeps the second rounding right.
float rounded_to_float(Real x) {
  if (x.significand & 0x7FF)
    x.significand = (x.significand & ~UINT64_C(0x7FF)) | 0x800;
  return narrowed(rounded(x));
}

#define __UNARY(name)                                                                                                  \
  float name##f(float x) { return narrowed(name(x)); }
#define __BINARY(name)                                                                                                 \
  float name##f(float x, float y) { return narrowed(name(x, y)); }
#define __WITH(name, Type)                                                                                             \
  float name##f(float x, Type n) { return narrowed(name(x, n)); }
#define __GIVES(name, Type)                                                                                            \
  Type name##f(float x) { return name(x); }
#define __FROM(name)                                                                                                   \
  float name##f(float x, int direction, unsigned width) { return name(x, direction, width); }
#define __SPECIAL(kind, name)
#include <bits/math_functions.h>

float modff(float x, float *whole) {
  double wider;
  const float fraction = modf(x, &wider);
  *whole = wider;
  return fraction;
}

float remquof(float x, float y, int *low_bits) { return remquo(x, y, low_bits); }
float fmaf(float x, float y, float z) { return ffma(x, y, z); }
float nanf(const char *) { return NAN; }

int __issignalingf(float x) { return isnan(x) && !((FloatBits){x}.bits & 0x400000); }

int canonicalizef(float *result, const float *x) {
  *result = isnan(*x) ? (FloatBits){.bits = (FloatBits){*x}.bits | 0x400000}.number : *x;
  return 0;
}

float nextupf(float x) {
  const uint32_t bits = (FloatBits){x}.bits;
  if (isnan(x) || x == HUGE_VALF)
    return x;
  return (FloatBits){.bits = x == 0 ? 1 : signbit(x) ? bits - 1 : bits + 1}.number;
}

float nextdownf(float x) { return -nextupf(-x); }

float nexttowardf(float x, long double y) {
  if (isnan(x) || isnan(y) || x == y)
    return isnan(x) ? x : y;
  const float next = x < y ? nextupf(x) : nextdownf(x);
  if (!isnormal(next))
    errno = ERANGE;
  return next;
}

float nextafterf(float x, float y) { return nexttowardf(x, y); }
