// The "C" locale, which is the only one.
#include "internal/library.h"

#include <locale.h>

char *setlocale(int category, const char *name) {
  const bool known = !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX");
  return known && (unsigned)category <= LC_TIME ? "C" : nullptr;
}

struct lconv *localeconv(void) {
  static struct lconv conventions = {
      ".",      "",       "",       "",       "",       "",       "",       "",
      "",       "",       CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX,
      CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX,
  };
  return &conventions;
}
