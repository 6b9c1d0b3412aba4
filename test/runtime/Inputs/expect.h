// For programs that check themselves: each failure prints its line, and main returns `failures`.
#include <stdio.h>
#include <string.h>

static int failures;

static void expect(int holds, int line) {
  if (!holds) {
    printf("line %d failed\n", line);
    failures = 1;
  }
}

#define EXPECT(...) expect(!!(__VA_ARGS__), __LINE__)
#define SAME(a, b) EXPECT(!strcmp(a, b))
