// Jumps may land in code that cannot otherwise be reached.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

int duff(int count) {
  int done = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
  case 0: do { ++done;
  case 2:      ++done;
  case 1:      ++done; } while (--rounds);
  }
  return done;
}

int classify(long n) {
  switch (n) {
    int skipped;
  case -5 ... -1: return 1;
  default: skipped = 2; return skipped;
  case 1000 ... 100000: return 3;
  case 0:
  case 7: break;
  }
  return 4;
}

int intoDeadCode(void) {
  int n = 0;
  goto inside;
  while (0) {
    if (0) {
    inside:
      ++n;
    }
    n += 10;
  }
  return n;
}

int threaded(const char *program) {
  static void *const steps[] = {&&stop, &&add, &&twice};
  int n = 0;
add:
  ++n;
  goto *steps[*program++];
twice:
  n *= 2;
  goto *steps[*program++];
stop:
  return n;
}

int main(void) {
  CHECK(duff(7) == 7 && duff(3) == 3);
  CHECK(classify(-3) == 1 && classify(8) == 2 && classify(70000) == 3 && classify(0) == 4 && classify(7) == 4);
  CHECK(intoDeadCode() == 11 && threaded("\2\1\2") == 6);
  int n = 0;
  do {
    if (++n)
      continue;
    n = 9;
  } while (0);
  switch (2) {
  case 1: n = 9;
  case 2: n += 1;
  case 3: n += 2;
  }
  CHECK(n == 4);
  return failures;
}
