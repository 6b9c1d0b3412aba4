// A function that is called with the wrong types gets the words that its caller pushed.
// RUN: %build -w %s && %run %exe | FileCheck %s
#include <stdio.h>

static long join();
static int difference();
static int first();

static int twice(int x) { return 2 * x; }

int main(void) {
  printf("%lx\n", join(0x5678, 0x1234));                    // CHECK: 12345678
  printf("%d\n", difference(0x00030010L));                  // CHECK-NEXT: 13
  printf("%d %d\n", first(7, 8, 9), first(4));              // CHECK-NEXT: 7 4
  printf("%d\n", ((int (*)(long, int))twice)(0x70015L, 1)); // CHECK-NEXT: 42
  printf("%d\n", ((int (*)())join)(5L));                    // CHECK-NEXT: 5
  return 0;
}

static long join(whole) long whole;
{ return whole; }

static int difference(low, high) { return low - high; }

static int first(a, b) { return a; }
