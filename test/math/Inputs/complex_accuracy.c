// Measures the complex functions, built for the host with "our_" before their names, against the host's long double
// ones.
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int our_errno;

#define FUNCTIONS(F)                                                                                                   \
  F(csqrt)                                                                                                             \
  F(cexp) F(clog) F(csin) F(ccos) F(ctan) F(csinh) F(ccosh) F(ctanh) F(casin) F(cacos) F(catan) F(casinh) F(cacosh)    \
      F(catanh) F(cproj)
#define DECLARE(name) double complex our_##name(double complex);
FUNCTIONS(DECLARE)
double complex our_cpow(double complex, double complex);

static const double specials[] = {0, 1, 0.5, 2, 800, 1e-320, 1e-20, 1e308, INFINITY, NAN};
enum { SPECIALS = 2 * sizeof specials / sizeof *specials, PAIRS = SPECIALS * SPECIALS };
static int failures;

static double argument(int index) {
  if (index < SPECIALS)
    return index & 1 ? -specials[index / 2] : specials[index / 2];
  const double uniform = (rand() + rand() / 0x1p31) / 0x1p30 - 1;
  return index % 3 == 0   ? ldexp(uniform, rand() % 2098 - 1074)
         : index % 3 == 1 ? uniform * 2
                          : ldexp(uniform, rand() % 40 - 30);
}

/// Beside a NaN, or for an infinite angle, the standard leaves some signs open.
static bool is_close(double ours, long double theirs, bool any_sign) {
  if (isnan(ours) || isnan(theirs))
    return isnan(ours) && isnan(theirs);
  if (any_sign)
    ours = copysign(ours, theirs);
  const double nearest = theirs;
  return !signbit(ours) == !signbit(nearest) &&
         (ours == nearest || fabsl(ours - theirs) < nextafter(fabs(nearest), INFINITY) - fabs(nearest));
}

static void judge(const char *name, double complex z, double complex ours, long double complex theirs) {
  const bool any_sign = isnan(creal(z)) || isnan(cimag(z)) || isnan(creall(theirs)) || isnan(cimagl(theirs));
  if ((!is_close(creal(ours), creall(theirs), any_sign) || !is_close(cimag(ours), cimagl(theirs), any_sign)) &&
      ++failures < 50)
    printf("%s(%a, %a) = %a, %a, not %a, %a\n", name, creal(z), cimag(z), creal(ours), cimag(ours),
           (double)creall(theirs), (double)cimagl(theirs));
}

int main(void) {
  for (int i = 0; i < PAIRS + 3000; ++i) {
    const double complex z = CMPLX(argument(i < PAIRS ? i / SPECIALS : i), argument(i < PAIRS ? i % SPECIALS : i));
#define TEST(name) judge(#name, z, our_##name(z), name##l(z));
    FUNCTIONS(TEST)
    const double complex base = CMPLX(argument(PAIRS), argument(PAIRS)),
                         power = CMPLX(argument(PAIRS), argument(PAIRS));
    if (!(cabsl(our_cpow(base, power) / cpowl(base, power) - 1) < 0x1p-52) && ++failures < 50)
      printf("cpow is wrong in case %d\n", i);
  }
  return failures != 0;
}
