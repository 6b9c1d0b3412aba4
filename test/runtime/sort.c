// qsort sorts elements of any size in about n log n comparisons, even against an adversary; bsearch finds them.
// MODELS: small large
// LEVELS: -O1
// RUN: %build %s && %run %exe
#include "Inputs/expect.h"
#include "Inputs/random.h"

#include <stdlib.h>

static int by_first_byte(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }

static void sort_and_search(int count, int size) {
  static char storage[1 + 100 * 6];
  char *const array = storage + count % 2;
  int sum = 0;
  for (int i = 0; i < count; ++i)
    sum += *(char *)memset(array + i * size, below(60) * 2, size);
  qsort(array, count, size, by_first_byte);
  for (int i = 0; i < count; ++i) {
    const char *element = array + i * size, absent = *element + 1;
    const char *found = bsearch(element, array, count, size, by_first_byte);
    EXPECT(element[size - 1] == *element && (!i || element[-size] <= *element));
    EXPECT(found && *found == *element && !bsearch(&absent, array, count, size, by_first_byte));
    sum -= *element;
  }
  EXPECT(!sum);
}

// McIlroy's adversary decides the values as late as it can, so that every pivot is among the smallest.
enum { COUNT = 1024, UNDECIDED = COUNT };
static int values[COUNT], decided, candidate;
static long comparisons;

static int adversary(const void *a, const void *b) {
  const int x = *(const int *)a, y = *(const int *)b;
  ++comparisons;
  if (values[x] == UNDECIDED && values[y] == UNDECIDED)
    values[x == candidate ? x : y] = decided++;
  if (values[x] == UNDECIDED || values[y] == UNDECIDED)
    candidate = values[x] == UNDECIDED ? x : y;
  return values[x] - values[y];
}

int main(void) {
  static const char counts[] = {0, 1, 2, 3, 7, 12, 13, 14, 31, 100};
  for (int i = 0; i < (int)sizeof counts; ++i)
    for (int size = 1; size <= 6; ++size)
      sort_and_search(counts[i], size);

  static int order[COUNT];
  for (int i = 0; i < COUNT; ++i)
    order[i] = i, values[i] = UNDECIDED;
  qsort(order, COUNT, sizeof *order, adversary);
  EXPECT(comparisons < 5L * COUNT * 10);
  for (int i = 1; i < COUNT; ++i)
    EXPECT(values[order[i - 1]] <= values[order[i]]);
  return failures;
}
