// Bytes in a data object can be called as code, and the stores that made them are kept.
// RUN: %build -w %s && %run %exe | FileCheck %s
// CHECK: 42 7 9 42
#include <stdio.h>

#define MOV_AX 0xB8
#define RET 0xC3
#define RETF 0xCB

typedef int(far *FarCode)(void);

static const unsigned char fixed[] = {MOV_AX, 42, 0, RETF};
static unsigned char patched[] = {MOV_AX, 0, 0, RETF};

int main(void) {
  unsigned char local[4] = {MOV_AX, 9, 0, RETF};
  int plain;
#ifdef __TINY__
  static unsigned char nearCode[] = {MOV_AX, 42, 0, RET};
  plain = ((int (*)(void))nearCode)();
#elif defined __FAR_CODE__
  plain = ((int (*)(void))fixed)();
#else // A near call cannot reach data.
  plain = ((FarCode)fixed)();
#endif
  patched[1] = 7;
  printf("%d %d %d %d\n", ((FarCode)fixed)(), ((FarCode)patched)(), ((FarCode)local)(), plain);
  return 0;
}
