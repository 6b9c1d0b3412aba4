// Logarithms and the inverse hyperbolic functions, all from log m = 2 atanh((m - 1) / (m + 1)).
#include "real.h"

static const Real LOG2_E = {0xB8AA3B295C17F0BC, 0, false}, LOG10_E = {0xDE5BD8A937287195, -2, false};
static constexpr uint16_t ROOT_TWO = 0xB505; // The top of its significand.

/// atanh(s) / s in z = 32 s^2, for s^2 <= 0.0296.
static const int64_t ATANH[] = {0x86164,      0x10FBAAB,      0x27638B5D,      0x5D173E14E,
                                0xE38E390181, 0x249249248EBB, 0x666666666668F, 0x155555555555555};
/// (atanh(s) / s - 1) / z + 2/3 in z = s^2, to more bits.
static const int64_t ATANH_TAIL[] = {0x79C10A2F9EE7D22, 0x77AD616D31B3FA4, 0x888EAE5BA075D51,  0x9D89BCFB941E578,
                                     0xBA2E8BEBB0084B4, 0xE38E38E322B4F9F, 0x1249249249298A05, 0x1999999999999830};

/// log(1 + u), where 1 + u is within a factor of sqrt(2) of 1.
static Real log_near_one(Real u) {
  const Real s = quotient(u, sum(scaled(ONE, 1), u));
  return scaled(product(s, SERIES(ATANH, scaled(square(s), 5))), 1);
}

Real real_log(Real x) {
  // The square root of infinity is infinite too.
  if (!x.significand || x.exponent > INFINITE_EXPONENT / 2 - BIAS)
    return (Real){TOP_BIT, INFINITE_EXPONENT, !x.significand};
  const int twos = x.exponent + ((uint16_t)(x.significand >> 48) >= ROOT_TWO);
  const Real near_one = log_near_one(difference(scaled(x, -twos), ONE));
  return twos ? sum(product(LN2, real_from_integer(twos, 0)), near_one) : near_one;
}

Real real_log1p(Real x) {
  return is_smaller(x, (Real){UINT64_C(0x95) << 56, -2, false}) ? log_near_one(x) : real_log(sum(ONE, x));
}

/// atanh(s) - s. The series' constant term, 1/3, comes out as a factor so that the rest keeps its relative precision.
static Wide quick_tail(Real s) {
  const Real z = square(s), third = {UINT64_C(0xAAAAAAAAAAAAAAAB), -2, false};
  const Real rest = difference(SERIES(ATANH_TAIL, z), ONE);
  return wide(product(product(s, z), sum(third, rest)));
}

static Wide thorough_tail(Wide s) {
  const Wide z = wide_product(s, s);
  Wide tail = wide(real_from_integer(0, 0)), power = wide_product(s, z);
  for (unsigned odd = 3; power.words[WIDE_WORDS - 1] && power.exponent > s.exponent - 122; odd += 2) {
    tail = wide_sum(tail, wide_divided(power, odd));
    power = wide_product(power, z);
  }
  return tail;
}

Wide wide_log(Wide x, bool thorough) {
  const int twos = x.exponent + (x.words[WIDE_WORDS - 1] >= ROOT_TWO);
  x.exponent -= twos;
  const Wide s = wide_quotient(wide_sum(x, wide(negated(ONE))), wide_sum(x, wide(ONE)));
  Wide near_one = wide_sum(s, thorough ? thorough_tail(s) : quick_tail(narrow(s)));
  ++near_one.exponent;
  return twos ? wide_sum(wide_product(wide(real_from_integer(twos, 0)), WIDE_LN2), near_one) : near_one;
}

/// log(x) or log(1 + x), times any factor.
static double logarithm(double x, bool plus_one, const Real *factor) {
  const uint64_t pole = plus_one ? bits_of(1) : 0;
  if (magnitude_of(x) == pole && (is_negative(x) || !plus_one))
    return pole_error(true);
  if (is_nan(x) || (is_negative(x) && magnitude_of(x) > pole))
    return domain_error(x);
  const Real natural = plus_one ? real_log1p(real(x)) : real_log(real(x));
  return rounded(factor ? product(natural, *factor) : natural);
}

double log(double x) { return logarithm(x, false, nullptr); }
double log2(double x) { return logarithm(x, false, &LOG2_E); }
double log10(double x) { return logarithm(x, false, &LOG10_E); }
double log1p(double x) { return logarithm(x, true, nullptr); }
double logp1(double x) { return logarithm(x, true, nullptr); }
double log2p1(double x) { return logarithm(x, true, &LOG2_E); }
double log10p1(double x) { return logarithm(x, true, &LOG10_E); }

Real real_asinh(Real x) {
  const Real xx = square(x);
  return signed_as(real_log1p(sum(absolute(x), quotient(xx, sum(ONE, root(sum(ONE, xx)))))), x.negative);
}

double asinh(double x) { return is_nan(x) ? x : rounded(real_asinh(real(x))); }

double acosh(double x) {
  if (is_nan(x) || is_negative(x) || exponent_of(x) < 0)
    return domain_error(x);
  const Real t = difference(real(x), ONE);
  return rounded(real_log1p(sum(t, root(product(t, sum(t, scaled(ONE, 1)))))));
}

double atanh(double x) {
  if (exponent_of(x) >= 0)
    return exceeds_one(x) ? domain_error(x) : pole_error(is_negative(x));
  const Real a = absolute(real(x));
  return rounded(signed_as(scaled(real_log1p(quotient(scaled(a, 1), difference(ONE, a))), -1), is_negative(x)));
}
