// What -S prints assembles to the same program, even with names that the assembler reserves and any bytes in strings.
// LEVELS: -O0 -O2
// RUN: %build -fno-whole-program %s && %run %exe | FileCheck %s && cp %exe %t.direct
// RUN: %cc -mcmodel=%model %level -g -S %s -o %t.asm && %as %t.asm -o %t.obj
// RUN: %cc -mcmodel=%model -fno-whole-program %t.obj -o %exe && cmp %exe %t.direct
// CHECK: 1 2 3 4 11 7 12 1009
#include <stdio.h>

int DATA = 1, TEXT = 2, BSS;
int value = 3, Value = 4;
int named __asm__("ax") = 7;
const char awkward[] = "a\"b';c\\\n\0\x1a\xff`";
int unused(void) { return 99; }
int pascal add(int a, int b) { return a + b; }
int pascal dgroup(int offset) { return offset + 9; }
int (pascal *volatile pointer)(int) = dgroup;

int main(void) {
  printf("%d %d %d %d %d %d %d %d\n", DATA + BSS, TEXT, value, Value, add(5, 6), named, (int)sizeof awkward - 1,
         pointer(1000) + awkward[8]);
}
