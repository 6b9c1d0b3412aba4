// Variadic, recursive and non-local calls work, as do floats, and as do the helpers that legal IR calls.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: not %opt --run %t.ir | FileCheck %s
// RUN: not %opt -O0 --legalize --run %t.ir | FileCheck %s
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
jmp_buf back;
long sum(int count, ...) {
  va_list rest;
  long total = 0;
  va_start(rest, count);
  while (count--)
    total += va_arg(rest, long);
  return total;
}
long long factorial(int n) { return n ? n * factorial(n - 1) : 1; }
double ratio(float a, long b) { return a > b ? 0 : a / (double)b; }
int main(void) {
  if (setjmp(back)) {
    // CHECK: 14285 2432902008176640000 0.375
    printf("%ld %lld %g\n", sum(2, 100000L, -1L) / 7, factorial(20), ratio(1.5f, 4));
    exit(3);
  }
  longjmp(back, 1);
}
