// A name means its innermost declaration, which decides whether it starts a type.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

typedef int T;
struct tag { char outer; };
int shadowed = 1;
int takesFunction(int(T));
int takesFunction(int f(int)) { return f(2); }
int twice(int T) { return T * 2; }
int tentative[], tentative[3];
inline int both(void) { return 3; }
extern int both(void);

int main(void) {
  int shadowed = 2;
  {
    extern int shadowed;
    struct tag;
    struct tag { long inner; };
    enum { T = 5 };
    CHECK(shadowed == 1 && sizeof(struct tag) == 4 && (T) * 2 == 10);
  }
  for (T T = 0; T < 1; ++T) {
  }
T:;
  T after = sizeof(struct tag);
  CHECK(shadowed == 2 && after == 1 && takesFunction(twice) == 4 && sizeof tentative == 6 && both() == 3);
  return failures;
}
