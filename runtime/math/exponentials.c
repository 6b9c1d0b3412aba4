// Exponentials and the hyperbolic functions.
#include "real.h"

enum { LARGEST_EXPONENT = 9 }; // Of an argument that Fixed can hold. Beyond it, every result is out of range.

static const Modulus MODULUS = {0x58B90BFBE8E7BCD5, 0xE4F2, 47274};
static const Wide WIDE_LN10 = {{0x0A29, 0x82D3, 0xD62B, 0xEA56, 0xAC16, 0xAAA8, 0x8DDD, 0x935D}, 1, false};

/// e^r and (e^r - 1) / r in z = 2r, for |r| <= 0.4.
static const int64_t EXP[] = {0x47ECBE,         0x6BEDFB5,         0x93F2596E,         0xB8EEDFFF4,
                              0xD00D00DC70,     0xD00D00E45C2,     0xB60B60B60971,     0x88888888857C6,
                              0x55555555555573, 0x2AAAAAAAAAAAD58, 0x1000000000000000, 0x3FFFFFFFFFFFFFFA};
static const int64_t EXPM1[] = {0x8FD141,         0xD7CDCC8,         0x127E4C048,       0x171DDD6A99,
                                0x1A01A01B12B,    0x1A01A01BC05B,    0x16C16C16C14B5,   0x1111111110DDFE,
                                0xAAAAAAAAAAAABE, 0x5555555555556F8, 0x2000000000000000};

static Real exp_near_zero(Real r) { return product(r, SERIES(EXPM1, scaled(r, 1))); }

static Real fixed_exp(Fixed x) {
  int twos;
  const Real result = SERIES(EXP, real_from_integer(remainder_of(x, &MODULUS, &twos), -62));
  return scaled(result, twos);
}

static Real out_of_range(int exponent, bool negative) {
  const int result = exponent > EXACT_EXPONENT ? INFINITE_EXPONENT : 2 * BIAS + 500;
  return scaled(ONE, negative ? -result : result);
}

Real real_exp(Real x) {
  return x.exponent > LARGEST_EXPONENT ? out_of_range(x.exponent, x.negative) : fixed_exp(fixed(x));
}

Real wide_exp(Wide x) {
  Real head = narrow(x);
  if (x.exponent <= 0 || x.exponent > LARGEST_EXPONENT)
    return real_exp(head);
  head.significand = (head.significand & ~UINT64_C(1)) | (x.words[4] & 1);
  Fixed parts = fixed(head);
  const int tail = x.words[3] >> (16 - x.exponent);
  parts.fine += x.negative ? -tail : tail;
  return fixed_exp(parts);
}

static bool is_near_zero(Real x) { return is_smaller(x, (Real){UINT64_C(0xC) << 60, -2, false}); }

Real real_expm1(Real x) { return is_near_zero(x) ? exp_near_zero(x) : difference(real_exp(x), ONE); }

double exp(double x) { return is_nan(x) ? x : rounded(real_exp(real(x))); }
double expm1(double x) { return is_nan(x) ? x : rounded(real_expm1(real(x))); }

static double power(double x, const Wide *log_of_base, bool less_one) {
  if (is_nan(x))
    return x;
  const Wide y = wide_product(wide(real(x)), *log_of_base);
  if (less_one && is_near_zero(narrow(y)))
    return rounded(exp_near_zero(narrow(y)));
  return rounded(less_one ? difference(wide_exp(y), ONE) : wide_exp(y));
}

double exp2(double x) { return power(x, &WIDE_LN2, false); }
double exp2m1(double x) { return power(x, &WIDE_LN2, true); }
double exp10(double x) { return power(x, &WIDE_LN10, false); }
double exp10m1(double x) { return power(x, &WIDE_LN10, true); }

Real real_sinh(Real x) {
  const Real e = real_expm1(absolute(x));
  return signed_as(scaled(sum(e, quotient(e, sum(e, ONE))), -1), x.negative);
}

Real real_cosh(Real x) {
  const Real e = real_exp(absolute(x));
  return scaled(sum(e, quotient(ONE, e)), -1);
}

double sinh(double x) { return is_nan(x) ? x : rounded(real_sinh(real(x))); }
double cosh(double x) { return is_nan(x) ? x : rounded(real_cosh(real(x))); }

double tanh(double x) {
  if (is_nan(x))
    return x;
  const Real e = real_expm1(scaled(absolute(real(x)), 1));
  return rounded(signed_as(quotient(e, sum(e, scaled(ONE, 1))), is_negative(x)));
}
