// A heap, for each file that includes this. That file defines `grow`; SPACE, which qualifies its pointers; NAME, which
// makes the names of its malloc and free; and MOVE and COPY, the memmove and memcpy for its pointers.
//
// Freeing only pushes the block on the list for its size, where the next such request finds it. Other requests are
// cut from one spare block. Free neighbours are merged by a sweep over the whole heap, once enough has been freed to
// pay for one, and always before a request fails.
#pragma once

#include "internal/library.h"

#include <malloc.h>

typedef struct Block SPACE *Block;
struct Block {
  size_t header; // The size, header included, and the flags below. Zero ends an arena.
  Block next;    // In a free block. In others, the program's data starts here.
};
enum : size_t {
  FREE = 1,
  DISPLACED = FREE, // Before data in use, the flag marks the distance back to the block from which that was aligned.
  HEADER = sizeof(size_t),
  GRAIN = HEADER < 4 ? 4 : HEADER,
  SMALLEST = (sizeof(struct Block) + GRAIN - 1) & -GRAIN,
  LARGEST_SMALL = 128 - GRAIN, // Also the mask of the small sizes.
  LARGEST_SPARE = 512,         // For a small request. It keeps small blocks together, and out of large holes.
  LARGEST_REQUEST = SIZE_MAX - 63,
  // Each small size has a list, and then each power of two.
  FIRST_LARGE_LIST = LARGEST_SMALL / GRAIN + 1,
  LISTS = FIRST_LARGE_LIST + sizeof(size_t) * CHAR_BIT - 7,
};

/// Blocks follow it without a gap.
typedef struct Arena SPACE *Arena;
struct Arena {
  Arena next;
};

static Block __NEAR lists[LISTS];
static Arena __NEAR arenas;
static Block __NEAR spare; // Its header is not kept up to date.
static size_t __NEAR spare_size;
static unsigned __NEAR frees_since_sweep, __NEAR blocks_at_sweep;

/// Adds free blocks to the heap, one of which should have `size` bytes.
static void grow(size_t size);

IN_LINE static inline Block after(Block block, size_t size) { return (Block)((char SPACE *)block + size); }
IN_LINE static inline Block block_of(void SPACE *data) { return (Block)((char SPACE *)data - HEADER); }
static inline Block first_block(Arena arena) { return (Block)(arena + 1); }
IN_LINE static inline size_t size_of(Block block) { return block->header & -GRAIN; }

static inline size_t displacement(Block block) { return block->header - DISPLACED; }

IN_LINE static inline size_t size_for(size_t request) {
  const size_t size = (request + HEADER + GRAIN - 1) & -GRAIN;
  return SMALLEST > GRAIN && size < SMALLEST ? SMALLEST : size;
}

IN_LINE static inline Block __NEAR *small_list(size_t size) {
  return (Block __NEAR *)((char __NEAR *)lists + (sizeof(Block) < GRAIN ? size / 2 : size * (sizeof(Block) / GRAIN)));
}

OUT_OF_LINE static Block __NEAR *large_list(size_t size) {
  Block __NEAR *list = lists + FIRST_LARGE_LIST;
  while ((size /= 2) > LARGEST_SMALL + GRAIN - 1)
    ++list;
  return list;
}

IN_LINE static inline Block __NEAR *list_for(size_t size) {
  return size <= LARGEST_SMALL ? small_list(size) : large_list(size);
}

IN_LINE static inline void push(Block __NEAR *list, Block block, size_t size) {
  block->header = size | FREE;
  block->next = *list;
  *list = block;
}

/// A scrap too small for a list waits for a sweep to merge it.
OUT_OF_LINE static void add_free(Block block, size_t size) {
  if (size >= SMALLEST)
    push(list_for(size), block, size);
  else if (size)
    block->header = size | FREE;
}

/// Takes the free block that ends at `edge`, or else the one that starts there, out of `list` or a later one.
/// Returns its size.
static size_t take_neighbour(Block __NEAR *list, Block edge, bool before) {
  for (; list < lists + LISTS; ++list) {
    for (Block block = *list, previous = nullptr; block; previous = block, block = block->next) {
      if ((before ? after(block, size_of(block)) : block) != edge)
        continue;
      if (previous)
        previous->next = block->next;
      else
        *list = block->next;
      return size_of(block);
    }
  }
  return 0;
}

/// Lists what is left of the spare block, joined again to the block that it was cut from.
static void retire_spare(void) {
  if (!spare_size)
    return;
  const Block next = after(spare, spare_size);
  if (next->header & FREE)
    spare_size += take_neighbour(list_for(size_of(next)), next, false);
  add_free(spare, spare_size);
  spare_size = 0;
}

OUT_OF_LINE static void sweep(void) {
  retire_spare();
  memset(lists, 0, sizeof lists);
  unsigned blocks = 0;
  for (Arena arena = arenas; arena; arena = arena->next) {
    for (Block block = first_block(arena), end; block->header; block = end, blocks += blocks < UINT_MAX) {
      end = after(block, size_of(block));
      if (!(block->header & FREE))
        continue;
      while (end->header & FREE)
        end = after(end, size_of(end));
      add_free(block, (char SPACE *)end - (char SPACE *)block);
    }
  }
  frees_since_sweep = 0;
  blocks_at_sweep = blocks;
}

/// Takes a new spare block from the first one of at least `size` bytes, trying the smallest first.
OUT_OF_LINE static bool choose_spare(size_t size, Block __NEAR *end) {
  for (Block __NEAR *list = list_for(size); list < end; ++list) {
    for (Block block = *list, previous = nullptr; block; previous = block, block = block->next) {
      if (size_of(block) < size)
        continue;
      if (previous)
        previous->next = block->next;
      else
        *list = block->next;
      const size_t kept = smaller(size_of(block), size <= LARGEST_SMALL ? LARGEST_SPARE : size);
      add_free(after(block, kept), size_of(block) - kept);
      spare = block;
      spare_size = kept;
      return true;
    }
  }
  return false;
}

OUT_OF_LINE static bool find_spare(size_t size) {
  retire_spare();
  // Merging comes before breaking up a much larger block, or else small ones would in time be everywhere.
  if (frees_since_sweep > blocks_at_sweep / 4) {
    if (choose_spare(size, size <= LARGEST_SMALL ? lists + FIRST_LARGE_LIST + 2 : large_list(size) + 1))
      return true;
    sweep();
  }
  if (choose_spare(size, lists + LISTS))
    return true;
  grow(size);
  if (choose_spare(size, lists + LISTS))
    return true;
  sweep();
  return choose_spare(size, lists + LISTS);
}

static inline void SPACE *out_of_memory(void) {
  errno = ENOMEM;
  return nullptr;
}

IN_LINE static inline void cut_spare(size_t size) {
  spare = after(spare, size);
  spare_size -= size;
}

OUT_OF_LINE static void SPACE *allocate_from_spare(size_t request) {
  const size_t size = size_for(request);
  if (request > LARGEST_REQUEST || (size > spare_size && !find_spare(size)))
    return out_of_memory();
  const Block block = spare;
  cut_spare(size);
  block->header = size;
  return &block->next;
}

IN_LINE static inline void SPACE *allocate(size_t request) {
  if (request <= LARGEST_SMALL - HEADER) {
    const size_t size = size_for(request);
    Block __NEAR *list = small_list(size);
    const Block block = *list;
    if (block) {
      *list = block->next;
      block->header = size;
      return &block->next;
    }
  }
  return allocate_from_spare(request);
}

OUT_OF_LINE static void release_unusual(Block block) {
  if (block->header & DISPLACED)
    block = after(block, -displacement(block));
  add_free(block, block->header);
}

IN_LINE static inline void release(void SPACE *data) {
  const Block block = block_of(data);
  const size_t header = block->header;
  ++frees_since_sweep;
  if (header & ~LARGEST_SMALL)
    release_unusual(block);
  else
    push(small_list(header), block, header);
}

/// The last resort when a block must grow, just after a sweep: it spreads over its free neighbours.
OUT_OF_LINE static void SPACE *spread(Block block, size_t size) {
  const size_t own = block->header, before = take_neighbour(lists, block, true);
  const size_t behind = take_neighbour(lists, after(block, own), false), all = before + own + behind;
  const Block start = after(block, -before);
  if (all < size) {
    add_free(start, before);
    add_free(after(block, own), behind);
    return nullptr;
  }
  MOVE(&start->next, &block->next, own - HEADER);
  start->header = size;
  add_free(after(start, size), all - size);
  return &start->next;
}

/// How many bytes the program may use at `data`.
IN_LINE static inline size_t capacity(void SPACE *data) {
  const Block block = block_of(data);
  if (block->header & DISPLACED)
    return after(block, -displacement(block))->header - displacement(block) - HEADER;
  return block->header - HEADER;
}

/// Takes `size` bytes from the start of a block, if it is free and has so many.
OUT_OF_LINE static bool take_following(Block block, size_t size) {
  if ((block == spare && spare_size) || !(block->header & FREE) || size_of(block) < size)
    return false;
  const size_t all = size_of(block);
  take_neighbour(list_for(all), block, false);
  add_free(after(block, size), all - size);
  return true;
}

static inline bool resize_in_place(Block block, size_t size) {
  const size_t old = block->header;
  if (old & DISPLACED)
    return false;
  if (size <= old) {
    if (size == old)
      return true;
    ++frees_since_sweep;
    add_free(after(block, size), old - size);
  } else if (after(block, old) == spare && size - old <= spare_size) {
    cut_spare(size - old);
  } else if (size <= LARGEST_SMALL || !take_following(after(block, old), size - old)) {
    return false;
  }
  block->header = size;
  return true;
}

static inline void SPACE *reallocate(void SPACE *data, size_t request) {
  if (request > LARGEST_REQUEST)
    return out_of_memory();
  const Block block = block_of(data);
  if (resize_in_place(block, size_for(request)))
    return data;
  void SPACE *moved = NAME(malloc)(request);
  if (!moved)
    return block->header & DISPLACED ? nullptr : spread(block, size_for(request));
  COPY(moved, data, smaller(capacity(data), request));
  NAME(free)(data);
  return moved;
}

/// Starts an arena of `size` bytes.
static inline void add_arena(Arena arena, size_t size) {
  arena->next = arenas;
  arenas = arena;
  size = (size - sizeof *arena - HEADER) & -GRAIN;
  after(first_block(arena), size)->header = 0;
  add_free(first_block(arena), size);
}

/// Passes every arena that is wholly free to `give_back`, and says whether there was one.
static inline bool drop_empty_arenas(void (*give_back)(Arena)) {
  sweep();
  Arena kept = nullptr, dropped = nullptr;
  for (Arena arena = arenas, next; arena; arena = next) {
    next = arena->next;
    const Block block = first_block(arena);
    Arena *list = block->header & FREE && !after(block, size_of(block))->header ? &dropped : &kept;
    arena->next = *list;
    *list = arena;
  }
  arenas = kept;
  if (!dropped)
    return false;
  sweep();
  for (Arena next; dropped; dropped = next) {
    next = dropped->next;
    give_back(dropped);
  }
  return true;
}
