// A far pointer that only ever leads to static data becomes near, across calls too.
// RUN: %cc -mcmodel=large -emit-ir %s -o %t.ir
// RUN: %opt -mcmodel=large -O2 %t.ir | FileCheck %s
// RUN: %opt -mcmodel=large -O2 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

static char text[] = "near and far";

// CHECK-LABEL: @_skip(near
// CHECK-SAME: -> near
KEEP static char *skip(char *p, char stop) { return *p == stop ? p + 1 : skip(p + 1, stop); }

// The stack has another segment.
// CHECK-LABEL: @_first(far
KEEP static int first(const char *p) { return *p; }

// RESULT: and far, r, sn
int main(void) {
  char local[] = "stack";
  return !printf("%s, %s, %c%c\n", skip(text, ' '), skip(text + 9, 'a'), first(local), first(text));
}
