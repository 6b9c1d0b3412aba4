// Branches, loops and jump tables work in a function of more than 32 KB.
// RUN: %cc --target=m68k-tos %level %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
// RUN: %cc --target=m68k-tos -mshort %level %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
// CHECK: 11 3600
#include <stdio.h>

volatile long a, b, count;

#define TEN(x) x x x x x x x x x x
#define FILLER TEN(TEN(a = b; b = a; a = b; b = a; a = b; b = a; ++count;)) // 6.6 KB

int main(void) {
  int total = 0;
  for (short round = 5; round >= 0; --round) {
    switch ((round + b) % 6) {
    case 0: FILLER total += 1;
    case 1: FILLER
    case 2: FILLER total += 2;
    case 3: FILLER break;
    case 4: FILLER total += 4; break;
    case 5: FILLER
    }
    count += 400;
  }
  printf("%d %ld\n", total, count);
}
