// The floating-point environment of software that always rounds to nearest and keeps no exception flags.
#include <fenv.h>

int fegetround(void) { return FE_TONEAREST; }
int fesetround(int direction) { return direction != FE_TONEAREST; }

// Each of these fails if it is asked about any exception.
int feclearexcept(int exceptions) { return exceptions != 0; }
int feraiseexcept(int exceptions) { return exceptions != 0; }
int fesetexcept(int exceptions) { return exceptions != 0; }
int fesetexceptflag(const fexcept_t *, int exceptions) { return exceptions != 0; }
int fegetexceptflag(fexcept_t *flags, int exceptions) {
  *flags = 0;
  return exceptions != 0;
}

int fetestexcept(int) { return 0; }
int fetestexceptflag(const fexcept_t *, int) { return 0; }

const fenv_t __default_environment = {FE_TONEAREST};

int fegetenv(fenv_t *environment) {
  *environment = __default_environment;
  return 0;
}

int fesetenv(const fenv_t *environment) { return fesetround(environment->__rounding); }
int feholdexcept(fenv_t *environment) { return fegetenv(environment); }
int feupdateenv(const fenv_t *environment) { return fesetenv(environment); }
int fegetmode(femode_t *modes) { return fegetenv(modes); }
int fesetmode(const femode_t *modes) { return fesetenv(modes); }
