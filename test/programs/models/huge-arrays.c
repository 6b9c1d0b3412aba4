// Static huge arrays span segments, with their initial values and with elements that straddle a boundary.
// MODELS: small medium compact large huge
// RUN: %build %s && %run %exe | FileCheck %s
// RUN: %cc -mcmodel=%model %level -S %s -o %t.asm && mv %exe %t.direct && %build %t.asm && cmp %exe %t.direct
#include <stdio.h>

struct Odd {
  char tag;
  long value;
  int pair[2];
};

static long huge numbers[20000] = {1, [16383] = 2, [16384] = 3, [19999] = 4};
static struct Odd huge odds[8000];
static char huge grid[300][300];
static long huge *last = &numbers[19999];
static struct Odd huge *volatile straddling = &odds[7281];

int main(void) {
  volatile unsigned index = 16384;
  unsigned i;
  long sum = 0;
  printf("%ld %ld %ld %ld\n", numbers[0], numbers[index - 1], numbers[index], numbers[19999]); // CHECK: 1 2 3 4
  printf("%ld %ld\n", *last, (long)(last - numbers));                                          // CHECK-NEXT: 4 19999
  printf("%lu %lu\n", (unsigned long)sizeof numbers, (unsigned long)sizeof odds);              // CHECK-NEXT: 80000 72000

  for (i = 7270; i < 7300; i++) {
    odds[i].value = i * 100000L;
    odds[i].pair[1] = i;
  }
  for (i = 7270; i < 7300; i++)
    sum += odds[i].value / 100000 + odds[i].pair[1] + odds[i].tag + odds[i].pair[0];
  printf("%ld %d\n", sum, straddling->pair[1]); // CHECK-NEXT: 437070 7281

  for (i = 0; i < 300; i++)
    grid[i][299 - i] = 1;
  for (sum = 0, i = 0; i < 300; i++)
    sum += grid[218][i] * i + grid[299][i];
  printf("%ld\n", sum); // CHECK-NEXT: 82
  return 0;
}
