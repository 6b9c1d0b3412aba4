// Complex arithmetic gives the same in constants and at run time.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

#define I 1.0fi
double _Complex folded = (1 + 2 * I) * (3 - I) / (1 + I);
float _Complex square(float _Complex z) { return z * z; }

int main(void) {
  volatile double one = 1;
  double _Complex z = one + 2 * I;
  CHECK(folded == 5 && z * (3 - I) / (one + I) == 5);
  CHECK(square(z) == -3 + 4 * I && ~z == 1 - 2 * I && 1 - z == -2 * I);
  z *= z;
  __imag__ z += 1;
  CHECK(__real__ z++ == -3 && z == -2 + 5 * I && (int)z == -2 && (_Bool)(z + 2));
  CHECK((1e300 + 1e300 * I) / __builtin_complex(one * 1e300, 1e300) == 1);
  CHECK(__imag__(__builtin_complex(0x1p600, 0.0) / __builtin_complex(one * 0x1p200, 0x1p-1000)) == -0x1p-800);
  return failures;
}
