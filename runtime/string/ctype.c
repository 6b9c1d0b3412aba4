#include "internal/library.h"

#include <ctype.h>

#define WITHIN(c, first, last) ((c) >= (first) && (c) <= (last))
#define CLASSES(c)                                                                                                     \
  (WITHIN(c, '\t', '\r')      ? __CTYPE_CNTRL | __CTYPE_SPACE                                                          \
   : (c) < ' ' || (c) == 0x7F ? __CTYPE_CNTRL                                                                          \
   : (c) == ' '               ? __CTYPE_PRINT | __CTYPE_SPACE                                                          \
   : WITHIN(c, '0', '9')      ? __CTYPE_PRINT | __CTYPE_DIGIT | __CTYPE_XDIGIT                                         \
   : WITHIN(c, 'A', 'Z')      ? __CTYPE_PRINT | __CTYPE_UPPER | ((c) <= 'F' ? __CTYPE_XDIGIT : 0)                      \
   : WITHIN(c, 'a', 'z')      ? __CTYPE_PRINT | __CTYPE_LOWER | ((c) <= 'f' ? __CTYPE_XDIGIT : 0)                      \
                              : __CTYPE_PRINT | __CTYPE_PUNCT)
#define FOUR(c) CLASSES(c), CLASSES(c + 1), CLASSES(c + 2), CLASSES(c + 3)
#define ROW(c) FOUR(c), FOUR(c + 4), FOUR(c + 8), FOUR(c + 12)

const unsigned char __NEAR __ctype[256] = {ROW(0x00), ROW(0x10), ROW(0x20), ROW(0x30),
                                           ROW(0x40), ROW(0x50), ROW(0x60), ROW(0x70)};

int(isalnum)(int c) { return isalnum(c); }
int(isalpha)(int c) { return isalpha(c); }
int(iscntrl)(int c) { return iscntrl(c); }
int(isdigit)(int c) { return isdigit(c); }
int(isgraph)(int c) { return isgraph(c); }
int(islower)(int c) { return islower(c); }
int(isprint)(int c) { return isprint(c); }
int(ispunct)(int c) { return ispunct(c); }
int(isspace)(int c) { return isspace(c); }
int(isupper)(int c) { return isupper(c); }
int(isxdigit)(int c) { return isxdigit(c); }
int isblank(int c) { return c == ' ' || c == '\t'; }

int tolower(int c) { return (unsigned)c - 'A' < 26 ? c + ('a' - 'A') : c; }
int toupper(int c) { return (unsigned)c - 'a' < 26 ? c - ('a' - 'A') : c; }
