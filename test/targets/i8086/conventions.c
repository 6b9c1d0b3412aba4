// Calls by each convention, with arguments of every size, and structs both small enough to push and too large.
// RUN: %build %s && %run %exe | FileCheck %s
#include <stdio.h>

struct odd { char c[5]; };
struct big { int v[20]; };

#define DEFINE(name, how)                                                                                              \
  __attribute__((noinline)) how name(char a, long b, struct odd c, int far *d, long long e, struct big f) {           \
    f.v[19] += c.c[4];                                                                                                 \
    return a + b + *d + (e >> 32) + f.v[19];                                                                           \
  }
DEFINE(standard, long)
DEFINE(reversed, long pascal)
DEFINE(registers, long __attribute__((regparmcall)))
DEFINE(private, static long)
DEFINE(distant, long far)

__attribute__((noinline)) static long long fold(int n, long long sum, int a, int b, int c, int d) {
  return n ? fold(n - 1, sum + a, b, c, d, a) * 3 : sum;
}

int main(void) {
  static volatile char one = 1;
  static long (far *volatile pointer)(char, long, struct odd, int far *, long long, struct big) = distant;
  int local = 300;
  struct odd odd = {{0, 0, 0, 0, 20}};
  struct big big = {.v[19] = 4000};
#define CALL(f) printf("%ld\n", f(one, 100000, odd, &local, 50000LL << 32, big))
  // CHECK-COUNT-6: 154321
  CALL(standard), CALL(reversed), CALL(registers), CALL(private), CALL(distant), CALL(pointer);
  // CHECK-NEXT: 4000 2673
  printf("%d %lld\n", big.v[19], fold(5, 0, one, 2, 3, 4));
}
