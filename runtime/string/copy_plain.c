#include "internal/handles.h"

REGISTERS size_t __copy_plain(size_t size, void *to, const void *from) {
  const unsigned char *next = from, *const end = next + size;
  for (unsigned char *target = to; next != end && *next > END_OF_TEXT;)
    *target++ = *next++;
  return next - (const unsigned char *)from;
}
