#ifndef __STDLIB_H
#define __STDLIB_H

#include <bits/base.h>
#include <bits/wchar_t.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 32767
#define MB_CUR_MAX ((size_t)1)

typedef struct {
  int quot, rem;
} div_t;
typedef struct {
  long quot, rem;
} ldiv_t;

double atof(const char *), strtod(const char *, char **);
int atoi(const char *);
long atol(const char *), strtol(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);

int rand(void);
void srand(unsigned);

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t);
void free(void *);

__NORETURN void abort(void);
__NORETURN void exit(int);
int atexit(void (*)(void));
char *getenv(const char *);
int system(const char *);

void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));

int abs(int);
long labs(long);
div_t div(int, int);
ldiv_t ldiv(long, long);

int mblen(const char *, size_t), mbtowc(wchar_t *, const char *, size_t), wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *, const char *, size_t), wcstombs(char *, const wchar_t *, size_t);

#ifdef __USE_C99
typedef struct {
  long long quot, rem;
} lldiv_t;
float strtof(const char *, char **);
long double strtold(const char *, char **);
long long atoll(const char *), strtoll(const char *, char **, int), llabs(long long);
unsigned long long strtoull(const char *, char **, int);
lldiv_t lldiv(long long, long long);
__NORETURN void _Exit(int);
#endif

#ifdef __USE_C11
void *aligned_alloc(size_t, size_t);
int at_quick_exit(void (*)(void));
__NORETURN void quick_exit(int);
#endif

#ifdef __USE_C23
#include <bits/generic.h>
#define __STDC_VERSION_STDLIB_H__ 202311L
typedef char once_flag;
#define ONCE_FLAG_INIT 0
void call_once(once_flag *, void (*)(void));
int strfromf(char *, size_t, const char *, float), strfromd(char *, size_t, const char *, double);
int strfroml(char *, size_t, const char *, long double);
void free_sized(void *, size_t), free_aligned_sized(void *, size_t, size_t);
size_t memalignment(const void *);
#define bsearch(key, base, count, size, compare) __KEEP_CONST(void, base, bsearch(key, base, count, size, compare))
#endif

#ifdef __USE_EXTENSIONS
#define alloca(size) __builtin_alloca(size)
extern char **environ;
int putenv(char *);
__NORETURN void _exit(int);
#ifdef __MSDOS__
char *itoa(int, char *, int), *ltoa(long, char *, int), *ultoa(unsigned long, char *, int);
#endif
#endif

#endif
