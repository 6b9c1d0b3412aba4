// Strings without regard to letter case, under POSIX's names and the DOS vendors'.
#include "internal/library.h"

IN_LINE static unsigned char lower(unsigned char c) { return (unsigned char)(c - 'A') < 26 ? folded(c) : c; }

OUT_OF_LINE static int compare(const char *a, const char *b, size_t size) {
  for (; size; --size) {
    const unsigned char x = *a++, y = *b++;
    if (x != y && lower(x) != lower(y))
      return lower(x) - lower(y);
    if (!x)
      break;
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
