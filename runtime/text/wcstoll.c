#define WIDE
typedef unsigned long long Unsigned;
#include "text/parse_integer.h"

#include <inttypes.h>

long long wcstoll(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, true); }
unsigned long long wcstoull(const wchar_t *text, wchar_t **end, int base) {
  return parse_integer(text, end, base, false);
}
intmax_t wcstoimax(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, true); }
uintmax_t wcstoumax(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, false); }
