#include "internal/library.h"

#include <ctype.h>
#include <wctype.h>

#define CLASSES(DO)                                                                                                    \
  DO(alnum)                                                                                                            \
  DO(alpha) DO(blank) DO(cntrl) DO(digit) DO(graph) DO(lower) DO(print) DO(punct) DO(space) DO(upper) DO(xdigit)

#define DEFINE(name)                                                                                                   \
  int isw##name(wint_t c) { return c <= UCHAR_MAX && is##name(c); }
CLASSES(DEFINE)

#define NAME(name) #name,
static const char names[][sizeof "xdigit"] = {CLASSES(NAME)};
#define TEST(name) isw##name,
static int (*const tests[])(wint_t) = {CLASSES(TEST)};

wctype_t wctype(const char *name) {
  wctype_t type = COUNT(names);
  while (type && strcmp(name, names[type - 1]))
    --type;
  return type;
}

int iswctype(wint_t c, wctype_t type) { return type && tests[type - 1](c); }

wint_t towlower(wint_t c) { return tolower(c); }
wint_t towupper(wint_t c) { return toupper(c); }

enum { NO_MAPPING, TO_LOWER, TO_UPPER };

wctrans_t wctrans(const char *name) {
  return !strcmp(name, "tolower") ? TO_LOWER : !strcmp(name, "toupper") ? TO_UPPER : NO_MAPPING;
}

wint_t towctrans(wint_t c, wctrans_t mapping) {
  return mapping == TO_LOWER ? towlower(c) : mapping == TO_UPPER ? towupper(c) : c;
}
