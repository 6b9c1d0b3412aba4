// printf, strtod and scanf give the host's correctly rounded answers, and need no flag.
// MODELS: small large
// LEVELS: -O1
// RUN: gcc -w %s -o %t.host && %t.host > %t.expected
// RUN: %build %s && %run %exe | diff --strip-trailing-cr %t.expected -
#include "Inputs/random.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void parse(const char *text) {
  char *end;
  errno = 0;
  const double value = strtod(text, &end);
  const int out_of_range = errno == ERANGE;
  printf("%a %d %d %a\n", value, (int)(end - text), out_of_range, strtof(text, NULL));
}

int main(void) {
  static const char *const formats[] = {"%.*e", "%+.*g", "%#12.*G", "%020.*f", "%-30.*a|"};
  static char text[1200];
  for (int i = 0; i < 150; ++i) {
    const double value = i % 3 ? random_double() : below(20000) / 16.0;
    snprintf(text, sizeof text, formats[i % 5], (int)below(20), value);
    puts(text);
    parse(text);
  }
  static const char *const cases[] = {
      "2.4703282292062327e-324", "2.4703282292062328e-324", "1.7976931348623158e308", "1.7976931348623159e308",
      "9007199254740993", "9007199254740993.0000000000000000000000000000001", "1e+", "0x", "0x.8p1", ".", "-.5e1x",
      "infinit", "INFINITY", "nan(", "1e99999999999", "0e99999", "  +1e-400", "16777217", "1e23"};
  for (unsigned i = 0; i < sizeof cases / sizeof *cases; ++i)
    parse(cases[i]);
  snprintf(text, sizeof text, "%.1074f", 0x1.fffffffffffffp-1022);
  puts(text);
  parse(text);
  printf("%.0f %.0f %.0f %.2f %g %g %g %Lg\n", 0.5, 1.5, 2.5, 1.005, 1e5, 999999.5, 1e-4, 0.25L);

  float f;
  double d;
  printf("%d\n", sscanf("0.1 -2.5e3x", "%f%lf", &f, &d));
  printf("%a %a\n", f, d);
}
