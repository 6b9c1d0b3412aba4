#ifndef __SETJMP_H
#define __SETJMP_H

#include <bits/base.h>

#ifdef __USE_C23
#define __STDC_VERSION_SETJMP_H__ 202311L
#endif

#ifdef __m68k__
typedef long jmp_buf[13];
#else
typedef int jmp_buf[8];
#endif

__attribute__((__returns_twice__)) int setjmp(jmp_buf);
__NORETURN void longjmp(jmp_buf, int);
#define setjmp setjmp

#endif
