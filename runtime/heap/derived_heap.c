// The allocation functions that rest on malloc and free, so that they follow a program's own.
#include "internal/library.h"

void *calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) {
    errno = ENOMEM;
    return nullptr;
  }
  void *data = malloc(total);
  return data ? memset(data, 0, total) : nullptr;
}

void free_sized(void *data, size_t) { free(data); }
void free_aligned_sized(void *data, size_t, size_t) { free(data); }
size_t memalignment(const void *data) { return (size_t)(uintptr_t)data & -(size_t)(uintptr_t)data; }

char *strndup(const char *text, size_t most) {
  const char *end = memchr(text, 0, most);
  const size_t length = end ? (size_t)(end - text) : most;
  char *copy = malloc(length + 1);
  if (!copy)
    return nullptr;
  copy[length] = 0;
  return memcpy(copy, text, length);
}

char *strdup(const char *text) {
  const size_t size = strlen(text) + 1;
  char *copy = malloc(size);
  return copy ? memcpy(copy, text, size) : nullptr;
}
