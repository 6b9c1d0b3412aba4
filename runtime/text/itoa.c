// The DOS vendors' conversions. Only base 10 shows a sign.
#include "internal/library.h"

static char *convert(unsigned long value, bool negative, char *to, int base) {
  char text[sizeof value * CHAR_BIT + 1], *first = text + sizeof text - 1;
  *first = 0;
  if (base >= 2 && base <= 36)
    first = __digits(first, negative ? -value : value, base, 'a');
  if (negative || !value)
    *--first = negative ? '-' : '0';
  return strcpy(to, first);
}

char *ultoa(unsigned long value, char *to, int base) { return convert(value, false, to, base); }
char *ltoa(long value, char *to, int base) { return convert(value, base == 10 && value < 0, to, base); }

char *itoa(int value, char *to, int base) {
  return base == 10 ? convert(value, value < 0, to, base) : convert((unsigned)value, false, to, base);
}
