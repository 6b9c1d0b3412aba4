#ifndef __MATH_H
#define __MATH_H

#include <bits/base.h>

#define HUGE_VAL (__builtin_huge_val())

#ifdef __USE_C99
#define __IN_C99(declaration) declaration
#else
#define __IN_C99(declaration)
#endif

/* Declares a function in each precision, given its parameters for each. */
#define __MATH(name, narrow, usual, wide) double name usual; __IN_C99(float name##f narrow; long double name##l wide;)
#define __UNARY(name) __MATH(name, (float), (double), (long double))
#define __BINARY(name) __MATH(name, (float, float), (double, double), (long double, long double))
#define __WITH(name, Type) __MATH(name, (float, Type), (double, Type), (long double, Type))
#define __GIVES(name, Type) Type name(double), name##f(float), name##l(long double);
#define __FROM(name) __MATH(name, (float, int, unsigned), (double, int, unsigned), (long double, int, unsigned))
#define __SPECIAL(kind, name) kind(name)
#include <bits/math_functions.h>

__MATH(modf, (float, float *), (double, double *), (long double, long double *))

#ifdef __USE_C99
__MATH(fma, (float, float, float), (double, double, double), (long double, long double, long double))
__MATH(nan, (const char *), (const char *), (const char *))
__MATH(nexttoward, (float, long double), (double, long double), (long double, long double))
__MATH(remquo, (float, float, int *), (double, double, int *), (long double, long double, int *))

typedef float float_t;
typedef double double_t;

#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#ifndef INFINITY
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#endif

#define FP_ILOGB0 (-__INT_MAX__ - 1)
#define FP_ILOGBNAN __INT_MAX__
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling MATH_ERRNO

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)
#endif

#ifdef __USE_C23
#define __STDC_VERSION_MATH_H__ 202311L
#define FP_LLOGB0 (-__LONG_MAX__ - 1)
#define FP_LLOGBNAN __LONG_MAX__
#define FP_INT_UPWARD 0
#define FP_INT_DOWNWARD 1
#define FP_INT_TOWARDZERO 2
#define FP_INT_TONEARESTFROMZERO 3
#define FP_INT_TONEAREST 4

int canonicalize(double *, const double *), canonicalizef(float *, const float *);
int canonicalizel(long double *, const long double *);

float fadd(double, double), fsub(double, double), fmul(double, double), fdiv(double, double);
float ffma(double, double, double), fsqrt(double);
float faddl(long double, long double), fsubl(long double, long double), fmull(long double, long double);
float fdivl(long double, long double), ffmal(long double, long double, long double), fsqrtl(long double);
double daddl(long double, long double), dsubl(long double, long double), dmull(long double, long double);
double ddivl(long double, long double), dfmal(long double, long double, long double), dsqrtl(long double);

int __iseqsig(double, double), __issignaling(double), __issignalingf(float);
#define iscanonical(x) ((void)(x), 1)
#define iseqsig(x, y) __iseqsig(x, y)
#define issignaling(x) _Generic((x), float: __issignalingf, default: __issignaling)(x)
#define issubnormal(x) (fpclassify(x) == FP_SUBNORMAL)
#define iszero(x) (fpclassify(x) == FP_ZERO)
#endif

#ifdef __USE_EXTENSIONS
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.434294481903251827651
#define M_LN2 0.693147180559945309417
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.785398163397448309616
#define M_1_PI 0.318309886183790671538
#define M_2_PI 0.636619772367581343076
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.707106781186547524401

/* The DOS compilers declare these here too. */
int abs(int);
long labs(long);
double atof(const char *);
#endif

#undef __IN_C99
#undef __MATH

#endif
