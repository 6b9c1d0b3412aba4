// Measures the math library, built for the host with "our_" before its names, against MPFR.
// Usage: accuracy CASES. Prints each function's worst error in ulps, and fails at 1, or on any error where IEEE is
// exact.
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mpfr.h>

int our_errno;

#define UNARY(F)                                                                                                       \
  F(sin, sin)                                                                                                          \
  F(cos, cos) F(tan, tan) F(asin, asin) F(acos, acos) F(atan, atan) F(sinpi, sinpi) F(cospi, cospi) F(tanpi, tanpi)    \
      F(asinpi, asinpi) F(acospi, acospi) F(atanpi, atanpi) F(sinh, sinh) F(cosh, cosh) F(tanh, tanh) F(asinh, asinh)  \
          F(acosh, acosh) F(atanh, atanh) F(exp, exp) F(exp2, exp2) F(exp10, exp10) F(expm1, expm1) F(exp2m1, exp2m1)  \
              F(exp10m1, exp10m1) F(log, log) F(log2, log2) F(log10, log10) F(log1p, log1p) F(log2p1, log2p1)          \
                  F(log10p1, log10p1) F(cbrt, cbrt) F(rsqrt, reciprocal_root) F(erf, erf) F(erfc, erfc)                \
                      F(tgamma, gamma) F(lgamma, log_gamma)
#define EXACT_UNARY(F)                                                                                                 \
  F(sqrt, sqrt)                                                                                                        \
  F(ceil, rint_ceil) F(floor, rint_floor) F(trunc, rint_trunc) F(round, rint_round) F(roundeven, rint_roundeven)       \
      F(rint, rint)
#define BINARY(F) F(pow, pow) F(powr, strict_powr) F(atan2, atan2) F(atan2pi, atan2pi) F(hypot, hypot)
#define EXACT_BINARY(F) F(fmod, fmod) F(remainder, remainder) F(fdim, dim) F(fmax, max) F(fmin, min)
#define COUNTED(F) F(pown, pow_si) F(rootn, rootn_si) F(compoundn, compound_si)

// Where MPFR's conventions differ from C's.
static int mpfr_log_gamma(mpfr_t y, const mpfr_t x, mpfr_rnd_t mode) { return mpfr_lgamma(y, &(int){}, x, mode); }
static int mpfr_reciprocal_root(mpfr_t y, const mpfr_t x, mpfr_rnd_t mode) {
  return mpfr_zero_p(x) ? mpfr_ui_div(y, 1, x, mode) : mpfr_rec_sqrt(y, x, mode);
}
static int mpfr_strict_powr(mpfr_t z, const mpfr_t x, const mpfr_t y, mpfr_rnd_t mode) {
  return mpfr_nan_p(y) ? mpfr_set(z, y, mode) : mpfr_powr(z, x, y, mode);
}

#define DECLARE_1(name, _)                                                                                             \
  double our_##name(double);                                                                                           \
  float our_##name##f(float);
#define DECLARE_2(name, _)                                                                                             \
  double our_##name(double, double);                                                                                   \
  float our_##name##f(float, float);
#define DECLARE_N(name, _) double our_##name(double, long long);
UNARY(DECLARE_1)
EXACT_UNARY(DECLARE_1) BINARY(DECLARE_2) EXACT_BINARY(DECLARE_2)
    COUNTED(DECLARE_N) double our_fma(double, double, double),
    our_scalbln(double, long), our_remquo(double, double, int *);
float our_ffma(double, double, double), our_fdiv(double, double), our_fsqrt(double);

static const double specials[] = {0,
                                  1,
                                  2,
                                  3,
                                  0.5,
                                  1.5,
                                  2.5,
                                  0.25,
                                  10,
                                  27,
                                  1000,
                                  0x1p-1074,
                                  0x1p-1022,
                                  0x1p52,
                                  0x1p63,
                                  0x1.fffffffffffffp1023,
                                  0x1.fffffffffffffp-2,
                                  0x1.6ac5b262ca1ffp849,
                                  INFINITY,
                                  NAN};
enum { SPECIALS = 2 * sizeof specials / sizeof *specials };

static uint64_t state = 1;
static uint64_t random_bits(void) {
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}
static double uniform(void) { return (int64_t)random_bits() * 0x1p-63; }

/// The special values come first. The rest mix every exponent, ordinary sizes, and the neighbours of hard points.
static double argument(long index) {
  if (index < SPECIALS)
    return index & 1 ? -specials[index / 2] : specials[index / 2];
  const double nudge = 1 + ldexp(uniform(), -(int)(random_bits() % 54));
  switch (random_bits() % 10) {
  case 0: return ldexp(uniform(), random_bits() % 2100 - 1075);
  case 1: return ldexp(uniform(), random_bits() % 80 - 60);
  case 2: return uniform();
  case 3: return uniform() * 4;
  case 4: return uniform() * 40;
  case 5: return uniform() * 1100;
  case 6: return rint(uniform() * 40) / 2;
  case 7: return rint(uniform() * 6) * nudge;
  case 8: return rint(uniform() * 700) * 1.5707963267948966 * nudge;
  default: return (random_bits() & 1 ? -2.4570247382208006 : 1) * nudge;
  }
}

static mpfr_t x, y, z, truth, scratch;
static double worst;
static int failures;

static void judge(const char *name, double result, bool is_float, bool exact) {
  const double nearest = is_float ? mpfr_get_flt(truth, MPFR_RNDN) : mpfr_get_d(truth, MPFR_RNDN);
  double error = 0;
  if (isnan(nearest) || isnan(result)) {
    error = isnan(nearest) && isnan(result) ? 0 : INFINITY;
  } else if (signbit(nearest) != signbit(result) || isinf(nearest) || isinf(result) || exact ||
             mpfr_cmp_d(truth, nearest) == 0) {
    error = memcmp(&nearest, &result, sizeof result) ? INFINITY : 0;
  } else {
    mpfr_sub_d(scratch, truth, result, MPFR_RNDN);
    mpfr_mul_2si(scratch, scratch,
                 is_float ? fmin(24 - mpfr_get_exp(truth), 149) : fmin(53 - mpfr_get_exp(truth), 1074), MPFR_RNDN);
    error = fabs(mpfr_get_d(scratch, MPFR_RNDN));
  }
  // errno tells of a NaN or an infinity that came from numbers, and of nothing when the result is normal.
  const bool from_numbers = mpfr_number_p(x) && mpfr_number_p(y) && mpfr_number_p(z);
  const bool is_normal =
      is_float ? isnormal((float)result) && fabs(result) > 0x1p-126 : isnormal(result) && fabs(result) > 0x1p-1022;
  const bool errno_right = !from_numbers   ? true
                           : isnan(result) ? our_errno == EDOM
                           : isinf(result) ? our_errno == ERANGE
                                           : !is_normal || !our_errno;
  if ((error >= 1 || !errno_right) && ++failures < 50)
    mpfr_printf("%s%s(%Ra, %Ra, %Ra) = %a with errno %d, not %a\n", name, is_float ? " in float" : "", x, y, z, result,
                our_errno, nearest);
  worst = fmax(worst, error);
  our_errno = 0;
}

static void set(double a, double b, double c) {
  mpfr_set_d(x, a, MPFR_RNDN), mpfr_set_d(y, b, MPFR_RNDN), mpfr_set_d(z, c, MPFR_RNDN);
}

static void report(const char *name) {
  printf("%s %.3f\n", name, worst);
  worst = 0;
}

#define TEST_1(name, reference)                                                                                        \
  for (long i = 0; i < cases; ++i) {                                                                                   \
    const double a = argument(i);                                                                                      \
    set(a, 0, 0), mpfr_##reference(truth, x, MPFR_RNDN), judge(#name, our_##name(a), false, exact);                    \
    if (i < SPECIALS || i % 8 == 0)                                                                                    \
      set((float)a, 0, 0), mpfr_##reference(truth, x, MPFR_RNDN), judge(#name, our_##name##f(a), true, exact);         \
  }                                                                                                                    \
  report(#name);
#define TEST_2(name, reference)                                                                                        \
  for (long i = 0; i < cases + PAIRS; ++i) {                                                                           \
    const double a = argument(i < PAIRS ? i / SPECIALS : i);                                                           \
    double b = argument(i < PAIRS ? i % SPECIALS : i);                                                                 \
    if (i >= PAIRS && i % 3 == 0)                                                                                      \
      b = uniform() * 745 / log(fabs(a));                                                                              \
    set(a, b, 0), mpfr_##reference(truth, x, y, MPFR_RNDN), judge(#name, our_##name(a, b), false, exact);              \
    set((float)a, (float)b, 0), mpfr_##reference(truth, x, y, MPFR_RNDN),                                              \
        judge(#name, our_##name##f(a, b), true, exact);                                                                \
  }                                                                                                                    \
  report(#name);
#define TEST_N(name, reference)                                                                                        \
  for (long i = 0; i < cases + PAIRS; ++i) {                                                                           \
    const double a = argument(i < PAIRS ? i / SPECIALS : i);                                                           \
    const long n =                                                                                                     \
        i < PAIRS ? i % SPECIALS - SPECIALS / 2 : (int64_t)random_bits() >> (i % 2 ? 56 : random_bits() % 64);         \
    set(a, n, 0), mpfr_##reference(truth, x, n, MPFR_RNDN), judge(#name, our_##name(a, n), false, false);              \
  }                                                                                                                    \
  report(#name);

enum { PAIRS = SPECIALS * SPECIALS };

static void test_single_roundings(long cases) {
  mpfr_set_prec(truth, 4400);
  for (long i = 0; i < cases + PAIRS; ++i) {
    const double a = argument(i < PAIRS ? i / SPECIALS : i), b = argument(i < PAIRS ? i % SPECIALS : i);
    const double c = i % 2 ? argument(random_bits() % (2 * SPECIALS)) : -a * b;
    set(a, b, c), mpfr_fma(truth, x, y, z, MPFR_RNDN);
    judge("fma", our_fma(a, b, c), false, true), judge("ffma", our_ffma(a, b, c), true, true);
    set(a, b, 0), mpfr_div(truth, x, y, MPFR_RNDN), judge("fdiv", our_fdiv(a, b), true, true);
    const long n = random_bits() % 4400 - 2200;
    set(a, 0, 0), mpfr_mul_2si(truth, x, n, MPFR_RNDN), judge("scalbln", our_scalbln(a, n), false, true);

    // Roots just beside the midpoint of two floats, and of two doubles.
    const double midpoint = (random_bits() >> 39 | 1 << 24 | 1),
                 beside = nextafter(midpoint * midpoint, i % 2 ? 0 : INFINITY);
    set(beside, 0, 0), mpfr_sqrt(truth, x, MPFR_RNDN), judge("fsqrt", our_fsqrt(beside), true, true);
    const double root = fabs(a), square = root * nextafter(root, 0);
    set(square, 0, 0), mpfr_sqrt(truth, x, MPFR_RNDN), judge("sqrt", our_sqrt(square), false, true);

    long bits;
    int our_bits;
    set(a, b, 0), mpfr_remquo(truth, &bits, x, y, MPFR_RNDN), judge("remquo", our_remquo(a, b, &our_bits), false, true);
    if (!mpfr_nan_p(truth) && bits % 0x8000 != our_bits && ++failures < 50)
      printf("remquo(%a, %a) gives the quotient %d\n", a, b, our_bits);
  }
}

/// The first 16 bits of a root are found by themselves, so try each side of every square of that size.
static void test_root_digits(void) {
  mpfr_set_prec(truth, 128);
  for (double k = 0x8000; k <= 0x10000; ++k)
    for (int side = 0; side < 2; ++side) {
      const double a = side ? nextafter(k * k, 0) : k * k + uniform();
      set(a, 0, 0), mpfr_sqrt(truth, x, MPFR_RNDN), judge("sqrt", our_sqrt(a), false, true);
    }
}

int main(int, char **argv) {
  const long cases = atol(argv[1]);
  mpfr_inits2(128, x, y, z, truth, scratch, (mpfr_ptr) nullptr);
  bool exact = false;
  UNARY(TEST_1) BINARY(TEST_2) COUNTED(TEST_N) exact = true;
  EXACT_UNARY(TEST_1) EXACT_BINARY(TEST_2) test_single_roundings(cases);
  test_root_digits();
  return failures != 0;
}
