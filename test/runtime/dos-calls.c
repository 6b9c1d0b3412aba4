// <dos.h> reaches DOS with every register, and takes far pointers apart.
// LEVELS: -O1
// RUN: %build %s && %run %exe | FileCheck %s
// CHECK: through DOS
#include "Inputs/expect.h"

#include <dos.h>
#include <errno.h>

static unsigned char far *const screen = MK_FP(0xB800, 0x10);

int main(void) {
  EXPECT(FP_SEG(screen) == 0xB800 && FP_OFF(screen) == 0x10 && peek(0x40, 0x13) == 640);
  union REGS in, out;
  struct SREGS segments;
  in.h.ah = 0x62, in.x.si = 12, in.w.di = 34;
  intdos(&in, &out);
  EXPECT(out.x.bx == _psp && out.x.si == 12 && out.x.di == 34 && _osmajor == 5);
  EXPECT(int86(0x12, &in, &out) == 640 && !out.x.cflag);
  in.h.ah = 0x3E, in.x.bx = 19;
  EXPECT(intdos(&in, &out) == 6 && out.x.cflag && out.x.flags & 1 && errno == EBADF && _doserrno == 6);

  char text[] = "through DOS\r\n$";
  segread(&segments);
  segments.ds = FP_SEG(text), in.x.dx = FP_OFF(text), in.h.ah = 9;
  intdosx(&in, &out, &segments);

  setvect(0x60, (void(interrupt far *)())MK_FP(0x1234, 0x5678));
  in.x.ax = 0x3560;
  int86x(0x21, &in, &out, &segments);
  EXPECT(segments.es == 0x1234 && out.x.bx == 0x5678 && FP_OFF(getvect(0x60)) == 0x5678);
  outportb(0x300, 1);
  EXPECT(inportb(0x300) == 0xFF && inpw(0x300) == 0xFFFF);
  return failures;
}
