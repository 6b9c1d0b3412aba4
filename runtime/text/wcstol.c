#define WIDE
typedef unsigned long Unsigned;
#include "text/parse_integer.h"

long wcstol(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, true); }
unsigned long wcstoul(const wchar_t *text, wchar_t **end, int base) { return parse_integer(text, end, base, false); }
