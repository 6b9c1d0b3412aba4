typedef unsigned long long Unsigned;
#include "text/parse_integer.h"

#include <inttypes.h>

long long strtoll(const char *text, char **end, int base) { return parse_integer(text, end, base, true); }
unsigned long long strtoull(const char *text, char **end, int base) { return parse_integer(text, end, base, false); }
intmax_t strtoimax(const char *text, char **end, int base) { return parse_integer(text, end, base, true); }
uintmax_t strtoumax(const char *text, char **end, int base) { return parse_integer(text, end, base, false); }
long long atoll(const char *text) { return parse_integer(text, nullptr, 10, true); }
