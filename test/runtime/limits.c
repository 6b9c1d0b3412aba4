// Each limit has the value and the promoted type of what it limits.
// LEVELS: -O0
// RUN: %build -std=c23 -Werror -fsyntax-only %s
// RUN: %cc --target=m68k-tos -std=c23 -Werror -fsyntax-only %s
// RUN: %cc --target=m68k-tos -mshort -std=c23 -Werror -fsyntax-only %s
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <wchar.h>

#define HAS_TYPE(Type, limit) _Generic(limit, typeof(+(Type)0): 1, default: 0)
#define UNSIGNED(Type, name) static_assert(HAS_TYPE(Type, name##_MAX) && name##_MAX == (Type)-1)
#define SIGNED(Type, name)                                                                                             \
  static_assert(HAS_TYPE(Type, name##_MAX) && HAS_TYPE(Type, name##_MIN) && name##_MIN == -name##_MAX - 1 &&           \
                name##_MAX == (1ULL << (sizeof(Type) * CHAR_BIT - 1)) - 1 && name##_WIDTH == sizeof(Type) * CHAR_BIT)
#define BOTH(type, name) SIGNED(type, name); UNSIGNED(u##type, U##name)

BOTH(int8_t, INT8);
BOTH(int16_t, INT16);
BOTH(int32_t, INT32);
BOTH(int_fast16_t, INT_FAST16);
BOTH(intmax_t, INTMAX);
BOTH(intptr_t, INTPTR);
SIGNED(short, SHRT);
SIGNED(int, INT);
SIGNED(long, LONG);
SIGNED(ptrdiff_t, PTRDIFF);
UNSIGNED(unsigned short, USHRT);
UNSIGNED(unsigned, UINT);
UNSIGNED(unsigned long, ULONG);
UNSIGNED(size_t, SIZE);
UNSIGNED(wchar_t, WCHAR);
UNSIGNED(wint_t, WINT);
static_assert(sizeof(intptr_t) == sizeof(void *));
