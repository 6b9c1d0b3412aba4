// Each operand is evaluated once, and only if its operator asks for it.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

int calls, total;
int next(void) { return ++calls; }
int resets(void) { total = 100; return 1; }

int main(void) {
  int a[3] = {0};
  a[next()] += 5;
  CHECK(calls == 1 && a[1] == 5);
  CHECK(!(calls == 0 && next()) && (calls || next()) && calls == 1);
  CHECK((calls ? 4 : next()) == 4 && sizeof next() == 2 && calls == 1);
  CHECK((next() ?: 9) == 2 && calls == 2);
  next() && next();
  (void)(next() * 0);
  CHECK(calls == 5);
  total += resets();
  CHECK(total == 101);
  return failures;
}
