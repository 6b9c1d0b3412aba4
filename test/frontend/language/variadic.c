// Variable arguments arrive promoted, in order.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w -std=c23 %s && %run %exe
#include "../Inputs/check.h"

#include <stdarg.h>

struct odd { char a, b, c; };

void take(...) {
  va_list list, again;
  va_start(list);
  CHECK(va_arg(list, int) == -1);
  va_copy(again, list);
  CHECK(va_arg(list, long) == 100000 && va_arg(list, double) == 0.5);
  CHECK(va_arg(list, struct odd).c == 3 && *va_arg(list, char *) == 's' && va_arg(list, long long) == 1LL << 40);
  CHECK(va_arg(again, long) == 100000);
  va_end(list);
}

int main() {
  take((char)-1, 100000, 0.5f, (struct odd){1, 2, 3}, "s", 1LL << 40);
  return failures;
}
