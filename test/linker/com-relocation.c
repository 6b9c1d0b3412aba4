// A .COM file with segment addresses adjusts them itself. One without, or an .EXE file, links nothing for that.
// RUN: %cc -mcmodel=tiny %s -o %t.com -Wl,-M | grep __relocating_start
// RUN: %run %t.com | FileCheck %s
// RUN: %cc -mcmodel=tiny %s -o %t.exe -Wl,-M | not grep -e _RELOCATIONS -e __relocating_start
// RUN: %run %t.exe | FileCheck %s
// RUN: %cc -mcmodel=tiny -Dfar= %s -o %t.com -Wl,-M | not grep -e _RELOCATIONS -e __relocating_start
// CHECK: b 7
#include <stdio.h>

static char buffer[] = "abc";
char far *pointer = buffer + 1;

static int far seven(void) { return 7; }
int(far *table[])(void) = {0, seven};

int main(int count) { printf("%c %d\n", *pointer, table[count]()); }
