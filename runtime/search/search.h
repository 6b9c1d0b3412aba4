// What qsort leaves to search_loops, for which a CPU may have assembly.
#pragma once

#include "internal/library.h"

typedef int Compare(const void *, const void *);

REGISTERS void __swap(size_t size, char *a, char *b);
/// Sorts the elements from `first` to `last`, which is one of them.
void __insertion_sort(char *first, char *last, size_t size, Compare *compare);
/// Splits the elements between `pivot` and `end` around the pivot, and returns the last of the lower part. It checks
/// its bounds, so that an inconsistent comparison cannot lead it out of the array.
char *__partition(char *pivot, char *end, size_t size, Compare *compare);
