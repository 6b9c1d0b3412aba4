// Square roots.
#include "real.h"

__attribute__((always_inline)) static inline double square_root(double x) {
  if (is_negative(x) || !is_finite(x))
    return is_zero(x) || bits_of(x) == INFINITE_BITS ? x : domain_error(x);
  const Real a = real(x);
  Real estimate = root(a);
  // Too close to the midpoint of two doubles to tell: square that. It is so close to x that the low bits decide.
  if (((unsigned)estimate.significand & 0x7FF) - (0x400 - 8) <= 16) {
    const uint64_t midpoint = estimate.significand >> 10 | 1;
    const bool up = (int64_t)((a.significand << (a.exponent & 1 ? 44 : 43)) - midpoint * midpoint) > 0;
    estimate.significand = up ? estimate.significand | 0x7FF : estimate.significand & ~UINT64_C(0x7FF);
  }
  return rounded(estimate);
}

// i8086/coprocessor/8087.asm may replace the first, and then falls back on the second.
__attribute__((weak)) double sqrt(double x) { return square_root(x); }
double __soft_sqrt(double x) { return square_root(x); }

double rsqrt(double x) {
  if (is_zero(x))
    return pole_error(is_negative(x));
  if (is_negative(x) || !is_finite(x))
    return bits_of(x) == INFINITE_BITS ? 0 : domain_error(x);
  return rounded(quotient(ONE, root(real(x))));
}

double hypot(double x, double y) {
  if (!is_finite(x) || !is_finite(y))
    return is_infinite(x) || is_infinite(y) ? HUGE_VAL : is_nan(x) ? x : y;
  return rounded(root(sum(square(real(x)), square(real(y)))));
}
