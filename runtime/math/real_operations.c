// The operations on Real. i8086/real_operations.asm takes the same steps, and gets the same bits.
#include "real.h"

static Real normalized(uint64_t significand, int exponent, bool negative) {
  if (!significand)
    return (Real){0, ZERO_EXPONENT, negative};
  for (; !(uint8_t)(significand >> 56); exponent -= 8)
    significand <<= 8;
  for (; significand < TOP_BIT; --exponent)
    significand <<= 1;
  return (Real){significand, exponent, negative};
}

Real real(double x) {
  const uint64_t fraction = bits_of(x) << 11;
  const int exponent = exponent_of(x);
  if (exponent == -BIAS)
    return normalized(fraction, 1 - BIAS, is_negative(x));
  return (Real){fraction | TOP_BIT, exponent > BIAS ? INFINITE_EXPONENT : exponent, is_negative(x)};
}

Real real_from_integer(int64_t integer, int exponent) {
  return normalized(integer < 0 ? -(uint64_t)integer : (uint64_t)integer, exponent + 63, integer < 0);
}

double rounded(Real x) { return rounded_in_full(x); }

Real sum(Real a, Real b) {
  if (is_smaller(a, b)) {
    const Real larger = b;
    b = a;
    a = larger;
  }
  const unsigned gap = (unsigned)a.exponent - (unsigned)b.exponent;
  const uint64_t aligned = gap < 64 ? b.significand >> gap : 0;
  if (a.negative != b.negative)
    return normalized(a.significand - aligned, a.exponent, a.negative && a.significand != aligned);
  a.significand += aligned;
  if (a.significand < aligned) {
    a.significand = a.significand >> 1 | TOP_BIT;
    ++a.exponent;
  }
  return a;
}

Real difference(Real a, Real b) { return sum(a, negated(b)); }

/// a * b / 2^64, less up to 7.
/// A row for each word of `a`, without the products that lie wholly below the result. The high words of a series' first
/// terms are zero, and their rows are the long ones.
static uint64_t high_product(uint64_t a, uint64_t b) {
  const uint16_t a0 = a, a1 = a >> 16, a2 = a >> 32, a3 = a >> 48;
  const uint16_t b0 = b, b1 = b >> 16, b2 = b >> 32, b3 = b >> 48;
  uint64_t result = times(a1, b3) + (times(a1, b2) >> 16);
  result += times(a0, b3) >> 16;
  if (a2) {
    const uint32_t low = times(a2, b2) + (times(a2, b1) >> 16);
    result += (uint64_t)(times(a2, b3) + (low >> 16)) << 16 | (uint16_t)low;
  }
  if (a3) {
    const uint32_t low = times(a3, b1) + (times(a3, b0) >> 16), middle = times(a3, b2) + (low >> 16);
    result += (uint64_t)(times(a3, b3) + (middle >> 16)) << 32 | middle << 16 | (uint16_t)low;
  }
  return result;
}

/// Keeps the sum of two exponents within 16 bits.
static inline int bounded(int exponent) { return exponent < LEAST_EXPONENT ? LEAST_EXPONENT : exponent; }

Real product(Real a, Real b) {
  return normalized(high_product(b.significand, a.significand), bounded(a.exponent + b.exponent + 1),
                    a.negative != b.negative);
}

/// One step of Knuth's long division: divides *rest * 2^16, where *rest is less than the divisor.
static uint16_t next_digit(uint64_t *rest, uint64_t divisor) {
  const uint16_t top = divisor >> 48;
  uint16_t digit = (uint16_t)(*rest >> 48) >= top ? 0xFFFF : (uint32_t)(*rest >> 32) / top;
  const uint32_t t0 = times(digit, divisor), t1 = times(digit, divisor >> 16) + (t0 >> 16);
  const uint32_t t2 = times(digit, divisor >> 32) + (t1 >> 16), t3 = times(digit, top) + (t2 >> 16);
  const uint64_t taken = (uint64_t)(t3 << 16 | (uint16_t)t2) << 32 | t1 << 16 | (uint16_t)t0, shifted = *rest << 16;
  uint16_t overflow = (uint16_t)(*rest >> 48) - (uint16_t)(t3 >> 16) - (shifted < taken);
  uint64_t left = shifted - taken;
  for (; overflow; --digit) {
    left += divisor;
    overflow += left < divisor;
  }
  *rest = left;
  return digit;
}

Real quotient(Real a, Real b) {
  const bool negative = a.negative != b.negative;
  if (!a.significand)
    return signed_as(a, negative);
  if (!b.significand)
    return (Real){TOP_BIT, INFINITE_EXPONENT, negative};
  Real result = {a.significand, bounded(a.exponent - b.exponent), negative};
  if (b.significand == TOP_BIT)
    return result;
  const bool whole = a.significand >= b.significand;
  uint64_t rest = whole ? a.significand - b.significand : a.significand, digits = 0;
  for (int count = 4; count; --count)
    digits = digits << 16 | next_digit(&rest, b.significand);
  result.significand = (whole ? digits >> 1 | TOP_BIT | (digits & 1) : digits) | (rest != 0);
  result.exponent -= !whole;
  return result;
}

static inline uint64_t fraction_of(Real z) { return z.exponent < -64 ? 0 : z.significand >> (-1 - z.exponent); }

Real series(Real z, const int64_t *coefficients, int count) {
  const uint64_t factor = fraction_of(z);
  int64_t total = 0;
  do {
    total += *coefficients++;
    const bool negative = total < 0;
    total = high_product(negative ? -total : total, factor);
    if (negative != z.negative)
      total = -total;
  } while (--count);
  return normalized(TOP_BIT + total, 0, false);
}

/// The next 16 bits of *rest / divisor, where the divisor has its top bit set and is no less than *rest.
static inline uint16_t first_digit(uint32_t *rest, uint32_t divisor) {
  const uint16_t top = divisor >> 16;
  uint16_t digit = (uint16_t)(*rest >> 16) >= top ? 0xFFFF : *rest / top;
  int64_t left = ((int64_t)(*rest - (uint32_t)digit * top) << 16) - (uint32_t)digit * (uint16_t)divisor;
  for (; left < 0; --digit)
    left += divisor;
  *rest = left;
  return digit;
}

/// sqrt(x * 2^64), give or take 4, for x from 2^62 up, by a long division that doubles the digits at each step.
static uint64_t significand_root(uint64_t x) {
  const uint32_t high = x >> 32;
  const uint16_t top = high >> 16;
  // A line comes within 7% of the root, and Newton's steps never end below its whole part.
  uint16_t s = top >= 0xFFFE ? 0xFFFF : top >= 0x8000 ? 0x8000 + top / 2 : 0x5580 + top - top / 4;
  for (int steps = top >= 0xFFFE ? 0 : 2; steps; --steps)
    s = ((uint32_t)s + (uint16_t)(high / s)) / 2;
  uint32_t r = high - (uint32_t)s * s;
  while ((int32_t)r < 0)
    r += 2 * (uint32_t)--s + 1;

  // Now s * s + r = high. Take in 32 more bits.
  const uint32_t half = r << 15 | (uint16_t)(x >> 16) >> 1;
  const uint16_t q = (uint16_t)(half >> 16) >= s ? 0xFFFF : half / s;
  uint32_t whole = (uint32_t)s << 16 | q;
  int64_t left = ((int64_t)(half - (uint32_t)q * s) << 17 | ((uint32_t)x & 0x1FFFF)) - (uint32_t)q * q;
  if (left < 0)
    left += 2 * (int64_t)--whole + 1;

  // Now whole * whole + left = x, and the fraction is close to left / (2 * whole).
  uint32_t rest = left >> 1;
  const uint16_t third = first_digit(&rest, whole), divisor = whole >> 16;
  const uint16_t fourth = (uint16_t)(rest >> 16) >= divisor ? 0xFFFF : rest / divisor;
  return (uint64_t)whole << 32 | (uint32_t)third << 16 | fourth;
}

Real root(Real x) {
  if (!x.significand)
    return x;
  return (Real){significand_root(x.exponent & 1 ? x.significand : x.significand >> 1), x.exponent >> 1, false};
}
