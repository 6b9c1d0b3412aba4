// Strings without regard to letter case, under POSIX's names and the DOS vendors'.
#include "internal/library.h"

#include <ctype.h>

static int compare(const char *a, const char *b, size_t size) {
  for (; size; --size, ++a, ++b) {
    const int difference = *a == *b ? 0 : tolower((unsigned char)*a) - tolower((unsigned char)*b);
    if (difference || !*a)
      return difference;
  }
  return 0;
}

int strcasecmp(const char *a, const char *b) { return compare(a, b, SIZE_MAX); }
int strncasecmp(const char *a, const char *b, size_t size) { return compare(a, b, size); }
int stricmp(const char *a, const char *b) { return compare(a, b, SIZE_MAX); }
int strnicmp(const char *a, const char *b, size_t size) { return compare(a, b, size); }

static char *flip_case(char *s, char first) {
  for (char *next = s; *next; ++next)
    if ((unsigned char)(*next - first) < 26)
      *next ^= 'a' - 'A';
  return s;
}

char *strupr(char *s) { return flip_case(s, 'a'); }
char *strlwr(char *s) { return flip_case(s, 'A'); }
