// Real: conversions and the four operations.
#include "real.h"

const Real ONE = {TOP_BIT, 0, false}, PI = {0xC90FDAA22168C235, 1, false}, LN2 = {0xB17217F7D1CF79AC, -1, false};

double domain_error(double argument) {
  if (is_nan(argument))
    return argument;
  errno = EDOM;
  return NAN;
}

double pole_error(bool negative) {
  errno = ERANGE;
  return with_sign(HUGE_VAL, negative);
}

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

double rounded(Real x) {
  int field = x.exponent + BIAS - 1; // The significand's leading bit adds the 1.
  if (field < 0 || !x.significand) {
    const bool limit = x.exponent < -EXACT_EXPONENT;
    for (; field < 0 && x.significand > 1; ++field)
      x.significand = x.significand >> 1 | (x.significand & 1);
    if (x.significand & 0x7FF && !limit)
      errno = ERANGE;
    field = 0;
  }
  const unsigned low = (unsigned)x.significand & 0xFFF;
  uint64_t bits = (x.significand >> 11) + ((low & 0x7FF) + (low >> 11) > 0x400) +
                  ((uint64_t)(uint16_t)((unsigned)field << 4) << 48);
  if (field >= 2 * BIAS || bits >= INFINITE_BITS) {
    if (x.exponent < EXACT_EXPONENT)
      errno = ERANGE;
    bits = INFINITE_BITS;
  }
  return from_bits(x.negative ? bits | TOP_BIT : bits);
}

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

static inline uint32_t times(uint16_t a, uint16_t b) { return (uint32_t)a * b; }

// A row for each word of `a`, without the products that lie wholly below the result. The high words of a series' first
// terms are zero, and their rows are the long ones.
uint64_t high_product(uint64_t a, uint64_t b) {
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
  return normalized(high_product(a.significand, b.significand), bounded(a.exponent + b.exponent + 1),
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

Real series(const int64_t *coefficients, int count, Real z) {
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

Fixed fixed(Real x) {
  if (x.exponent <= -64)
    return (Fixed){};
  const int16_t coarse = x.exponent < -5 ? 0 : (uint16_t)(x.significand >> 48) >> (10 - x.exponent);
  const uint64_t fine = x.exponent < 0 ? x.significand >> -x.exponent : x.significand << x.exponent;
  return x.negative ? (Fixed){-coarse, -fine} : (Fixed){coarse, fine};
}

int64_t remainder_of(Fixed x, const Modulus *modulus, int *multiple) {
  const int k = *multiple = (x.coarse * (int32_t)modulus->reciprocal + (INT32_C(1) << 19)) >> 20;
  if (!k)
    return x.fine;
  const uint16_t count = k < 0 ? -k : k;
  const uint64_t taken = modulus->high * count + (times(modulus->low, count) >> 16);
  return k < 0 ? x.fine + taken : x.fine - taken;
}
