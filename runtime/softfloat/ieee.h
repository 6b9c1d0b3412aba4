// IEEE 754 numbers as integers. The including file defines the type Bits, and FRACTION_BITS.
#pragma once

#include "internal/library.h"

enum {
  WIDTH = sizeof(Bits) * CHAR_BIT,
  INFINITE_EXPONENT = (1 << (WIDTH - 1 - FRACTION_BITS)) - 1,
  BIAS = INFINITE_EXPONENT / 2,
  POINT = WIDTH - 2, // Where a significand has its leading one, which leaves room for a carry.
  GUARD_BITS = POINT - FRACTION_BITS,
};
static constexpr Bits SIGN = (Bits)1 << (WIDTH - 1);
static constexpr Bits HIDDEN = (Bits)1 << FRACTION_BITS;
static constexpr Bits ONE = (Bits)1 << POINT;
static constexpr Bits INFINITE = (Bits)INFINITE_EXPONENT << FRACTION_BITS;
static constexpr Bits QUIET_NAN = INFINITE | HIDDEN >> 1;

static inline Bits magnitude(Bits x) { return x & ~SIGN; }
static inline int exponent_field(Bits x) { return x >> FRACTION_BITS & INFINITE_EXPONENT; }

/// Shifts right, and keeps in the lowest bit whether any ones were lost.
static inline Bits shift_sticky(Bits x, int count) {
  if (count >= WIDTH)
    return x != 0;
  const Bits kept = x >> count;
  return kept | (kept << count != x);
}

/// Moves the leading one of a significand that is not zero up to POINT.
static inline Bits normalize(Bits significand, int *exponent) {
  for (; significand < ONE >> 7; *exponent -= 8)
    significand <<= 8;
  for (; significand < ONE; --*exponent)
    significand <<= 1;
  return significand;
}

/// The normalized significand of a finite number that is not zero.
static inline Bits unpack(Bits x, int *exponent) {
  const Bits fraction = (x & (HIDDEN - 1)) << GUARD_BITS;
  if ((*exponent = exponent_field(x)))
    return fraction | ONE;
  *exponent = 1;
  return normalize(fraction, exponent);
}

/// The number nearest to significand * 2^(exponent - BIAS - POINT), with ties to even.
OUT_OF_LINE static Bits pack(bool negative, int exponent, Bits significand) {
  const Bits sign = negative ? SIGN : 0;
  if (!significand)
    return sign;
  if (significand & SIGN) {
    significand = significand >> 1 | (significand & 1);
    ++exponent;
  }
  significand = normalize(significand, &exponent);
  if (exponent >= INFINITE_EXPONENT)
    return sign | INFINITE;
  if (exponent < 1) {
    significand = shift_sticky(significand, 1 - exponent);
    exponent = 1;
  }
  significand += (1 << (GUARD_BITS - 1)) - 1 + (significand >> GUARD_BITS & 1);
  return sign | (((Bits)(exponent - 1) << FRACTION_BITS) + (significand >> GUARD_BITS));
}
