// Rounding to integers, and remainders. All of these are exact.
#include <limits.h>

#include "real.h"

/// `direction` is one of the FP_INT_ macros.
static double to_integer(double x, int direction) {
  const int exponent = exponent_of(x);
  if (exponent >= 52)
    return x;
  // Below 1, the whole magnitude is the fraction, and one unit is the number 1.
  const uint64_t unit = exponent < 0 ? bits_of(1) : HIDDEN_BIT >> exponent;
  const uint64_t fraction = exponent < 0 ? magnitude_of(x) : bits_of(x) & (unit - 1), whole = bits_of(x) - fraction;
  bool away = fraction && direction == (is_negative(x) ? FP_INT_DOWNWARD : FP_INT_UPWARD);
  if (direction >= FP_INT_TONEARESTFROMZERO) {
    const uint64_t half = exponent < 0 ? bits_of(0.5) : unit >> 1;
    away = fraction > half || (fraction == half && (direction == FP_INT_TONEARESTFROMZERO || whole & unit));
  }
  return from_bits(away ? whole + unit : whole);
}

double ceil(double x) { return to_integer(x, FP_INT_UPWARD); }
double floor(double x) { return to_integer(x, FP_INT_DOWNWARD); }
double trunc(double x) { return to_integer(x, FP_INT_TOWARDZERO); }
double round(double x) { return to_integer(x, FP_INT_TONEARESTFROMZERO); }
double roundeven(double x) { return to_integer(x, FP_INT_TONEAREST); }
double rint(double x) { return to_integer(x, FP_INT_TONEAREST); }
double nearbyint(double x) { return to_integer(x, FP_INT_TONEAREST); }

/// Whether a whole number fits in an integer type of this width.
static bool fits(double whole, unsigned width, bool is_signed) {
  if (!is_finite(whole) || !width)
    return false;
  if (is_zero(whole))
    return true;
  const unsigned exponent = exponent_of(whole);
  if (!is_negative(whole))
    return exponent + is_signed < width;
  return is_signed && exponent + ((bits_of(whole) & (HIDDEN_BIT - 1)) != 0) < width;
}

static long long to_long_long(double whole, unsigned width) {
  if (fits(whole, width, true))
    return whole;
  errno = EDOM;
  return -(TOP_BIT >> (64 - width));
}

long lrint(double x) { return to_long_long(rint(x), LONG_WIDTH); }
long lround(double x) { return to_long_long(round(x), LONG_WIDTH); }
long long llrint(double x) { return to_long_long(rint(x), LLONG_WIDTH); }
long long llround(double x) { return to_long_long(round(x), LLONG_WIDTH); }

static double checked(double whole, unsigned width, bool is_signed) {
  return fits(whole, width, is_signed) ? whole : domain_error(0);
}

double fromfp(double x, int direction, unsigned width) { return checked(to_integer(x, direction), width, true); }
double ufromfp(double x, int direction, unsigned width) { return checked(to_integer(x, direction), width, false); }
double fromfpx(double x, int direction, unsigned width) { return fromfp(x, direction, width); }
double ufromfpx(double x, int direction, unsigned width) { return ufromfp(x, direction, width); }

double modf(double x, double *whole) {
  *whole = trunc(x);
  return with_sign(is_infinite(x) ? 0 : x - *whole, is_negative(x));
}

/// x less a multiple of y: the one toward zero, or the nearest. `count` receives its low bits.
static double divide(double x, double y, bool nearest, unsigned *count) {
  *count = 0;
  if (is_nan(y) || !is_finite(x) || is_zero(y))
    return is_nan(y) ? y : domain_error(x);
  const Real a = real(x), b = real(y);
  if (a.exponent < b.exponent - nearest)
    return x;
  // Both count in units of 2^(b.exponent - 61), which leaves room to double them.
  const uint64_t divisor = b.significand >> 2;
  uint64_t rest = a.significand >> 3;
  unsigned bits = 0;
  for (int steps = a.exponent - b.exponent + 1; steps; --steps) {
    rest <<= 1;
    bits <<= 1;
    if (rest >= divisor) {
      rest -= divisor;
      ++bits;
    }
  }
  const bool over = nearest && 2 * rest + (bits & 1) > divisor;
  *count = bits + over;
  return rounded(signed_as(real_from_integer(over ? divisor - rest : rest, b.exponent - 61), a.negative != over));
}

double fmod(double x, double y) { return divide(x, y, false, &(unsigned){}); }
double remainder(double x, double y) { return divide(x, y, true, &(unsigned){}); }

double remquo(double x, double y, int *low_bits) {
  unsigned count;
  const double rest = divide(x, y, true, &count);
  *low_bits = is_negative(x) == is_negative(y) ? (int)(count & 0x7FFF) : -(int)(count & 0x7FFF);
  return rest;
}
