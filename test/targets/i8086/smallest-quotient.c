// The 8086's IDIV faults on a quotient of -32768, which C requires of INT_MIN / 1.
// MODELS: small
// RUN: %build %s && %run %exe | FileCheck %s
// CHECK: -32768 0 -16384 -32768 -32768 -3 -1
#include <limits.h>
#include <stdio.h>

volatile int smallest = INT_MIN, one = 1, two = 2, seven = -7;

int main(void) {
  printf("%d %d %d %d %ld %d %d\n", smallest / one, smallest % one, smallest / two, (int)(2L * smallest / two),
         (long)smallest / one, seven / two, seven % two);
}
