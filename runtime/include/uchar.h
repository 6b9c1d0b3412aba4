#ifndef __UCHAR_H
#define __UCHAR_H

#include <bits/wide.h>

typedef unsigned short char16_t;
typedef __UINT32_TYPE__ char32_t;

size_t mbrtoc16(char16_t *, const char *, size_t, mbstate_t *), c16rtomb(char *, char16_t, mbstate_t *);
size_t mbrtoc32(char32_t *, const char *, size_t, mbstate_t *), c32rtomb(char *, char32_t, mbstate_t *);

#ifdef __USE_C23
#define __STDC_VERSION_UCHAR_H__ 202311L
typedef unsigned char char8_t;
size_t mbrtoc8(char8_t *, const char *, size_t, mbstate_t *), c8rtomb(char *, char8_t, mbstate_t *);
#endif

#endif
