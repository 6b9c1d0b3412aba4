// The narrow string functions over again, for wchar_t.
#define WIDE
#include "internal/library.h"

#define memchr wmemchr
#define memcmp wmemcmp
#define memcpy wmemcpy
#define memmove wmemmove
#define memset wmemset
#define strcat wcscat
#define strchr wcschr
#define strcmp wcscmp
#define strcoll wcscoll
#define strcpy wcscpy
#define strcspn wcscspn
#define strlen wcslen
#define strncat wcsncat
#define strncmp wcsncmp
#define strncpy wcsncpy
#define strpbrk wcspbrk
#define strrchr wcsrchr
#define strspn wcsspn
#define strstr wcsstr
#define strtok_r wcstok
#define strxfrm wcsxfrm

#include "string/derived.c"
#include "string/memory.c"
#include "string/strings.c"
