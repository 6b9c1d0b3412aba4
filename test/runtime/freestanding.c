// Without a system, a program still has the helpers, strings and sprintf, but nothing that would call DOS or TOS.
// RUN: %cc --target=i8086-none %s -o %t.bin && %cc --target=m68k-none %s -o %t.bin
// RUN: not %cc --target=i8086-none -DHOSTED %s -o %t.bin 2>&1 | FileCheck %s
// RUN: not %cc --target=m68k-none -DHOSTED %s -o %t.bin 2>&1 | FileCheck %s
// CHECK: undefined symbol '_puts'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char text[40];
volatile long long divisor;

void _start(void) {
  sprintf(text, "%f %lld", atof(strchr(text, '1')) * 2, atoll(text) / divisor);
#ifdef HOSTED
  puts(text);
#endif
}
