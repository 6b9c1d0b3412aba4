// The least `int` can be divided by one, although the 8086's IDIV traps on that quotient.
// MODELS: small
// RUN: %build %s && %run %exe | FileCheck %s
#include <stdio.h>

volatile int least = -32767 - 1, one = 1, two = 2;

int main(void) {
  const int a = least, b = one;
  // CHECK: -32768 0 -32768 0 -16384
  printf("%d %d %d %d %d\n", least / one, least % one, a / b, a % b, a / two);
}
