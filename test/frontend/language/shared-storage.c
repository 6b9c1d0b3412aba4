// Blocks that follow each other share stack, but objects that live together never do.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

#define USE(n) { volatile char buffer[3500]; buffer[n] = n; total += buffer[n]; }

int main(void) {
  int total = 0;
  USE(1) USE(2) USE(3) USE(4) USE(5) USE(6) USE(7) USE(8) USE(9) USE(10)
  USE(1) USE(2) USE(3) USE(4) USE(5) USE(6) USE(7) USE(8) USE(9) USE(10) // More than a segment in all.
  CHECK(total == 110);
  {
    char *kept = 0;
  again:
    {
      char inner[40] = "inner";
      CHECK(inner[0] == 'i' && (!kept || *kept == 'o'));
    }
    char outer[40];
    if (!kept) {
      *(kept = outer) = 'o';
      goto again;
    }
  }
  return failures;
}
