#ifndef __COMPLEX_H
#define __COMPLEX_H

#if __STDC_VERSION__ >= 202311L
#define __STDC_VERSION_COMPLEX_H__ 202311L
#endif

#define complex _Complex
#define _Complex_I __builtin_complex(0.0F, 1.0F)
#define I _Complex_I
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

#define __COMPLEX(name) \
  float _Complex name##f(float _Complex); \
  double _Complex name(double _Complex); \
  long double _Complex name##l(long double _Complex);
#define __REAL(name) \
  float name##f(float _Complex); \
  double name(double _Complex); \
  long double name##l(long double _Complex);
#include <bits/complex_functions.h>

float _Complex cpowf(float _Complex, float _Complex);
double _Complex cpow(double _Complex, double _Complex);
long double _Complex cpowl(long double _Complex, long double _Complex);

#endif
