// The heap. Old versions of GEMDOS can keep track of few blocks, so arenas are large and each is larger than the last.
#define SPACE
#define NAME(name) name
#define MOVE memmove
#define COPY memcpy
#include "heap/aligned.h"

#include <osbind.h>

enum : size_t { OVERHEAD = sizeof(struct Arena) + HEADER };

static size_t step = 16384;

static void free_arena(Arena arena) { Mfree(arena); }

static void grow(size_t size) {
  if (size > LONG_MAX - OVERHEAD)
    return;
  size += OVERHEAD;
  if ((size_t)Malloc(-1) < size)
    drop_empty_arenas(free_arena);
  const size_t available = Malloc(-1);
  if (available < size)
    return;
  size = smaller(size < step ? step : size, available);
  const Arena arena = (Arena)Malloc(size);
  if (arena) {
    add_arena(arena, size);
    step = smaller(step + step / 8, 1L << 20);
  }
}

void *malloc(size_t size) { return allocate(size); }

void free(void *data) {
  if (data)
    release(data);
}

void *realloc(void *data, size_t size) {
  if (!data)
    return malloc(size);
  if (size)
    return reallocate(data, size);
  free(data);
  return nullptr;
}
