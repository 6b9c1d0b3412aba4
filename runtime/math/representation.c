// The functions that take numbers apart, step between them and compare them. All of these are exact.
#include <limits.h>

#include "real.h"

double fabs(double x) { return with_sign(x, false); }
double copysign(double x, double y) { return with_sign(x, is_negative(y)); }

double nan(const char *) { return NAN; }

int canonicalize(double *result, const double *x) {
  *result = is_nan(*x) ? from_bits(bits_of(*x) | HIDDEN_BIT >> 1) : *x;
  return 0;
}

int __issignaling(double x) { return is_nan(x) && !(bits_of(x) & HIDDEN_BIT >> 1); }

int __iseqsig(double x, double y) {
  if (is_nan(x) || is_nan(y))
    errno = EDOM;
  return x == y;
}

double frexp(double x, int *exponent) {
  *exponent = 0;
  if (is_zero(x) || !is_finite(x))
    return x;
  const Real a = real(x);
  *exponent = a.exponent + 1;
  return rounded(scaled(a, -*exponent));
}

double scalbln(double x, long n) {
  enum { FARTHEST = 3 * BIAS };
  if (is_zero(x) || !is_finite(x))
    return x;
  return rounded(scaled(real(x), n > FARTHEST ? FARTHEST : n < -FARTHEST ? -FARTHEST : n));
}

double scalbn(double x, int n) { return scalbln(x, n); }
double ldexp(double x, int n) { return scalbln(x, n); }

int ilogb(double x) {
  if (is_finite(x) && !is_zero(x))
    return real(x).exponent;
  errno = EDOM;
  return is_zero(x) ? FP_ILOGB0 : INT_MAX;
}

long llogb(double x) {
  const int exponent = ilogb(x);
  return exponent == FP_ILOGB0 ? FP_LLOGB0 : exponent == INT_MAX ? LONG_MAX : exponent;
}

double logb(double x) { return is_zero(x) ? pole_error(true) : is_finite(x) ? real(x).exponent : with_sign(x, false); }

double nextup(double x) {
  if (is_nan(x) || bits_of(x) == INFINITE_BITS)
    return x;
  return from_bits(is_zero(x) ? 1 : is_negative(x) ? bits_of(x) - 1 : bits_of(x) + 1);
}

double nextdown(double x) { return -nextup(-x); }

double nextafter(double x, double y) {
  if (is_nan(x) || is_nan(y) || x == y)
    return is_nan(x) ? x : y;
  const double next = x < y ? nextup(x) : nextdown(x);
  if (!is_finite(next) || exponent_of(next) == -BIAS)
    errno = ERANGE;
  return next;
}

double nexttoward(double x, long double y) { return nextafter(x, y); }

double fdim(double x, double y) {
  const double excess = x <= y ? 0 : x - y;
  return is_infinite(excess) && is_finite(x) && is_finite(y) ? pole_error(false) : excess;
}

enum { LEAST = 0, GREATEST = 1, BY_MAGNITUDE = 2, NUMBER_WINS = 4 };

/// Here -0 is less than +0.
static double choose(double x, double y, int how) {
  if (is_nan(x) || is_nan(y))
    return is_nan(x) == !(how & NUMBER_WINS) ? x : y;
  bool less = magnitude_of(x) < magnitude_of(y);
  if (!(how & BY_MAGNITUDE) || magnitude_of(x) == magnitude_of(y))
    less = is_negative(x) != is_negative(y) ? is_negative(x) : less != is_negative(x);
  return less == (how & GREATEST) ? y : x;
}

double fmax(double x, double y) { return choose(x, y, GREATEST | NUMBER_WINS); }
double fmin(double x, double y) { return choose(x, y, LEAST | NUMBER_WINS); }
double fmaximum(double x, double y) { return choose(x, y, GREATEST); }
double fminimum(double x, double y) { return choose(x, y, LEAST); }
double fmaximum_num(double x, double y) { return fmax(x, y); }
double fminimum_num(double x, double y) { return fmin(x, y); }
double fmaximum_mag(double x, double y) { return choose(x, y, GREATEST | BY_MAGNITUDE); }
double fminimum_mag(double x, double y) { return choose(x, y, LEAST | BY_MAGNITUDE); }
double fmaximum_mag_num(double x, double y) { return choose(x, y, GREATEST | BY_MAGNITUDE | NUMBER_WINS); }
double fminimum_mag_num(double x, double y) { return choose(x, y, LEAST | BY_MAGNITUDE | NUMBER_WINS); }
