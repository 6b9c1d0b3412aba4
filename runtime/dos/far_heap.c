// The heap in the rest of memory. Small blocks share arenas. A large one is a DOS block of its own, and is known by
// its offset of zero, which also lets a far pointer reach all of a 64 KB one.
#define SPACE __far
#define MOVE _fmemmove
#define COPY _fmemcpy
#ifdef __FAR_DATA__
#define NAME(name) name
#else
#define NAME(name) _f##name
#endif
#include "heap/heap.h"

#include "dos/calls.h"

enum : size_t { PARAGRAPH = 16, ARENA_SIZE = 16384, LARGEST_SHARED = 4000 };

static void free_arena(Arena arena) { __dos_free(FP_SEG(arena)); }

static void grow(size_t size) {
  const unsigned least = size / PARAGRAPH + 2;
  const unsigned paragraphs =
      smaller(least < ARENA_SIZE / PARAGRAPH ? ARENA_SIZE / PARAGRAPH : least, __dos_largest_free());
  const unsigned segment = paragraphs >= least ? __dos_allocate(paragraphs) : 0;
  if (segment)
    add_arena(MK_FP(segment, 0), paragraphs * PARAGRAPH);
}

IN_LINE static bool is_own_block(void __far *data) { return !FP_OFF(data); }

/// More than any machine has, if the size is too great.
static unsigned paragraphs_for(unsigned long size) {
  return size > 0xF0000 ? UINT_MAX : (size + PARAGRAPH - 1) / PARAGRAPH;
}

/// DOS keeps it in the paragraph before the block.
static unsigned paragraphs_of(void __far *block) { return peek(FP_SEG(block) - 1, 3); }

OUT_OF_LINE static void __far *allocate_large(unsigned long size) {
  const unsigned paragraphs = paragraphs_for(size);
  unsigned segment = __dos_allocate(paragraphs);
  if (!segment && drop_empty_arenas(free_arena))
    segment = __dos_allocate(paragraphs);
  if (segment)
    return MK_FP(segment, 0);
  return size < ARENA_SIZE ? allocate_from_spare(size) : out_of_memory();
}

void __far *NAME(malloc)(size_t size) { return size <= LARGEST_SHARED ? allocate(size) : allocate_large(size); }

void NAME(free)(void __far *data) {
  if (!is_own_block(data))
    release(data);
  else if (data)
    __dos_free(FP_SEG(data));
}

/// Copies between blocks, or clears one if `from` is null. More than a segment's worth has offsets of zero.
static void fill(void __far *to, const void __far *from, unsigned long size) {
  for (size_t part; size; size -= part) {
    part = size > SIZE_MAX ? 0x8000 : size;
    if (from) {
      _fmemmove(to, from, part);
      from = MK_FP(FP_SEG(from) + part / PARAGRAPH, 0);
    } else {
      _fmemset(to, 0, part);
    }
    to = MK_FP(FP_SEG(to) + part / PARAGRAPH, 0);
  }
}

OUT_OF_LINE static void __far *reallocate_large(void __far *data, unsigned long size) {
  unsigned long old;
  if (is_own_block(data)) {
    const unsigned paragraphs = paragraphs_of(data);
    if (__dos_resize(FP_SEG(data), paragraphs_for(size)))
      return data;
    __dos_resize(FP_SEG(data), paragraphs); // A failed attempt leaves the block as large as it can be.
    old = (unsigned long)paragraphs * PARAGRAPH;
  } else {
    old = capacity(data);
  }
  void __far *moved = allocate_large(size);
  if (moved) {
    fill(moved, data, old < size ? old : size);
    NAME(free)(data);
  }
  return moved;
}

void __far *NAME(realloc)(void __far *data, size_t size) {
  if (!data)
    return NAME(malloc)(size);
  if (!size) {
    NAME(free)(data);
    return nullptr;
  }
  return is_own_block(data) || size > LARGEST_SHARED ? reallocate_large(data, size) : reallocate(data, size);
}

void __far *farmalloc(unsigned long size) { return size <= SIZE_MAX ? NAME(malloc)(size) : allocate_large(size); }
void farfree(void __far *data) { NAME(free)(data); }

void __far *farrealloc(void __far *data, unsigned long size) {
  return size <= SIZE_MAX ? NAME(realloc)(data, size) : data ? reallocate_large(data, size) : allocate_large(size);
}

static void __far *cleared(void __far *data, unsigned long size) {
  if (data)
    fill(data, nullptr, size);
  return data;
}

void __far *farcalloc(unsigned long count, unsigned long size) {
  return __builtin_mul_overflow(count, size, &size) ? out_of_memory() : cleared(farmalloc(size), size);
}

void __far *_fcalloc(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? out_of_memory() : cleared(NAME(malloc)(size), size);
}

void __huge *halloc(long count, size_t size) { return farcalloc(count, size); }

void hfree(void __huge *data) { NAME(free)((void __far *)data); }

unsigned long farcoreleft(void) {
  drop_empty_arenas(free_arena);
  return (unsigned long)__dos_largest_free() * PARAGRAPH;
}

#ifdef __FAR_DATA__
#include "heap/aligned.h"

void __far *_fmalloc(size_t size) { return malloc(size); }
void _ffree(void __far *data) { free(data); }
void __far *_frealloc(void __far *data, size_t size) { return realloc(data, size); }
unsigned long coreleft(void) { return farcoreleft(); }
#endif
