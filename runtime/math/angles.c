// The inverse circular functions, each as the angle of a point.
#include "real.h"

/// atan(t) / t in z = t^2, for z <= 0.1838.
static const int64_t ATAN[] = {0x1F6747F8F073107, -0x44FAA379B2FDB47,  0x5C7BAC8DC15AF35,  -0x6AF3FD90874358D,
                               0x7860842E0FB0A38, -0x8886B96D379C167,  0x9D89C16BB408DCB,  -0xBA2E8AE56BD6EB0,
                               0xE38E38DFF97B651, -0x124924924894F1C8, 0x1999999999990C3F, -0x2AAAAAAAAAAAAA94};

Real real_angle(Real y, Real x) {
  const bool steep = y.significand && is_smaller(x, y);
  const Real small = absolute(steep ? x : y), large = absolute(steep ? y : x);
  // Above a slope of 0.4, measure from the diagonal.
  const bool diagonal = small.significand && is_smaller(large, sum(scaled(small, 1), scaled(small, -1)));
  const Real t = diagonal ? quotient(difference(small, large), sum(small, large)) : quotient(small, large);
  Real angle = product(t, SERIES(ATAN, square(t)));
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
