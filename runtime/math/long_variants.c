// The functions for long double, which has the same format as double.
#include "real.h"

typedef long double Long;

#define __UNARY(name)                                                                                                  \
  Long name##l(Long x) { return name(x); }
#define __BINARY(name)                                                                                                 \
  Long name##l(Long x, Long y) { return name(x, y); }
#define __WITH(name, Type)                                                                                             \
  Long name##l(Long x, Type n) { return name(x, n); }
#define __GIVES(name, Type)                                                                                            \
  Type name##l(Long x) { return name(x); }
#define __FROM(name)                                                                                                   \
  Long name##l(Long x, int direction, unsigned width) { return name(x, direction, width); }
#define __SPECIAL(kind, name) kind(name)
#include <bits/math_functions.h>

Long modfl(Long x, Long *whole) {
  double narrower;
  const double fraction = modf(x, &narrower);
  *whole = narrower;
  return fraction;
}

int canonicalizel(Long *result, const Long *x) {
  double narrower = *x;
  canonicalize(&narrower, &narrower);
  *result = narrower;
  return 0;
}

Long remquol(Long x, Long y, int *low_bits) { return remquo(x, y, low_bits); }
Long fmal(Long x, Long y, Long z) { return fma(x, y, z); }
Long nanl(const char *) { return NAN; }
Long nexttowardl(Long x, Long y) { return nextafter(x, y); }

float faddl(Long x, Long y) { return fadd(x, y); }
float fsubl(Long x, Long y) { return fsub(x, y); }
float fmull(Long x, Long y) { return fmul(x, y); }
float fdivl(Long x, Long y) { return fdiv(x, y); }
float ffmal(Long x, Long y, Long z) { return ffma(x, y, z); }
float fsqrtl(Long x) { return fsqrt(x); }
double daddl(Long x, Long y) { return fma(x, 1, y); }
double dsubl(Long x, Long y) { return fma(y, -1, x); }
double dmull(Long x, Long y) { return fma(x, y, -0.0); }
double ddivl(Long x, Long y) { return x / y; }
double dfmal(Long x, Long y, Long z) { return fma(x, y, z); }
double dsqrtl(Long x) { return sqrt(x); }
