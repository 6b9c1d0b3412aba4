// The length modifiers of printf and scanf, as sizes in bytes.
#pragma once

#include "internal/library.h"

/// Reads the modifier at `*format`, if any, and returns the size of integer that it names.
static inline unsigned char read_length(const char **format) {
  const char *s = *format;
  unsigned char size = sizeof(int);
  switch (*s++) {
  case 'h': size = *s == 'h' ? (++s, sizeof(char)) : sizeof(short); break;
  case 'l': size = *s == 'l' ? (++s, sizeof(long long)) : sizeof(long); break;
  case 'j':
  case 'L': size = sizeof(long long); break;
  case 't':
  case 'z': size = sizeof(size_t); break;
  case 'w': // The fast types are the exact ones.
    s += *s == 'f';
    size = *s == '8' ? 1 : *s == '1' ? 2 : *s == '3' ? 4 : 8;
    while (is_digit(*s))
      ++s;
    break;
  default: return size;
  }
  *format = s;
  return size;
}

/// Stores the low `size` bytes of the integer at `value`.
static inline void store_integer(void *to, const uint64_t *value, unsigned char size) {
  const char *low = (const char *)value + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof *value - size : 0);
  __copy(to, low, size);
}
