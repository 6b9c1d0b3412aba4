#ifndef __STDDEF_H
#define __STDDEF_H

#include <bits/base.h>
#include <bits/wchar_t.h>

typedef __PTRDIFF_TYPE__ ptrdiff_t;

#define offsetof(type, member) __builtin_offsetof(type, member)

#ifdef __USE_C11
typedef long double max_align_t;
#endif

#ifdef __USE_C23
#define __STDC_VERSION_STDDEF_H__ 202311L
typedef typeof(nullptr) nullptr_t;
#define unreachable() __builtin_unreachable()
#endif

#endif
