// The inverse circular functions, each as the angle of a point.
#include "real.h"

/// atan(t) / t in z = 4 t^2, for t^2 <= 0.1838.
static const int64_t ATAN[] = {0x1F6747F8F,     -0x113EA8DE6D,     0x5C7BAC8DC1,      -0x1ABCFF6421D,
                               0x7860842E0FB,   -0x2221AE5B4DE7,   0x9D89C16BB409,    -0x2E8BA2B95AF5C,
                               0xE38E38DFF97B6, -0x492492492253C7, 0x1999999999990C4, -0xAAAAAAAAAAAAAA5};

Real real_angle(Real y, Real x) {
  const bool steep = y.significand && is_smaller(x, y);
  const Real small = absolute(steep ? x : y), large = absolute(steep ? y : x);
  // Above a slope of 0.4, measure from the diagonal.
  const bool diagonal = small.significand && is_smaller(large, sum(scaled(small, 1), scaled(small, -1)));
  const Real t = diagonal ? quotient(difference(small, large), sum(small, large)) : quotient(small, large);
  Real angle = product(t, SERIES(ATAN, scaled(square(t), 2)));
  if (diagonal)
    angle = sum(scaled(PI, -2), angle);
  if (steep)
    angle = difference(scaled(PI, -1), angle);
  if (x.negative)
    angle = difference(PI, angle);
  return signed_as(angle, y.negative);
}

static double measured(Real y, Real x, bool in_half_turns) {
  const Real angle = real_angle(y, x);
  return rounded(in_half_turns ? quotient(angle, PI) : angle);
}

double atan(double x) { return is_nan(x) ? x : measured(real(x), ONE, false); }
double atanpi(double x) { return is_nan(x) ? x : measured(real(x), ONE, true); }
double atan2(double y, double x) { return is_nan(y) ? y : is_nan(x) ? x : measured(real(y), real(x), false); }
double atan2pi(double y, double x) { return is_nan(y) ? y : is_nan(x) ? x : measured(real(y), real(x), true); }

static double on_circle(double x, bool is_sine, bool in_half_turns) {
  if (exceeds_one(x))
    return domain_error(x);
  const Real side = real(x), other = root(product(difference(ONE, side), sum(ONE, side)));
  return is_sine ? measured(side, other, in_half_turns) : measured(other, side, in_half_turns);
}

double asin(double x) { return on_circle(x, true, false); }
double acos(double x) { return on_circle(x, false, false); }
double asinpi(double x) { return on_circle(x, true, true); }
double acospi(double x) { return on_circle(x, false, true); }
