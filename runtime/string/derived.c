// The string functions that rest on others, in both widths.
#include "internal/library.h"

static size_t length_within(const Char *s, size_t limit) {
  const Char *end = memchr(s, 0, limit);
  return end ? (size_t)(end - s) : limit;
}

Char *strncpy(Char *to, const Char *from, size_t size) {
  const size_t length = length_within(from, size);
  memset(to + length, 0, size - length);
  return memcpy(to, from, length);
}

Char *strncat(Char *to, const Char *from, size_t size) {
  const size_t length = length_within(from, size);
  Char *end = memcpy(to + strlen(to), from, length);
  end[length] = 0;
  return to;
}

int strcoll(const Char *a, const Char *b) { return strcmp(a, b); }

size_t strxfrm(Char *to, const Char *from, size_t size) {
  const size_t length = strlen(from);
  if (length < size)
    strcpy(to, from);
  return length;
}

Char *strpbrk(const Char *s, const Char *set) {
  s += strcspn(s, set);
  return *s ? (Char *)s : nullptr;
}

IN_LINE static Char *next_token(Char *s, const Char *separators, Char **rest) {
  if (!s && !(s = *rest))
    return nullptr;
  s += strspn(s, separators);
  Char *end = s + strcspn(s, separators);
  if (*end)
    *end++ = 0;
  *rest = end;
  return *s ? s : nullptr;
}

Char *strtok_r(Char *s, const Char *separators, Char **rest) { return next_token(s, separators, rest); }

#ifndef WIDE
char *strtok(char *s, const char *separators) {
  static char *__NEAR rest;
  return next_token(s, separators, &rest);
}

size_t strnlen(const char *s, size_t limit) { return length_within(s, limit); }

char *stpcpy(char *to, const char *from) { return strcpy(to, from) + strlen(from); }

void *mempcpy(void *to, const void *from, size_t size) { return (char *)memcpy(to, from, size) + size; }

void *memccpy(void *to, const void *from, int c, size_t size) {
  const char *found = memchr(from, c, size);
  if (found)
    size = found - (const char *)from + 1;
  memcpy(to, from, size);
  return found ? (char *)to + size : nullptr;
}

void *memset_explicit(void *to, int c, size_t size) {
  for (volatile char *next = to; size; --size)
    *next++ = c;
  return to;
}
#endif
