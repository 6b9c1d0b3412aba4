// The heap keeps data apart under random use, gives all of itself back, and answers NULL when it cannot serve.
// LEVELS: -O1
// RUN: %build -fno-builtin %s && %run %exe
#include "Inputs/expect.h"
#include "Inputs/random.h"

#include <errno.h>
#include <stdlib.h>

static void churn(void) {
  static unsigned char *blocks[64];
  static size_t sizes[64];
  for (int step = 0; step < 2000; ++step) {
    const int i = below(64);
    const size_t size = 1 + below(i < 3 ? 6000 : 100); // At most half of the smallest heap is in use.
    unsigned char *block = blocks[i];
    EXPECT(!block || (block[0] == i && !memcmp(block, block + 1, sizes[i] - 1)));
    if (step % 3) {
      block = realloc(block, size);
      EXPECT(!block || !blocks[i] || block[(size < sizes[i] ? size : sizes[i]) - 1] == i);
    } else {
      free(block);
      block = step % 2 ? aligned_alloc(16, size) : calloc(size, 1);
      EXPECT(!block || (step % 2 ? !((uintptr_t)block & 15) : !block[size - 1]));
    }
    if (!block) {
      printf("no room at step %d\n", step);
      exit(1);
    }
    blocks[i] = memset(block, i, sizes[i] = size);
  }
  for (int i = 0; i < 64; ++i)
    free(blocks[i]);
}

/// Takes all that there is in blocks of one size, and gives it back.
static long exhaust(size_t size) {
  void **list = NULL;
  long total = 0;
  for (void **block; (block = malloc(size)); list = block, total += size)
    *block = list;
  EXPECT(errno == ENOMEM);
  for (void **next; list; list = next) {
    next = *list;
    free(list);
  }
  return total;
}

int main(void) {
  const long before = exhaust(10000);
  churn();
  EXPECT(exhaust(300) >= before * 9 / 10 && exhaust(10000) >= before * 9 / 10 && before >= 30000);

  // One block can grow to most of a near heap, although two of that size do not fit.
  char *block = strcpy(malloc(5), "kept");
  for (size_t size = 1000; block && size <= 30000; size += 1000)
    block = realloc(block, size);
  EXPECT(block && !strcmp(block, "kept"));

  EXPECT(!calloc(SIZE_MAX / 2 + 2, 2) && !aligned_alloc(3, 3) && !aligned_alloc(64, SIZE_MAX - 70));
  if (sizeof(void *) == sizeof(size_t))
    EXPECT(!malloc(SIZE_MAX) && !malloc(SIZE_MAX - 100) && !realloc(block, SIZE_MAX - 2) && !strcmp(block, "kept"));
  return failures;
}
