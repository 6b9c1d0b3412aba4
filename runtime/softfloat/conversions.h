// Conversions between 64-bit integers and the format of ieee.h. NAME makes a helper's name.
#pragma once

#include "softfloat/ieee.h"

static Bits from_magnitude(bool negative, uint64_t n) {
  int exponent = BIAS + POINT;
  for (; n != (Bits)n; exponent += 4)
    n = n >> 4 | ((n & 15) != 0);
  return pack(negative, exponent, n);
}

REGISTERS Bits NAME(floatundi, )(uint64_t n) { return from_magnitude(false, n); }
REGISTERS Bits NAME(floatdi, )(int64_t n) { return from_magnitude(n < 0, n < 0 ? -(uint64_t)n : (uint64_t)n); }

REGISTERS uint64_t NAME(fixuns, di)(Bits x) {
  const int exponent = exponent_field(x) - BIAS;
  if (exponent < 0 || exponent > 63)
    return exponent < 0 ? 0 : UINT64_C(1) << 63;
  const uint64_t n = (uint64_t)(x << (WIDTH - 1 - FRACTION_BITS) | SIGN) << (64 - WIDTH) >> (63 - exponent);
  return x & SIGN ? -n : n;
}

REGISTERS int64_t NAME(fix, di)(Bits x) { return NAME(fixuns, di)(x); }
