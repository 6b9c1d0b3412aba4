// Constants, errors, rounding and argument reduction.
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

double rounded_in_full(Real x) {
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
  const uint64_t high = modulus->high;
  const uint32_t t0 = times(high, count) + (times(modulus->low, count) >> 16),
                 t1 = times(high >> 16, count) + (t0 >> 16);
  const uint32_t t2 = times(high >> 32, count) + (t1 >> 16) + (times(high >> 48, count) << 16);
  const uint64_t taken = (uint64_t)t2 << 32 | t1 << 16 | (uint16_t)t0;
  return k < 0 ? x.fine + taken : x.fine - taken;
}
