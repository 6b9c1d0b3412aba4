#include "internal/scan.h"

/// Returns how many characters the number took.
static size_t parse(const void *text, wint_t(REGISTERS *read)(Input *), void *result, size_t size) {
  Input input = {read, (void *)text, .limit = SIZE_MAX};
  __scan_skip_space(&input);
  return __parse_float(&input, result, size);
}

#define DEFINE(Type, name, Unit, read)                                                                                 \
  Type name(const Unit *text, Unit **end) {                                                                            \
    Type result;                                                                                                       \
    const size_t taken = parse(text, read, &result, sizeof result);                                                    \
    if (end)                                                                                                           \
      *end = (Unit *)text + taken;                                                                                     \
    return result;                                                                                                     \
  }
DEFINE(float, strtof, char, __read_string)
DEFINE(double, strtod, char, __read_string)
DEFINE(float, wcstof, wchar_t, __read_wide_string)
DEFINE(double, wcstod, wchar_t, __read_wide_string)

long double strtold(const char *text, char **end) { return strtod(text, end); }
long double wcstold(const wchar_t *text, wchar_t **end) { return wcstod(text, end); }
double atof(const char *text) { return strtod(text, nullptr); }
