// gcc's macros for the types and their limits agree with the compiler and the library's headers.
// RUN: %cc -fsyntax-only -mcmodel=%model %s
#include <float.h>
#include <stddef.h>
#include <stdint.h>

#define IS(type, value) _Static_assert(_Generic(value, type: 1, default: 0), #type);
IS(__SIZE_TYPE__, sizeof 0)
IS(__PTRDIFF_TYPE__, (char *)0 - (char *)0)
IS(__WCHAR_TYPE__, L'a')
IS(__CHAR16_TYPE__, u'a')
IS(__CHAR32_TYPE__, U'a')
IS(__INT32_TYPE__, (int32_t)0)
IS(__UINT32_TYPE__, __UINT32_MAX__)
IS(__UINT_LEAST8_TYPE__, (uint_least8_t)0)

_Static_assert(sizeof(__INTPTR_TYPE__) == sizeof(void *) && __SIZEOF_POINTER__ == sizeof(void *), "pointers");
_Static_assert(__FLT_MAX__ == 3.40282347e38F && __FLT_MIN__ == FLT_MIN && __FLT_EPSILON__ == FLT_EPSILON, "float");
_Static_assert(__DBL_MAX__ == DBL_MAX && __DBL_DENORM_MIN__ == 4.9406564584124654e-324, "double");
_Static_assert(__FLT_DIG__ == 6 && __DBL_DIG__ == 15 && __DBL_MIN_EXP__ == -1021, "digits");
