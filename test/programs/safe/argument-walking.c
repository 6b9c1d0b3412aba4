// A function can walk its arguments from the address of a parameter, as programs did before <stdarg.h>.
// RUN: %build -w %s && %run %exe | FileCheck %s
#include <stdio.h>

static int sum(count) {
  int *next = &count, total = 0;
  while (count--)
    total += *++next;
  return total;
}

static int third(int a, int b, int c) { return (&a)[2]; }

static void show(char **words) {
  while (*words)
    printf("%s.", *words++);
}

static void say(words) char *words;
{ show(&words); }

int main(void) {
  printf("%d %d %d\n", sum(3, 10, 20, 30), sum(0), third(1, 2, 3)); // CHECK: 60 0 3
  say("one", "two", (char *)0);                                     // CHECK-NEXT: one.two.
  return 0;
}
