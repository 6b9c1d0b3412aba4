// Printing a floating-point number needs no flag.
// MODELS: tiny large
// RUN: %build %s && %run %exe | FileCheck %s
// CHECK: 0.333333 2.50
#include <stdio.h>

int main(int argc, char **argv) {
  printf("%f %.2f\n", argc / 3.0, 2.5f);
  return 0;
}
