// aligned_alloc, for the heap that malloc uses.
#pragma once

#include "heap/heap.h"

void *aligned_alloc(size_t alignment, size_t size) {
  if (!alignment || alignment & (alignment - 1)) {
    errno = EINVAL;
    return nullptr;
  }
  if (alignment <= alignof(max_align_t))
    return malloc(size);
  if (size > LARGEST_REQUEST - alignment)
    return out_of_memory();
  char *data = allocate(size + alignment + HEADER);
  if (!data)
    return nullptr;
  const size_t distance = HEADER + (-((size_t)(uintptr_t)data + HEADER) & (alignment - 1));
  block_of(data + distance)->header = distance | DISPLACED;
  return data + distance;
}
