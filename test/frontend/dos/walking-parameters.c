// Old code may find its arguments from the address of a parameter.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

int sum(count) {
  int total = 0, *next = &count + 1;
  while (count--)
    total += *next++;
  return total;
}

int main(void) {
  CHECK(sum(3, 10, 20, 30) == 60);
  return failures;
}
