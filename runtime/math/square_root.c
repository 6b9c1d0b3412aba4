// Square roots, by a long division that doubles the digits at each step (Zimmermann's).
#include "real.h"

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

/// sqrt(x * 2^64), give or take 4, for x from 2^62 up.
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

double sqrt(double x) {
  int exponent = exponent_of(x);
  uint64_t significand = bits_of(x) << 11;
  if (is_negative(x) || exponent > BIAS)
    return is_zero(x) || bits_of(x) == INFINITE_BITS ? x : domain_error(x);
  if (exponent == -BIAS) {
    if (!significand)
      return x;
    for (++exponent; significand < TOP_BIT; --exponent)
      significand <<= 1;
  }
  significand |= TOP_BIT;
  if (!(exponent & 1))
    significand >>= 1;

  const uint64_t estimate = significand_root(significand);
  const unsigned below = (unsigned)estimate & 0x7FF;
  uint64_t result = estimate >> 11;
  bool up = below > 0x400;
  // Too close to the midpoint to tell: square it. The two squares are so close that their low bits decide.
  if (below - (0x400 - 8) <= 16)
    up = (int64_t)((significand << 44) - (2 * result + 1) * (2 * result + 1)) > 0;
  return from_bits(result + up + ((uint64_t)(uint16_t)(((exponent >> 1) + BIAS - 1) << 4) << 48));
}

double rsqrt(double x) {
  if (is_zero(x))
    return pole_error(is_negative(x));
  if (is_negative(x) || !is_finite(x))
    return bits_of(x) == INFINITE_BITS ? 0 : domain_error(x);
  return rounded(quotient(ONE, root(real(x))));
}

double hypot(double x, double y) {
  if (!is_finite(x) || !is_finite(y))
    return is_infinite(x) || is_infinite(y) ? HUGE_VAL : is_nan(x) ? x : y;
  return rounded(root(sum(square(real(x)), square(real(y)))));
}
