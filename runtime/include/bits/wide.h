/* The types that <wchar.h>, <wctype.h> and <uchar.h> share. */
#ifndef __BITS_WIDE_H
#define __BITS_WIDE_H

#include <bits/base.h>

typedef unsigned wint_t;
#define WEOF (~0u)

/* The part of a UTF-8 sequence that mbrtoc8 still owes, or that c8rtomb has been given. */
typedef struct {
  unsigned char __pending;
} mbstate_t;

#endif
