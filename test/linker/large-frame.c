// The stack grows to hold the largest frame, and a size that cannot hold it is refused.
// MODELS: tiny small large
// LEVELS: -O0
// RUN: %build %s && %run %exe | FileCheck %s
// RUN: %cc -mcmodel=%model -c %s -o %t.obj && %ld %t.obj --no-gc-sections -o %exe && %run %exe | FileCheck %s
// RUN: not %build -mstack-size=8K %s 2>&1 | FileCheck %s --check-prefix=SMALL
// CHECK: intact 30000
// SMALL: error: a function in '{{.*}}large-frame.c' needs 30{{[0-9]+}} bytes of stack, but the stack has 8192
// SMALL: note: use -mstack-size=32{{[0-9]+}} or more
#include <stdio.h>
#include <string.h>

char word[] = "intact";

int main(void) {
  char buffer[30001];
  memset(buffer, 'x', 30000);
  buffer[30000] = 0;
  printf("%s %u\n", word, (unsigned)strlen(buffer));
}
