#ifndef __DOS_H
#define __DOS_H

#include <i86.h>

extern unsigned __NEAR _psp;
extern unsigned char __NEAR _osmajor, __NEAR _osminor;
/* DOS's own code for the last call that failed. */
extern int __NEAR _doserrno;

int intdos(const union REGS *, union REGS *);
int intdosx(const union REGS *, union REGS *, struct SREGS *);
int bdos(int, unsigned, unsigned);

typedef void(__interrupt __far *__handler)();
__handler getvect(int), _dos_getvect(unsigned);
void setvect(int, __handler), _dos_setvect(unsigned, __handler);

#endif
