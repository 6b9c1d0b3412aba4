// The complex functions, by Kahan's formulas, which never cancel. Infinities need little care, since a Real treats them
// as huge numbers; NaNs follow Annex G of the standard.
#include <complex.h>

#include "real.h"

typedef double complex Complex;
typedef struct {
  Real x, y;
} Point;

#define X __builtin_creal(z)
#define Y __builtin_cimag(z)

static Complex joined(Real x, Real y) { return CMPLX(rounded(x), rounded(y)); }
static bool has_nan(Complex z) { return is_nan(X) || is_nan(Y); }
static bool has_infinity(Complex z) { return is_infinite(X) || is_infinite(Y); }
static Complex times_i(Complex z) { return CMPLX(-Y, X); }
static Complex over_i(Complex z) { return CMPLX(Y, -X); }

double creal(Complex z) { return X; }
double cimag(Complex z) { return Y; }
double cabs(Complex z) { return hypot(X, Y); }
double carg(Complex z) { return atan2(Y, X); }
Complex conj(Complex z) { return CMPLX(X, -Y); }
Complex cproj(Complex z) { return has_infinity(z) ? CMPLX(HUGE_VAL, with_sign(0, is_negative(Y))) : z; }

static Point point_root(Real x, Real y) {
  const Real large = root(scaled(sum(absolute(x), root(sum(square(x), square(y)))), -1));
  const Real small = scaled(quotient(absolute(y), large), -1);
  return (Point){absolute(x.negative ? small : large), signed_as(x.negative ? large : small, y.negative)};
}

Complex csqrt(Complex z) {
  if (is_infinite(Y))
    return CMPLX(HUGE_VAL, Y);
  if (is_infinite(X)) {
    const double small = is_nan(Y) ? Y : 0;
    return is_negative(X) ? CMPLX(small, with_sign(X, is_negative(Y))) : CMPLX(X, with_sign(small, is_negative(Y)));
  }
  if (has_nan(z))
    return CMPLX(NAN, NAN);
  const Point result = point_root(real(X), real(Y));
  return joined(result.x, result.y);
}

/// The point at an angle on the unit circle.
static Point direction(Real angle) {
  const unsigned quarters = reduce_angle(&angle);
  return (Point){real_sine(angle, quarters + 1), real_sine(angle, quarters)};
}

/// Squaring reaches twice as far as real_exp, where a tiny sine can still bring the product into range.
static Real far_exp(Real x) {
  return x.exponent < 9 || x.exponent > EXACT_EXPONENT ? real_exp(x) : square(real_exp(scaled(x, -1)));
}
static Real far_cosh(Real x) { return x.exponent < 9 ? real_cosh(x) : scaled(far_exp(absolute(x)), -1); }
static Real far_sinh(Real x) { return x.exponent < 9 ? real_sinh(x) : signed_as(far_cosh(x), x.negative); }

/// (a cos y, b sin y)
static Complex turned(Real a, Real b, Real y) {
  const Point unit = direction(y);
  return joined(product(a, unit.x), product(b, unit.y));
}

Complex cexp(Complex z) {
  if (is_nan(X))
    return CMPLX(X, is_zero(Y) ? Y : X);
  if (!is_finite(Y))
    return is_infinite(X) && is_negative(X) ? CMPLX(0.0, with_sign(0, is_negative(Y)))
                                            : CMPLX(is_infinite(X) ? X : NAN, NAN);
  const Real size = far_exp(real(X));
  return turned(size, size, real(Y));
}

Complex ccosh(Complex z) {
  if (is_nan(X) || !is_finite(Y))
    return CMPLX(is_infinite(X) ? HUGE_VAL : NAN, is_zero(X) || is_zero(Y) ? 0.0 : NAN);
  return turned(far_cosh(real(X)), far_sinh(real(X)), real(Y));
}

Complex csinh(Complex z) {
  if (is_nan(X) || !is_finite(Y))
    return CMPLX(is_infinite(X) || is_zero(X) ? X : NAN, is_zero(Y) ? Y : NAN);
  return turned(far_sinh(real(X)), far_cosh(real(X)), real(Y));
}

Complex ctanh(Complex z) {
  if (is_nan(X))
    return CMPLX(X, is_zero(Y) ? Y : X);
  if (!is_finite(Y))
    return is_infinite(X) ? CMPLX(with_sign(1, is_negative(X)), with_sign(0, is_negative(Y)))
                          : CMPLX(is_zero(X) ? X : NAN, NAN);
  const Point unit = direction(real(Y));
  const Real s = real_sinh(real(X)), divisor = sum(square(s), square(unit.x));
  return joined(quotient(product(s, real_cosh(real(X))), divisor), quotient(product(unit.x, unit.y), divisor));
}

Complex ccos(Complex z) { return ccosh(times_i(z)); }
Complex csin(Complex z) { return over_i(csinh(times_i(z))); }
Complex ctan(Complex z) { return over_i(ctanh(times_i(z))); }

/// x^2 + y^2 - 1
static Real beyond_circle(Real x, Real y) {
  const Wide large = wide(is_smaller(x, y) ? y : x), small = wide(is_smaller(x, y) ? x : y);
  return narrow(wide_sum(wide_sum(wide_product(large, large), wide(negated(ONE))), wide_product(small, small)));
}

static Point point_log(Complex z) {
  const Real x = real(X), y = real(Y), norm = sum(square(x), square(y));
  const bool near_circle = norm.exponent == -1 || norm.exponent == 0;
  return (Point){scaled(near_circle ? real_log1p(beyond_circle(x, y)) : real_log(norm), -1), real_angle(y, x)};
}

Complex clog(Complex z) {
  if (has_nan(z))
    return CMPLX(has_infinity(z) ? HUGE_VAL : NAN, NAN);
  const Point result = point_log(z);
  return joined(result.x, result.y);
}

Complex cpow(Complex z, Complex w) {
  const double u = __builtin_creal(w), v = __builtin_cimag(w);
  if (is_zero(u) && is_zero(v))
    return 1;
  if (is_zero(X) && is_zero(Y) && u > 0)
    return 0;
  if (!is_finite(X) || !is_finite(Y) || !is_finite(u) || !is_finite(v) || (is_zero(X) && is_zero(Y)))
    return cexp(w * clog(z));
  const Point log_z = point_log(z);
  const Real angle = sum(product(real(u), log_z.y), product(real(v), log_z.x));
  const Real size = far_exp(difference(product(real(u), log_z.x), product(real(v), log_z.y)));
  return angle.exponent > BIAS ? CMPLX(NAN, NAN) : turned(size, size, angle);
}

/// asin z, or else acos z, from the roots of 1 - z and 1 + z.
static Complex arc(Complex z, bool is_sine) {
  const Real x = real(X), y = real(Y);
  const Point a = point_root(difference(ONE, x), negated(y)), b = point_root(sum(ONE, x), y);
  const Real angle =
      is_sine ? real_angle(x, difference(product(a.x, b.x), product(a.y, b.y))) : scaled(real_angle(a.x, b.x), 1);
  const Real height = real_asinh(difference(product(a.x, b.y), product(a.y, b.x)));
  return joined(angle, signed_as(height, y.negative == is_sine));
}

Complex casin(Complex z) {
  if (has_nan(z))
    return CMPLX(is_zero(X) ? X : NAN, has_infinity(z) ? with_sign(HUGE_VAL, is_negative(Y)) : NAN);
  return arc(z, true);
}

Complex cacos(Complex z) {
  if (has_nan(z))
    return CMPLX(is_zero(X) ? acos(0) : NAN, has_infinity(z) ? with_sign(HUGE_VAL, !is_negative(Y)) : NAN);
  return arc(z, false);
}

Complex cacosh(Complex z) {
  const Complex w = cacos(z);
  return CMPLX(fabs(cimag(w)), with_sign(creal(w), is_negative(Y)));
}

Complex casinh(Complex z) { return over_i(casin(times_i(z))); }

Complex catanh(Complex z) {
  if (has_nan(z))
    return CMPLX(is_zero(X) || has_infinity(z) ? with_sign(0, is_negative(X)) : NAN, is_infinite(Y) ? atan(Y) : NAN);
  const Real x = absolute(real(X)), y = real(Y);
  const Real height = real_log1p(quotient(scaled(x, 2), sum(square(difference(ONE, x)), square(y))));
  const Real inside = beyond_circle(x, y);
  const Real angle = real_angle(scaled(y, 1), signed_as(inside, inside.significand && !inside.negative));
  return joined(signed_as(scaled(height, -2), is_negative(X)), scaled(angle, -1));
}

Complex catan(Complex z) { return over_i(catanh(times_i(z))); }

#define __COMPLEX(name)                                                                                                \
  float complex name##f(float complex z) { return name(z); }                                                           \
  long double complex name##l(long double complex z) { return name(z); }
#define __REAL(name)                                                                                                   \
  float name##f(float complex z) { return name(z); }                                                                   \
  long double name##l(long double complex z) { return name(z); }
#include <bits/complex_functions.h>

float complex cpowf(float complex z, float complex w) { return cpow(z, w); }
long double complex cpowl(long double complex z, long double complex w) { return cpow(z, w); }
