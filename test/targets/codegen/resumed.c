// Values that do not change between setjmp and longjmp are still there after it, however many there are.
// MODELS: small large
// RUN: %build %s && %run %exe | FileCheck %s
// CHECK: 2 4 6 8 10
// CHECK: 1 2 3 4 5
#include <setjmp.h>
#include <stdio.h>

static jmp_buf back;

__attribute__((noinline)) void twice(int a, int b, int c, int d, int e) {
  if (setjmp(back)) {
    printf("%d %d %d %d %d\n", a, b, c, d, e);
    return;
  }
  printf("%d %d %d %d %d\n", a + 1, b + 2, c + 3, d + 4, e + 5);
  longjmp(back, 1);
}

int main(void) { twice(1, 2, 3, 4, 5); }
