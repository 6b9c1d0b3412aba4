// Frames, offsets, counts and copies work past 16 bits.
// RUN: %cc --target=m68k-tos %level -mstack-size=256K %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
// RUN: %cc --target=m68k-tos -mshort %level -mstack-size=256K %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
#include <stdio.h>

#define APART __attribute__((noinline))

struct record {
  long first;
  char middle[70001];
  short last;
};
static struct record shared;
static volatile long many = 70000;

APART static void fill(char *bytes, long count, int value) {
  while (count--)
    *bytes++ = value;
}

APART static long frame(long before, long after) {
  char low[40000], high[40000];
  volatile long spilled = before;
  fill(low, sizeof low, 1);
  fill(high, sizeof high, 2);
  low[39999] = high[39998];
  long sum = 0;
  for (long i = 0; i < 40000; ++i)
    sum += low[i] + high[i];
  return sum + spilled + after;
}

APART static long byValue(int before, struct record copy, int after) {
  copy.middle[70000] += before;
  return copy.first + copy.middle[70000] + copy.last + after;
}

APART static long dynamic(long count, long extra) {
  char bytes[count + 1];
  short aligned = 7;
  fill(bytes, count + 1, 3);
  fill((char *)&aligned, 1, 0);
  return bytes[0] + bytes[count] + aligned + frame(extra, 0);
}

APART static int member(struct record *record, long index) { return record[index].last + record->middle[many]; }

// A private function must not ask for its arguments in the registers that a large frame keeps for itself.
APART static long crowded(char *a, char *b, char *c, long count) {
  long sum = 0;
  for (char *d = a + 1, *e = b + 2, *f = c + 3; count--; fill(d++, 1, 1))
    sum += *a++ + *b++ + *c++ + *e++ + *f++;
  return sum;
}

APART static long caller(void) {
  char bytes[40000];
  fill(bytes, sizeof bytes, 1);
  return crowded(bytes, bytes + many / 7, bytes + many / 2, many / 1000);
}

int main(void) {
  // CHECK: 120031
  printf("%ld\n", frame(10, 20));
  shared.first = 100;
  shared.last = 20;
  fill(shared.middle, many + 1, 5);
  // CHECK-NEXT: 128 5 25
  printf("%ld %d %d\n", byValue(1, shared, 2), shared.middle[70000], member(&shared, 0));
  // CHECK-NEXT: 120018
  printf("%ld\n", dynamic(many, 4));
  // CHECK-NEXT: 350
  printf("%ld\n", caller());
}
