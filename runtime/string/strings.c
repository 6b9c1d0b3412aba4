// The string functions that programs spend their time in. A CPU's own file of this name takes its place.
#include "internal/library.h"

static int order(UnsignedChar a, UnsignedChar b) { return a < b ? -1 : a > b; }

size_t strlen(const Char *s) {
  const Char *end = s;
  while (*end++) {
  }
  return end - s - 1;
}

Char *strcpy(Char *to, const Char *from) {
  for (Char *next = to; (*next++ = *from++);) {
  }
  return to;
}

Char *strcat(Char *to, const Char *from) {
  strcpy(to + strlen(to), from);
  return to;
}

int strcmp(const Char *a, const Char *b) {
  for (; *a && *a == *b; ++a)
    ++b;
  return order(*a, *b);
}

int strncmp(const Char *a, const Char *b, size_t size) {
  for (; size; --size, ++a, ++b)
    if (!*a || *a != *b)
      return order(*a, *b);
  return 0;
}

Char *strchr(const Char *s, CharArgument c) {
  for (; *s != (Char)c; ++s)
    if (!*s)
      return nullptr;
  return (Char *)s;
}

Char *strrchr(const Char *s, CharArgument c) {
  const Char *last = nullptr;
  do {
    if (*s == (Char)c)
      last = s;
  } while (*s++);
  return (Char *)last;
}

Char *strstr(const Char *s, const Char *part) {
  if (!*part)
    return (Char *)s;
  for (const size_t size = strlen(part); (s = strchr(s, *part)); ++s)
    if (!strncmp(s, part, size))
      return (Char *)s;
  return nullptr;
}

static bool is_among(Char c, const Char *set) {
  for (; *set; ++set)
    if (*set == c)
      return true;
  return false;
}

size_t strspn(const Char *s, const Char *set) {
  const Char *end = s;
  while (is_among(*end, set))
    ++end;
  return end - s;
}

size_t strcspn(const Char *s, const Char *set) {
  const Char *end = s;
  while (*end && !is_among(*end, set))
    ++end;
  return end - s;
}
