// What every source of the library starts from.
#pragma once

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// Here these are plain functions, not C23's generic macros.
#undef bsearch
#undef memchr
#undef strchr
#undef strpbrk
#undef strrchr
#undef strstr
#undef wcschr
#undef wcspbrk
#undef wcsrchr
#undef wcsstr
#undef wmemchr

// Arguments travel in registers: for the compiler's helpers, and for whatever only the library calls.
#define REGISTERS __attribute__((regparmcall))
// Null, unless the program has another reason to link the definition.
#define OPTIONAL __attribute__((weak))
// Keeps a rare or bulky path out of a hot one.
#define OUT_OF_LINE __attribute__((noinline))
// The library is built for size, so a hot path must ask.
#define IN_LINE __attribute__((always_inline))

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Sources that serve both kinds of string are included a second time, with WIDE defined.
#ifdef WIDE
typedef wchar_t Char, UnsignedChar, CharArgument;
#else
typedef char Char;
typedef unsigned char UnsignedChar;
typedef int CharArgument;
#endif

IN_LINE static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static inline int fail(int error) {
  errno = error;
  return -1;
}

// These take any character code, wide ones and EOF included.
IN_LINE static inline bool is_space(unsigned c) { return c == ' ' || c - '\t' <= '\r' - '\t'; }
IN_LINE static inline bool is_digit(unsigned c) { return c - '0' < 10; }
/// Turns a letter to lower case, and nothing else into a letter.
IN_LINE static inline unsigned folded(unsigned c) { return c | ('a' - 'A'); }

/// The value of a digit in any base; 36 for what is none.
IN_LINE static inline unsigned digit_value(unsigned c) {
  if (is_digit(c))
    return c - '0';
  c = folded(c) - 'a';
  return c < 26 ? c + 10 : 36;
}

/// memcpy, with less cost for the call.
REGISTERS void __copy(void *to, const void *from, size_t size);

/// Copies at most `size` bytes, stopping at a code up to Ctrl-Z's. Returns how many it copied.
REGISTERS size_t __copy_plain(size_t size, void *to, const void *from);

/// Writes `value` backwards from `end`, with `ten` for the digit after 9, and returns its start. Zero has no digits.
char *__digits(char *end, uint64_t value, unsigned base, char ten);

/// What `exit` does first, and then. Each is set once there is such work, so that other programs link none of it.
extern void (*__NEAR __call_exit_handlers)(void);
extern int(REGISTERS *__NEAR __flush_streams)(void);
