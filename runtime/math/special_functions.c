// The error and gamma functions.
#include "real.h"

static const Real ERF_AT_ZERO = {0x906EBA8214DB688D, 0, false}, ERFC_AT_FOUR = {0x9DD2C8B74FEBF655, -1, false};
static const Wide HALF_LOG_TWO_PI = {{0x2024, 0x4419, 0x9001, 0x94BC, 0xA534, 0x25F5, 0x8E43, 0xEB3F}, -1, false};

/// erf(x) / x in z = x^2, for z <= 1, relative to its value at 0.
static const int64_t ERF[] = {0x1E14AA1B,       -0x2304E9BE9,       0x1BF64D5707,      -0x13743833133,
                              0xC3CDF8436FD,    -0x6EF5D0BABCD2,    0x38037FFC37BDC,   -0x18D3018C88BF15,
                              0x97B425ECF82F92, -0x30C30C30C2FD660, 0xCCCCCCCCCCCC7D7, -0x2AAAAAAAAAAAAAA6};
/// erfc(x) exp(x^2) (x + 1/2) in t = (x - 4) / (x + 4), for x from 1/2 to 28, relative to its value at 4.
static const int64_t ERFC[] = {
    0x38DF9124F,        -0x11283DC072,     -0x208A54527C,      0xB4E5712CCC,      0x84211E6C5A,       -0x594B48D3A34,
    0x1FDD0C19048,      0x26D3E8126DDB,    -0x4C58292E2D2C,    -0xA5FE14944985,   0x400BE7F6699B2,    -0x54BA1DB1BC158,
    -0x142376F1517E48,  0x85BAB46A506CE5,  -0x1AE784EC9C6E4D9, 0x3DBC2F3DA7C63B7, -0x6E2CAA5B60C8249, 0x9BB09B204D14DE6,
    -0xA7D3532B2E4DB62, 0x711BE34A7C8BDBF, 0x198BA8953DEE8B5,  -0xE7E8FDB27644792};

static Real small_erf(Real x) { return product(product(x, ERF_AT_ZERO), SERIES(ERF, square(x))); }

static Real large_erfc(Real x) {
  const Real gaussian = wide_exp(wide_product(wide(x), wide(negated(x)))), four = scaled(ONE, 2);
  if (!is_smaller(x, real_from_integer(28, 0)))
    return gaussian;
  const Real fitted = product(ERFC_AT_FOUR, SERIES(ERFC, quotient(difference(x, four), sum(x, four))));
  return quotient(product(gaussian, fitted), sum(x, scaled(ONE, -1)));
}

double erf(double x) {
  if (is_nan(x))
    return x;
  const Real a = real(x);
  return rounded(a.exponent < 0 ? small_erf(a) : signed_as(difference(ONE, large_erfc(absolute(a))), a.negative));
}

double erfc(double x) {
  if (is_nan(x))
    return x;
  const Real a = real(x);
  if (a.exponent < -1)
    return rounded(difference(ONE, small_erf(a)));
  const Real tail = large_erfc(absolute(a));
  return rounded(a.negative ? difference(scaled(ONE, 1), tail) : tail);
}

/// The Bernoulli numbers B2, B4 and so on.
static const struct {
  int32_t numerator;
  uint16_t denominator;
} BERNOULLI[] = {{1, 6}, {-1, 30},     {1, 42},      {-1, 30},       {5, 66},       {-691, 2730},
                 {7, 6}, {-3617, 510}, {43867, 798}, {-174611, 330}, {854513, 138}, {-236364091, 2730}};

static Wide wide_difference(Wide a, Wide b) {
  b.negative = !b.negative;
  return wide_sum(a, b);
}

/// log |gamma(x)| by Stirling's series, once gamma(x + 1) = x gamma(x) has made x large enough.
static Wide stirling(Wide x, bool thorough, bool *negative) {
  Wide factors = wide(ONE);
  for (; x.negative || x.exponent < (thorough ? 5 : 4); x = wide_sum(x, wide(ONE)))
    factors = wide_product(x, factors);
  *negative = factors.negative;
  factors.negative = false;

  const Wide inverse = wide_quotient(wide(ONE), x), step = wide_product(inverse, inverse);
  Wide tail = wide(real_from_integer(0, 0));
  for (unsigned n = thorough ? COUNT(BERNOULLI) : 7; n; --n) {
    const Wide term =
        wide_divided(wide(real_from_integer(BERNOULLI[n - 1].numerator, 0)), BERNOULLI[n - 1].denominator);
    tail = wide_sum(wide_product(tail, step), wide_divided(term, 2 * n * (2 * n - 1)));
  }
  const Wide head = wide_product(wide_difference(x, wide(scaled(ONE, -1))), wide_log(x, thorough));
  const Wide shifted = wide_sum(wide_difference(head, x), wide_sum(HALF_LOG_TWO_PI, wide_product(tail, inverse)));
  return wide_difference(shifted, wide_log(factors, thorough));
}

static Wide log_gamma(double x, bool thorough, bool *negative) {
  if (!is_negative(x) || exponent_of(x) < 5)
    return stirling(wide(real(x)), thorough, negative);
  // gamma(x) gamma(1 - x) = pi / sin(pi x)
  const Wide reflected = stirling(wide_sum(wide(ONE), wide(absolute(real(x)))), thorough, negative);
  const Real sine = real_sine_pi(x, 0);
  *negative = sine.negative;
  return wide_difference(wide_log(wide(quotient(PI, absolute(sine))), thorough), reflected);
}

static bool is_pole(double x) { return is_zero(x) || (is_negative(x) && bits_of(trunc(x)) == bits_of(x)); }

double lgamma(double x) {
  if (!is_finite(x))
    return with_sign(x, false);
  if (is_pole(x))
    return pole_error(false);
  if (bits_of(x) == bits_of(1) || bits_of(x) == bits_of(2))
    return 0;
  // Near a zero, most of the bits cancel.
  bool negative;
  const Wide quick = log_gamma(x, false, &negative);
  return rounded(narrow(quick.exponent >= -4 ? quick : log_gamma(x, true, &negative)));
}

double tgamma(double x) {
  if (is_nan(x) || is_pole(x))
    return is_zero(x) ? pole_error(is_negative(x)) : domain_error(x);
  if (is_infinite(x))
    return x;
  bool negative;
  const Real magnitude = wide_exp(log_gamma(x, false, &negative));
  return rounded(signed_as(magnitude, negative));
}
