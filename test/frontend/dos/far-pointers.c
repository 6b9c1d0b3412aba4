// Far pointers convert to and from integers and near pointers, and keep null null.
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

#define MK_FP(segment, offset) ((void far *)((unsigned long)(segment) << 16 | (unsigned)(offset)))
char far *screen = MK_FP(0xB800, 2), far *row = (char far *)0xB8000000L + 160;
static char near text[] = "near";

int main(void) {
  char near *volatile nothing = 0, near *volatile something = text;
  char local[] = "local";
  char far *pointer = nothing;
  CHECK(pointer == 0 && !pointer && (long)pointer == 0);
  pointer = something;
  CHECK(pointer == text && pointer[1] == 'e' && (char near *)pointer == something);
  pointer = local + 1;
  CHECK(*pointer == 'o');
  CHECK((unsigned long)screen == 0xB8000002 && (unsigned)row == 160 && row - screen == 158);
  CHECK((unsigned long)(screen - 3) == 0xB800FFFF);
  return failures;
}
