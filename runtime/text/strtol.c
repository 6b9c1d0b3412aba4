typedef unsigned long Unsigned;
#include "text/parse_integer.h"

long strtol(const char *text, char **end, int base) { return parse_integer(text, end, base, true); }
unsigned long strtoul(const char *text, char **end, int base) { return parse_integer(text, end, base, false); }

// These two wrap rather than saturate, as old programs that read 40000 into an unsigned expect.
#define DEFINE(Type, name)                                                                                             \
  Type name(const char *s) {                                                                                           \
    s = skip_space(s);                                                                                                 \
    const bool negative = *s == '-';                                                                                   \
    if (negative || *s == '+')                                                                                         \
      ++s;                                                                                                             \
    unsigned Type value = 0;                                                                                           \
    for (; is_digit(*s); ++s)                                                                                          \
      value = value * 10 + (*s - '0');                                                                                 \
    return negative ? -value : value;                                                                                  \
  }
DEFINE(int, atoi)
DEFINE(long, atol)
