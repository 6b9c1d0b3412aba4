/* Floating point in software always rounds to nearest and keeps no exception flags, so the macros for other directions
   and for exceptions are not defined. The math functions report errors in errno. */
#ifndef __FENV_H
#define __FENV_H

#include <bits/base.h>

#define FE_ALL_EXCEPT 0
#define FE_TONEAREST 0

typedef unsigned fexcept_t;
typedef struct {
  int __rounding;
} fenv_t;

extern const fenv_t __default_environment;
#define FE_DFL_ENV (&__default_environment)

int feclearexcept(int), feraiseexcept(int), fetestexcept(int);
int fegetexceptflag(fexcept_t *, int), fesetexceptflag(const fexcept_t *, int);
int fegetround(void), fesetround(int);
int fegetenv(fenv_t *), feholdexcept(fenv_t *), fesetenv(const fenv_t *), feupdateenv(const fenv_t *);

#ifdef __USE_C23
#define __STDC_VERSION_FENV_H__ 202311L
typedef fenv_t femode_t;
#define FE_DFL_MODE FE_DFL_ENV

int fesetexcept(int), fetestexceptflag(const fexcept_t *, int);
int fegetmode(femode_t *), fesetmode(const femode_t *);
#endif

#endif
