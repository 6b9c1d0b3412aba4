/* What most headers share. Every header is written in C89, so that it serves every -std. */
#ifndef __BITS_BASE_H
#define __BITS_BASE_H

/* The strict standards see only their own names. */
#ifndef __STRICT_ANSI__
#define __USE_EXTENSIONS
#endif
#if defined __USE_EXTENSIONS || __STDC_VERSION__ >= 199901L
#define __USE_C99
#endif
#if defined __USE_EXTENSIONS || __STDC_VERSION__ >= 201112L
#define __USE_C11
#endif
#if __STDC_VERSION__ >= 202311L
#define __USE_C23
#endif

#define __NORETURN __attribute__((__noreturn__))
#define __PRINTS(format, first) __attribute__((__format__(__printf__, format, first)))
#define __SCANS(format, first) __attribute__((__format__(__scanf__, format, first)))

/* A definition that is only for inlining: the library has the function too, and a program may define its own. */
#if defined __OPTIMIZE__ && !defined __OPTIMIZE_SIZE__
#define __INLINE extern __inline __attribute__((__gnu_inline__))
#endif

/* The library keeps its data in DGROUP, even in the huge model. */
#ifdef __HUGE__
#define __NEAR __near
#else
#define __NEAR
#endif

typedef __SIZE_TYPE__ size_t;

#ifndef NULL
#define NULL ((void *)0)
#endif

#endif
