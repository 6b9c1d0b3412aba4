// Powers and roots.
#include "real.h"

typedef enum { FRACTION, EVEN, ODD } Parity;

static Parity parity_of(Real y) {
  if (y.exponent < 0 || y.exponent > 63)
    return y.exponent < 0 && y.significand ? FRACTION : EVEN;
  const uint64_t from_units = y.significand << y.exponent;
  return from_units & ~TOP_BIT ? FRACTION : from_units ? ODD : EVEN;
}

static Real small_power(Real x, unsigned n) {
  if (n == 1)
    return x;
  const Real even = square(small_power(x, n / 2));
  return n & 1 ? product(even, x) : even;
}

/// x^y for a finite, positive x. An error in y log x is multiplied by its size, so a large one needs Wide.
static Real power(Real x, Real y) {
  if (y.exponent < 4 && parity_of(y) != FRACTION && x.exponent > -BIAS / 4 && x.exponent < BIAS / 4) {
    const Real whole = small_power(x, (uint16_t)(y.significand >> 48) >> (15 - y.exponent));
    return y.negative ? quotient(ONE, whole) : whole;
  }
  const Real estimate = product(y, real_log(x));
  if (estimate.exponent < 3 || estimate.exponent > 10)
    return real_exp(estimate);
  return wide_exp(wide_product(wide(y), wide_log(wide(x), false)));
}

/// A power of zero or infinity.
static double extreme_power(double x, bool inverse, bool negative) {
  if (is_zero(x) && inverse)
    return pole_error(negative);
  return with_sign(is_zero(x) || inverse ? 0 : HUGE_VAL, negative);
}

static double signed_power(double x, Real y) {
  if (!y.significand)
    return 1;
  const Parity parity = parity_of(y);
  const bool negative = is_negative(x) && parity == ODD;
  if (is_zero(x) || is_infinite(x))
    return extreme_power(x, y.negative, negative);
  if (is_nan(x) || (is_negative(x) && parity == FRACTION))
    return domain_error(x);
  return rounded(signed_as(power(absolute(real(x)), y), negative));
}

double pow(double x, double y) { return !is_nan(y) ? signed_power(x, real(y)) : bits_of(x) == bits_of(1) ? x : y; }
double pown(double x, long long n) { return signed_power(x, real_from_integer(n, 0)); }

double powr(double x, double y) {
  if (is_nan(x) || is_nan(y))
    return is_nan(x) ? x : y;
  const bool indefinite = is_zero(y) ? is_zero(x) || is_infinite(x) : is_infinite(y) && bits_of(x) == bits_of(1);
  return indefinite || (is_negative(x) && !is_zero(x)) ? domain_error(x) : pow(with_sign(x, false), y);
}

double compoundn(double x, long long n) {
  if (is_negative(x) && exceeds_one(x) && !is_nan(x))
    return domain_error(x);
  if (n == 0 || !is_finite(x) || bits_of(x) == bits_of(-1))
    return pown(x + 1, n);
  // 1 + x would not fit in a Wide if x were tiny.
  const Real count = real_from_integer(n, 0);
  if (exponent_of(x) < -70)
    return rounded(real_exp(product(count, real(x))));
  return rounded(wide_exp(wide_product(wide(count), wide_log(wide_sum(wide(ONE), wide(real(x))), false))));
}

double rootn(double x, long long n) {
  const bool negative = is_negative(x) && n & 1;
  if (n == 0 || is_nan(x) || (is_negative(x) && !negative && !is_zero(x)))
    return domain_error(x);
  if (is_zero(x) || is_infinite(x))
    return extreme_power(x, n < 0, negative);
  const Wide log_x = wide_log(wide(absolute(real(x))), false);
  return rounded(signed_as(wide_exp(wide_quotient(log_x, wide(real_from_integer(n, 0)))), negative));
}

double cbrt(double x) {
  if (is_zero(x) || !is_finite(x))
    return x;
  const Real a = absolute(real(x));
  const int twos = a.exponent / 3;
  const Real reduced = real_exp(quotient(real_log(scaled(a, -3 * twos)), real_from_integer(3, 0)));
  return rounded(signed_as(scaled(reduced, twos), is_negative(x)));
}
