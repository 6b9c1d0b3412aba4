// With -mfpu=, results are the same as in software, with an 8087 and without one, and the 8087 does the work.
// MODELS: tiny large
// LEVELS: -O1
// RUN: gcc -w %S/arithmetic.c -o %t.host && %t.host > %t.expected
// RUN: %build -mfpu=auto %S/arithmetic.c
// RUN: %run %exe | diff --strip-trailing-cr %t.expected -
// RUN: %run --no-fpu %exe | diff --strip-trailing-cr %t.expected -
// RUN: %build -mfpu=8087 %s -Wl,-Map=%t.map
// RUN: %run --profile %exe 2>&1 | FileCheck %s --implicit-check-not=multiply
// RUN: %run --no-fpu --profile %exe 2>&1 | FileCheck %s --check-prefixes=CHECK,SOFTWARE
// CHECK: 1 1 1
// SOFTWARE: multiply
#include <errno.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  volatile double two = 2, product = sqrt(two);
  product *= product;
  const int invalid = isnan(sqrt(-two)) && errno == EDOM;
  printf("%d %d %d\n", sqrt(two) == 0x1.6a09e667f3bcdp0, product == 0x1.0000000000001p1, invalid);
  fflush(stdout);
}
