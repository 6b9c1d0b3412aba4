#ifndef __WCHAR_H
#define __WCHAR_H

#include <bits/wchar_t.h>
#include <bits/wide.h>

#define WCHAR_MIN 0
#define WCHAR_MAX __WCHAR_MAX__

struct __stream;
struct tm;

int wprintf(const wchar_t *, ...), vwprintf(const wchar_t *, __builtin_va_list);
int fwprintf(struct __stream *, const wchar_t *, ...), vfwprintf(struct __stream *, const wchar_t *, __builtin_va_list);
int swprintf(wchar_t *, size_t, const wchar_t *, ...), vswprintf(wchar_t *, size_t, const wchar_t *, __builtin_va_list);
int wscanf(const wchar_t *, ...), vwscanf(const wchar_t *, __builtin_va_list);
int fwscanf(struct __stream *, const wchar_t *, ...), vfwscanf(struct __stream *, const wchar_t *, __builtin_va_list);
int swscanf(const wchar_t *, const wchar_t *, ...), vswscanf(const wchar_t *, const wchar_t *, __builtin_va_list);

wint_t fgetwc(struct __stream *), getwc(struct __stream *), getwchar(void), ungetwc(wint_t, struct __stream *);
wint_t fputwc(wchar_t, struct __stream *), putwc(wchar_t, struct __stream *), putwchar(wchar_t);
wchar_t *fgetws(wchar_t *, int, struct __stream *);
int fputws(const wchar_t *, struct __stream *), fwide(struct __stream *, int);

float wcstof(const wchar_t *, wchar_t **);
double wcstod(const wchar_t *, wchar_t **);
long double wcstold(const wchar_t *, wchar_t **);
long wcstol(const wchar_t *, wchar_t **, int);
unsigned long wcstoul(const wchar_t *, wchar_t **, int);
#ifdef __USE_C99
long long wcstoll(const wchar_t *, wchar_t **, int);
unsigned long long wcstoull(const wchar_t *, wchar_t **, int);
#endif

wchar_t *wmemcpy(wchar_t *, const wchar_t *, size_t), *wmemmove(wchar_t *, const wchar_t *, size_t);
wchar_t *wmemset(wchar_t *, wchar_t, size_t), *wmemchr(const wchar_t *, wchar_t, size_t);
int wmemcmp(const wchar_t *, const wchar_t *, size_t);
size_t wcslen(const wchar_t *);
wchar_t *wcscpy(wchar_t *, const wchar_t *), *wcsncpy(wchar_t *, const wchar_t *, size_t);
wchar_t *wcscat(wchar_t *, const wchar_t *), *wcsncat(wchar_t *, const wchar_t *, size_t);
int wcscmp(const wchar_t *, const wchar_t *), wcsncmp(const wchar_t *, const wchar_t *, size_t);
int wcscoll(const wchar_t *, const wchar_t *);
size_t wcsxfrm(wchar_t *, const wchar_t *, size_t);
wchar_t *wcschr(const wchar_t *, wchar_t), *wcsrchr(const wchar_t *, wchar_t);
wchar_t *wcspbrk(const wchar_t *, const wchar_t *), *wcsstr(const wchar_t *, const wchar_t *);
size_t wcsspn(const wchar_t *, const wchar_t *), wcscspn(const wchar_t *, const wchar_t *);
wchar_t *wcstok(wchar_t *, const wchar_t *, wchar_t **);
size_t wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *);

wint_t btowc(int);
int wctob(wint_t), mbsinit(const mbstate_t *);
size_t mbrlen(const char *, size_t, mbstate_t *), mbrtowc(wchar_t *, const char *, size_t, mbstate_t *);
size_t wcrtomb(char *, wchar_t, mbstate_t *);
size_t mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *);
size_t wcsrtombs(char *, const wchar_t **, size_t, mbstate_t *);

#ifdef __USE_C23
#include <bits/generic.h>
#define __STDC_VERSION_WCHAR_H__ 202311L
#define WCHAR_WIDTH (__SIZEOF_WCHAR_T__ * 8)
#define wmemchr(s, c, n) __KEEP_CONST(wchar_t, s, wmemchr(s, c, n))
#define wcschr(s, c) __KEEP_CONST(wchar_t, s, wcschr(s, c))
#define wcsrchr(s, c) __KEEP_CONST(wchar_t, s, wcsrchr(s, c))
#define wcspbrk(s, set) __KEEP_CONST(wchar_t, s, wcspbrk(s, set))
#define wcsstr(s, part) __KEEP_CONST(wchar_t, s, wcsstr(s, part))
#endif

#endif
