// The heap in the rest of DGROUP, which the linker reserves if this is used.
#define SPACE __near
#define MOVE memmove
#define COPY __copy
#ifdef __FAR_DATA__
#define NAME(name) _n##name
#else
#define NAME(name) name
#endif
#include "heap/heap.h"

extern char __near heap_start[] __asm__("__heap_start"), __near heap_end[] __asm__("__heap_end");

static Block __NEAR last; // The header that ends the arena.

static size_t untouched(void) {
  const size_t size = heap_end - (last ? (char __near *)last : heap_start);
  return size < 4 * GRAIN ? 0 : size - 2 * GRAIN;
}

// The arena grows in steps, so that freed memory is used again before small blocks scatter over all the rest.
static void grow(size_t size) {
  size = smaller(size < 1024 ? 1024 : size, untouched() & -GRAIN);
  if (!size)
    return;
  if (!last) {
    arenas = (Arena)heap_start;
    arenas->next = nullptr;
    last = first_block(arenas);
  }
  const size_t tail = take_neighbour(lists, last, true);
  add_free(after(last, -tail), tail + size);
  last = after(last, size);
  last->header = 0;
}

void __near *NAME(malloc)(size_t size) { return allocate(size); }

void NAME(free)(void __near *data) {
  if (data)
    release(data);
}

void __near *NAME(realloc)(void __near *data, size_t size) {
  if (!data)
    return NAME(malloc)(size);
  if (size)
    return reallocate(data, size);
  NAME(free)(data);
  return nullptr;
}

void __near *_ncalloc(size_t count, size_t size) {
  void __near *data = __builtin_mul_overflow(count, size, &size) ? out_of_memory() : _nmalloc(size);
  if (data)
    memset(data, 0, size);
  return data;
}

#ifndef __FAR_DATA__
#include "heap/aligned.h"

void __near *_nmalloc(size_t size) { return malloc(size); }
void _nfree(void __near *data) { free(data); }
void __near *_nrealloc(void __near *data, size_t size) { return realloc(data, size); }
unsigned coreleft(void) { return untouched(); }
#endif
