#ifndef __STRING_H
#define __STRING_H

#include <bits/base.h>

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t), *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t);

size_t strlen(const char *);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t);
char *strcat(char *, const char *), *strncat(char *, const char *, size_t);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
int strcoll(const char *, const char *);
size_t strxfrm(char *, const char *, size_t);
char *strchr(const char *, int), *strrchr(const char *, int);
char *strpbrk(const char *, const char *), *strstr(const char *, const char *);
size_t strspn(const char *, const char *), strcspn(const char *, const char *);
char *strtok(char *, const char *), *strerror(int);

#if defined __USE_C23 || defined __USE_EXTENSIONS
void *memccpy(void *, const void *, int, size_t);
char *strdup(const char *), *strndup(const char *, size_t);
#endif

#ifdef __USE_C23
#include <bits/generic.h>
#define __STDC_VERSION_STRING_H__ 202311L
void *memset_explicit(void *, int, size_t);
#define memchr(s, c, n) __KEEP_CONST(void, s, memchr(s, c, n))
#define strchr(s, c) __KEEP_CONST(char, s, strchr(s, c))
#define strrchr(s, c) __KEEP_CONST(char, s, strrchr(s, c))
#define strpbrk(s, set) __KEEP_CONST(char, s, strpbrk(s, set))
#define strstr(s, part) __KEEP_CONST(char, s, strstr(s, part))
#endif

#ifdef __USE_EXTENSIONS
void *mempcpy(void *, const void *, size_t);
size_t strnlen(const char *, size_t);
char *stpcpy(char *, const char *), *strtok_r(char *, const char *, char **);
int strcasecmp(const char *, const char *), strncasecmp(const char *, const char *, size_t);
int stricmp(const char *, const char *), strnicmp(const char *, const char *, size_t);
char *strupr(char *), *strlwr(char *);
#ifdef __i8086__
void __far *_fmemcpy(void __far *, const void __far *, size_t);
void __far *_fmemmove(void __far *, const void __far *, size_t);
void __far *_fmemset(void __far *, int, size_t);
void __far *_fmemchr(const void __far *, int, size_t);
int _fmemcmp(const void __far *, const void __far *, size_t);
size_t _fstrlen(const char __far *);
char __far *_fstrcpy(char __far *, const char __far *), __far *_fstrcat(char __far *, const char __far *);
char __far *_fstrchr(const char __far *, int), __far *_fstrrchr(const char __far *, int);
char __far *_fstrstr(const char __far *, const char __far *);
int _fstrcmp(const char __far *, const char __far *), _fstrncmp(const char __far *, const char __far *, size_t);
#endif
#endif

#endif
