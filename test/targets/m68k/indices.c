// An index is cut to 16 bits only where the access shows that it fits.
// RUN: %cc --target=m68k-tos %level %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
// CHECK: 1 2 3 4 5
#include <stdio.h>

#define APART __attribute__((noinline))

char small[100] = {[7] = 1, [9] = 2, [99] = 4}, large[40000] = {[39999] = 3};
short words[16384] = {[16383] = 5};
volatile long seven = 7;

APART int plain(long i) { return small[i]; }
APART int biased(long year) { return small[year - 100000]; }
APART int distant(long i) { return large[i]; }
APART int cancelling(long i, long j) { return small[i + j]; }
APART int last(long i) { return words[i]; }

int main(void) {
  printf("%d %d %d %d %d\n", plain(seven), biased(100002 + seven), distant(39992 + seven),
         cancelling(70000 + seven, -69901 - seven), last(16376 + seven));
}
