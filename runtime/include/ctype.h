#ifndef __CTYPE_H
#define __CTYPE_H

#include <bits/base.h>

int isalnum(int), isalpha(int), iscntrl(int), isdigit(int), isgraph(int), islower(int), isprint(int);
int ispunct(int), isspace(int), isupper(int), isxdigit(int), tolower(int), toupper(int);
#ifdef __USE_C99
int isblank(int);
#endif

#define __CTYPE_UPPER 0x01
#define __CTYPE_LOWER 0x02
#define __CTYPE_DIGIT 0x04
#define __CTYPE_PUNCT 0x08
#define __CTYPE_SPACE 0x10
#define __CTYPE_CNTRL 0x20
#define __CTYPE_XDIGIT 0x40
#define __CTYPE_PRINT 0x80

/* EOF and negative chars fall in the upper half, which is empty. */
extern const unsigned char __NEAR __ctype[256];
#define __CTYPE_IS(c, classes) (__ctype[(unsigned char)(c)] & (classes))

#define isalnum(c) __CTYPE_IS(c, __CTYPE_UPPER | __CTYPE_LOWER | __CTYPE_DIGIT)
#define isalpha(c) __CTYPE_IS(c, __CTYPE_UPPER | __CTYPE_LOWER)
#define iscntrl(c) __CTYPE_IS(c, __CTYPE_CNTRL)
#define isdigit(c) __CTYPE_IS(c, __CTYPE_DIGIT)
#define isgraph(c) __CTYPE_IS(c, __CTYPE_UPPER | __CTYPE_LOWER | __CTYPE_DIGIT | __CTYPE_PUNCT)
#define islower(c) __CTYPE_IS(c, __CTYPE_LOWER)
#define isprint(c) __CTYPE_IS(c, __CTYPE_PRINT)
#define ispunct(c) __CTYPE_IS(c, __CTYPE_PUNCT)
#define isspace(c) __CTYPE_IS(c, __CTYPE_SPACE)
#define isupper(c) __CTYPE_IS(c, __CTYPE_UPPER)
#define isxdigit(c) __CTYPE_IS(c, __CTYPE_XDIGIT)

#ifdef __INLINE
__INLINE int tolower(int __c) { return (unsigned)__c - 'A' < 26 ? __c + ('a' - 'A') : __c; }
__INLINE int toupper(int __c) { return (unsigned)__c - 'a' < 26 ? __c - ('a' - 'A') : __c; }
#endif

#ifdef __USE_EXTENSIONS
#define isascii(c) ((unsigned)(c) < 128)
#define toascii(c) ((c) & 127)
#define _tolower(c) ((c) + ('a' - 'A'))
#define _toupper(c) ((c) - ('a' - 'A'))
#endif

#endif
