// The inner loops of sorting and searching. A CPU's own file of this name takes its place.
#include "search/search.h"

REGISTERS void __swap(size_t size, char *a, char *b) {
  if (!((size | (uintptr_t)a | (uintptr_t)b) & 1)) {
    typedef short __attribute__((may_alias)) Word;
    Word *x = (Word *)a, *y = (Word *)b;
    size /= sizeof(Word);
    do {
      const Word word = *x;
      *x++ = *y;
      *y++ = word;
    } while (--size);
    return;
  }
  do {
    const char byte = *a;
    *a++ = *b;
    *b++ = byte;
  } while (--size);
}

void __insertion_sort(char *first, char *last, size_t size, Compare *compare) {
  for (char *sorted = first; sorted != last; sorted += size) {
    for (char *at = sorted; compare(at, at + size) > 0; at -= size) {
      __swap(size, at, at + size);
      if (at == first)
        break;
    }
  }
}

char *__partition(char *pivot, char *end, size_t size, Compare *compare) {
  for (char *low = pivot, *high = end;; __swap(size, low, high)) {
    do
      low += size;
    while (low < high && compare(low, pivot) < 0);
    do
      high -= size;
    while (high >= low && compare(high, pivot) > 0);
    if (low >= high)
      return high;
  }
}

void *bsearch(const void *key, const void *base, size_t count, size_t size, Compare *compare) {
  // `span` is count * size, halved along with it to save a multiplication at each step.
  for (size_t span = count * size; count;) {
    const bool odd = count & 1;
    span = (odd ? span - size : span) / 2;
    count /= 2;
    char *middle = (char *)base + span;
    const int order = compare(key, middle);
    if (!order)
      return middle;
    if (order > 0) {
      base = middle + size;
      if (!odd) {
        --count;
        span -= size;
      }
    }
  }
  return nullptr;
}
