// A program's own definition of a library function wins, and a name outside the standard does not disturb stdio.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: mkdir -p %t.d && cd %t.d && %build -fno-builtin %s && %run %exe | FileCheck %s
// CHECK: 99 1 42
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *strrchr(const char *s, int c) { return (char *)s + 99; }
int atoi(const char *s) { return 42; }
int open(void) { abort(); }
int write(void) { abort(); }

int main(void) {
  static char text[100] = "1";
  fputs("x", fopen("a", "w"));
  printf("%d %ld %d\n", (int)(strrchr(text, 'x') - strchr(text, '1')), atol(text), atoi(text));
}
