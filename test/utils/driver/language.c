// The -f options change what a program means.
// RUN: %cc %s -o %t.exe && %run %t.exe | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: char -1, enum 2, struct 3, hosted 1
// RUN: %cc %s -o %t.exe -funsigned-char -fshort-enums -fpack-struct=2 -ffreestanding -g -pipe -fno-whole-program \
// RUN:   -fomit-frame-pointer && %run %t.exe | FileCheck %s --check-prefix=CHANGED
// CHANGED: char 255, enum 1, struct 4, hosted 0
#include <stdio.h>

enum Small { One = 1 };
struct Pair {
  char c;
  int i;
};

int main(void) {
  printf("char %d, enum %u, struct %u, hosted %d\n", (char)255, sizeof(enum Small), sizeof(struct Pair), __STDC_HOSTED__);
  return 0;
}
