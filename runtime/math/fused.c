// Operations that round once: the fused multiply-add, and arithmetic on doubles with a float result.
#include "real.h"

static bool all_finite(double x, double y, double z) { return is_finite(x) && is_finite(y) && is_finite(z); }

/// The result of an operation that met an infinity, a NaN or a zero divisor.
static double exceptional(double result, double x, double y, double z) {
  return is_nan(result) && !is_nan(x) && !is_nan(y) && !is_nan(z) ? domain_error(0) : result;
}

static Real fused(double x, double y, double z) {
  return narrow(wide_sum(wide_product(wide(real(x)), wide(real(y))), wide(real(z))));
}

double fma(double x, double y, double z) {
  if (all_finite(x, y, z))
    return rounded(fused(x, y, z));
  return all_finite(x, y, 0) ? z : exceptional(x * y + z, x, y, z);
}

float ffma(double x, double y, double z) {
  return all_finite(x, y, z) ? rounded_to_float(fused(x, y, z)) : fma(x, y, z);
}
float fadd(double x, double y) { return ffma(x, 1, y); }
float fsub(double x, double y) { return ffma(y, -1, x); }
float fmul(double x, double y) { return ffma(x, y, -0.0); }

float fdiv(double x, double y) {
  if (all_finite(x, y, 0) && !is_zero(y))
    return rounded_to_float(quotient(real(x), real(y)));
  return is_finite(x) && !is_zero(x) && is_zero(y) ? pole_error(is_negative(x) != is_negative(y))
                                                   : exceptional(x / y, x, y, 0);
}

float fsqrt(double x) {
  const double nearest = sqrt(x);
  if (!is_finite(nearest) || is_zero(nearest))
    return nearest;
  // A nudge to the true root's side settles a tie.
  const Real error = fused(nearest, -nearest, x), estimate = real(nearest);
  return rounded_to_float(error.significand ? sum(estimate, signed_as(scaled(estimate, -60), error.negative))
                                            : estimate);
}
