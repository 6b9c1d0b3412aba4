// A volatile load happens once, even if what is made from it is used twice.
// MODELS: small
// RUN: %build %s && %run %exe | FileCheck %s
#include <stdio.h>

volatile int level = 30;
volatile unsigned short factor = 3;
int seen;

int main(void) {
  int high = level > 20;
  if (high)
    seen = 5;
  // CHECK: 1 5 196605
  printf("%d %d %lu\n", high, seen, factor * 0xFFFFUL);
}
