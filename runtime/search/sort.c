// qsort: quicksort, with insertion for short runs and heapsort as a guard.
#include "search/search.h"

/// At most so many elements are sorted by insertion.
enum { FEW = 12 };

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
    __swap(size, parent, child);
  }
}

OUT_OF_LINE static void heap_sort(char *base, size_t count, size_t size, Compare *compare) {
  for (size_t root = count / 2; root--;)
    sift_down(base, root, count, size, compare);
  while (--count) {
    __swap(size, base, base + count * size);
    sift_down(base, 0, count, size, compare);
  }
}

/// Splits the elements around the median of three, and returns where that lands.
static char *partition(char *first, char *middle, char *last, size_t size, Compare *compare) {
  if (compare(first, middle) > 0)
    __swap(size, first, middle);
  if (compare(middle, last) > 0) {
    __swap(size, middle, last);
    if (compare(first, middle) > 0)
      __swap(size, first, middle);
  }
  char *const pivot = first + size;
  __swap(size, pivot, middle);
  char *const place = __partition(pivot, last, size, compare);
  __swap(size, pivot, place);
  return place;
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
    __insertion_sort(first, first + (count - 1) * size, size, compare);
}

void qsort(void *base, size_t count, size_t size, Compare *compare) {
  if (count > 1 && size)
    sort(base, count, size, compare, count);
}
