/* The 8086 from C: segments, software interrupts and ports. */
#ifndef __I86_H
#define __I86_H

#include <bits/base.h>

#ifndef MK_FP
#define MK_FP(segment, offset) ((void __far *)((unsigned long)(unsigned)(segment) << 16 | (unsigned)(offset)))
#endif
#ifndef FP_SEG
#define FP_SEG(pointer) ((unsigned)((unsigned long)(const volatile void __far *)(pointer) >> 16))
#endif
#ifndef FP_OFF
#define FP_OFF(pointer) ((unsigned)(unsigned long)(const volatile void __far *)(pointer))
#endif

struct WORDREGS {
  unsigned ax, bx, cx, dx, si, di, cflag, flags;
};
struct BYTEREGS {
  unsigned char al, ah, bl, bh, cl, ch, dl, dh;
};
union REGS {
  struct WORDREGS x, w;
  struct BYTEREGS h;
};
struct SREGS {
  unsigned es, cs, ss, ds;
};

/* Each returns AX. */
int int86(int, const union REGS *, union REGS *);
int int86x(int, const union REGS *, union REGS *, struct SREGS *);
void segread(struct SREGS *);

unsigned char inportb(unsigned);
unsigned inport(unsigned), inp(unsigned), inpw(unsigned);
void outportb(unsigned, unsigned char), outport(unsigned, unsigned);
unsigned outp(unsigned, unsigned), outpw(unsigned, unsigned);
void enable(void), disable(void), _enable(void), _disable(void);

void movedata(unsigned, unsigned, unsigned, unsigned, size_t);
#define peek(segment, offset) (*(volatile int __far *)MK_FP(segment, offset))
#define peekb(segment, offset) (*(volatile char __far *)MK_FP(segment, offset))
#define poke(segment, offset, value) ((void)(peek(segment, offset) = (int)(value)))
#define pokeb(segment, offset, value) ((void)(peekb(segment, offset) = (char)(value)))

#endif
