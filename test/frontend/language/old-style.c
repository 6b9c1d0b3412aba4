// Old-style definitions, implicit int and implicit declarations work, even where calls do not match.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w -std=gnu89 %s && %run %exe
#include "../Inputs/check.h"

static count;
add(a, b) { return a + b; }
double scale(x, c, s) float x; char c; unsigned char s; { return x * c + s; }
int narrowed(char);
int narrowed(c) char c; { return c; }
long unordered(a, b) long b; { return b - a; }
int cut(c) char c; { return c; }

main() {
  CHECK(add(1, 2) == 3);
  CHECK(add(1, 2, 3) == 3);
  CHECK(first(7) == 7);
  CHECK(scale(1.5f, -2, 200) == 197.0);
  CHECK(narrowed(300) == 44);
  CHECK(cut(0x1234) == 0x34);
  CHECK(unordered(1, 100000L) == 99999L);
  bump();
  CHECK(count == 1);
  CHECK(strlen("far in the large model" + count) == 21);
  return failures;
}

first(a, unused) { return a; }
static void bump() { ++count; }
