// main gets its arguments, split at blanks outside quotes, and the environment; its result is the exit status.
// LEVELS: -O1
// RUN: %build %s && { %run %exe one '"two  words"' '""' 'a\"b\c' || echo status $?; } | FileCheck %s
// CHECK: [C:\{{.+\.(EXE|COM)}}][one][two  words][][a"b\c]
// CHECK-NEXT: COMSPEC=C:\COMMAND.COM
// CHECK-NEXT: C:\ new 1
// CHECK-NEXT: second
// CHECK-NEXT: first
// CHECK-NEXT: status 5
#include <stdio.h>
#include <stdlib.h>

static void first(void) { puts("first"); }
static void second(void) { puts("second"); }

int main(int count, char **arguments, char **environment) {
  while (*arguments)
    printf("[%s]", *arguments++);
  printf("\n%s\n", *environment);
  putenv("ADDED=new");
  printf("%s %s %d\n", getenv("PATH"), getenv("ADDED"), !getenv("PAT"));
  atexit(first);
  atexit(second);
  return count;
}
