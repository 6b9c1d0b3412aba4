// qsort and bsearch. Calls of the comparison cost the most, so both make as few as they can.
#include "internal/library.h"

typedef int Compare(const void *, const void *);

/// At most so many elements are sorted by insertion.
enum { FEW = 12 };

static void swap(char *a, char *b, size_t size) {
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

static void insertion_sort(char *first, char *last, size_t size, Compare *compare) {
  for (char *sorted = first; sorted != last; sorted += size) {
    for (char *at = sorted; compare(at, at + size) > 0; at -= size) {
      swap(at, at + size, size);
      if (at == first)
        break;
    }
  }
}

static void sift_down(char *base, size_t root, size_t count, size_t size, Compare *compare) {
  while (root < count / 2) {
    char *parent = base + root * size;
    root = 2 * root + 1;
    char *child = base + root * size;
    if (root + 1 < count && compare(child, child + size) < 0) {
      child += size;
      ++root;
    }
    if (compare(parent, child) >= 0)
      return;
    swap(parent, child, size);
  }
}

OUT_OF_LINE static void heap_sort(char *base, size_t count, size_t size, Compare *compare) {
  for (size_t root = count / 2; root--;)
    sift_down(base, root, count, size, compare);
  while (--count) {
    swap(base, base + count * size, size);
    sift_down(base, 0, count, size, compare);
  }
}

/// Splits the elements around the median of three, and returns where that lands. The scans check their bounds, so
/// that an inconsistent comparison cannot lead them out of the array.
static char *partition(char *first, char *middle, char *last, size_t size, Compare *compare) {
  if (compare(first, middle) > 0)
    swap(first, middle, size);
  if (compare(middle, last) > 0) {
    swap(middle, last, size);
    if (compare(first, middle) > 0)
      swap(first, middle, size);
  }
  char *pivot = first + size, *low = pivot, *high = last;
  swap(pivot, middle, size);
  for (;;) {
    do
      low += size;
    while (low < high && compare(low, pivot) < 0);
    do
      high -= size;
    while (high >= low && compare(high, pivot) > 0);
    if (low >= high)
      break;
    swap(low, high, size);
  }
  swap(pivot, high, size);
  return high;
}

/// Quicksort, until the splits have been so uneven that `patience` runs out: it shrinks by a quarter at each.
static void sort(char *first, size_t count, size_t size, Compare *compare, size_t patience) {
  while (count > FEW) {
    if (patience < 4) {
      heap_sort(first, count, size, compare);
      return;
    }
    patience -= patience / 4;
    char *pivot = partition(first, first + count / 2 * size, first + (count - 1) * size, size, compare);
    const size_t before = (size_t)(pivot - first) / size, after = count - before - 1;
    if (before < after) {
      sort(first, before, size, compare, patience);
      first = pivot + size;
      count = after;
    } else {
      sort(pivot + size, after, size, compare, patience);
      count = before;
    }
  }
  if (count > 1)
    insertion_sort(first, first + (count - 1) * size, size, compare);
}

void qsort(void *base, size_t count, size_t size, Compare *compare) {
  if (size)
    sort(base, count, size, compare, count);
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
