// Blocks of memory. A CPU's own file of this name takes its place.
#include "internal/library.h"

#ifdef WIDE
typedef wchar_t Block;
#else
typedef void Block;
#endif

Block *memcpy(Block *to, const Block *from, size_t size) { return memmove(to, from, size); }

#ifndef WIDE
REGISTERS void __copy(void *to, const void *from, size_t size) { memmove(to, from, size); }
#endif

Block *memmove(Block *to, const Block *from, size_t size) {
  Char *target = to;
  const Char *source = from;
  if (target < source) {
    while (size--)
      *target++ = *source++;
  } else {
    while (size--)
      target[size] = source[size];
  }
  return to;
}

Block *memset(Block *to, CharArgument c, size_t size) {
  for (Char *target = to; size; --size)
    *target++ = c;
  return to;
}

Block *memchr(const Block *block, CharArgument c, size_t size) {
  for (const Char *next = block; size; --size, ++next)
    if (*next == (Char)c)
      return (Block *)next;
  return nullptr;
}

int memcmp(const Block *a, const Block *b, size_t size) {
  for (const UnsignedChar *x = a, *y = b; size; --size, ++x, ++y)
    if (*x != *y)
      return *x < *y ? -1 : 1;
  return 0;
}
