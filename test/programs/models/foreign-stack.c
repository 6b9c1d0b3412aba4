// A handler that is entered on another program's stack can use its locals, their addresses, globals and the library.
// RUN: %build %s %S/../Inputs/foreign-stack.asm && %run %exe | FileCheck %s
#include <alloc.h>
#include <dos.h>
#include <stdio.h>
#include <string.h>

int raiseOnStack(unsigned segment, unsigned top);

static int calls, table[4] = {1, 2, 3, 4};
static char text[32];

static void interrupt counts(void) { calls++; }

static void interrupt indexes(unsigned bp, unsigned di, unsigned si, unsigned ds, unsigned es, unsigned dx, unsigned cx,
                              unsigned bx, unsigned ax) {
  int squares[4], i;
  for (i = 0; i < 4; i++)
    squares[i] = table[i] * table[i];
  ax += squares[cx] + bp;
}

static void addTo(int far *total, int amount) { *total += amount; }

static void interrupt pointsFar(void) {
  void (*volatile add)(int far *, int) = addTo;
  struct SREGS segments;
  int total = 5;
  int far *volatile address = &total;
  add(address, 6);
  segread(&segments);
  calls = FP_SEG(address) == segments.ss ? total : -1;
}

static int depth(int n, const int *outer) {
  const int inner = *outer + n;
  return n ? depth(n - 1, &inner) : inner;
}

static void interrupt callsLibrary(void) {
  char digits[16];
  const int start = calls;
  sprintf(digits, "%d-%s", depth(4, &start), "x");
  strcpy(text, digits);
}

static void interrupt nests(void) {
  char mine[8];
  strcpy(mine, "+outer");
  setvect(0x61, callsLibrary);
  int86(0x61, &(union REGS){0}, &(union REGS){0});
  strcat(text, mine);
}

static int raiseWith(void(interrupt far *handler)()) {
  static char far *stack;
  if (!stack)
    stack = farmalloc(2048 + 32);
  setvect(0x60, handler);
  return raiseOnStack(FP_SEG(stack) + (FP_OFF(stack) >> 4) + 1, 2048);
}

int main(void) {
  int ax = raiseWith(counts);
  printf("%d %d\n", ax, calls);       // CHECK: 100 1
  printf("%d\n", raiseWith(indexes)); // CHECK-NEXT: 141
  ax = raiseWith(pointsFar);
  printf("%d %d\n", ax, calls); // CHECK-NEXT: 100 11
  ax = raiseWith(callsLibrary);
  printf("%d %s\n", ax, text); // CHECK-NEXT: 100 21-x
  ax = raiseWith(nests);
  printf("%d %s\n", ax, text); // CHECK-NEXT: 100 21-x+outer
  return 0;
}
