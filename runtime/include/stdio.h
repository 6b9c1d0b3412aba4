#ifndef __STDIO_H
#define __STDIO_H

#include <bits/base.h>
#include <bits/seek.h>

#ifdef __USE_C23
#define __STDC_VERSION_STDIO_H__ 202311L
#define _PRINTF_NAN_LEN_MAX 4
#endif

/* The buffer holds the file's own bytes, CR and all, so that positions are exact in text mode too. */
typedef struct __stream {
  unsigned char *__next;
  size_t __readable, __writable; /* Bytes or room at __next. At least one is zero. */
  unsigned char *__buffer;
  size_t __size;
  struct __stream *__link; /* The next stream that has been written to. */
  int __handle;
  unsigned short __flags;
  unsigned short __pushed; /* What ungetc or ungetwc put back. */
  size_t __hidden;         /* __readable, which is zero until that has been read again. */
} FILE;

typedef long fpos_t;

#define EOF (-1)
#define BUFSIZ 512
#define FOPEN_MAX 20
#define FILENAME_MAX 128
#define L_tmpnam 13
#define TMP_MAX 32767
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

extern FILE __NEAR __stdin, __NEAR __stdout, __NEAR __stderr;
#define stdin ((FILE *)&__stdin)
#define stdout ((FILE *)&__stdout)
#define stderr ((FILE *)&__stderr)

int remove(const char *);
int rename(const char *, const char *);
FILE *tmpfile(void);
char *tmpnam(char *);

FILE *fopen(const char *, const char *);
FILE *freopen(const char *, const char *, FILE *);
int fclose(FILE *), fflush(FILE *);
void setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);

__PRINTS(1, 2) int printf(const char *, ...);
__PRINTS(2, 3) int fprintf(FILE *, const char *, ...);
__PRINTS(2, 3) int sprintf(char *, const char *, ...);
__PRINTS(1, 0) int vprintf(const char *, __builtin_va_list);
__PRINTS(2, 0) int vfprintf(FILE *, const char *, __builtin_va_list);
__PRINTS(2, 0) int vsprintf(char *, const char *, __builtin_va_list);
__SCANS(1, 2) int scanf(const char *, ...);
__SCANS(2, 3) int fscanf(FILE *, const char *, ...);
__SCANS(2, 3) int sscanf(const char *, const char *, ...);

int fgetc(FILE *), getc(FILE *), getchar(void), ungetc(int, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int);
char *fgets(char *, int, FILE *);
int fputs(const char *, FILE *), puts(const char *);
size_t fread(void *, size_t, size_t, FILE *);
size_t fwrite(const void *, size_t, size_t, FILE *);

int fseek(FILE *, long, int);
long ftell(FILE *);
int fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
void rewind(FILE *), clearerr(FILE *);
int feof(FILE *), ferror(FILE *);
void perror(const char *);

/* Control characters may need translating, which is left to the functions. */
#define __GET(f, otherwise) ((f)->__readable && *(f)->__next > 0x1A ? (--(f)->__readable, *(f)->__next++) : (otherwise))
#define __PUT(c, f, otherwise) ((f)->__writable && (char)(c) != '\n' ? (--(f)->__writable, *(f)->__next++ = (c)) : (otherwise))
#ifdef __INLINE
__INLINE int getc(FILE *__f) { return __GET(__f, fgetc(__f)); }
__INLINE int putc(int __c, FILE *__f) { return __PUT(__c, __f, fputc(__c, __f)); }
#endif

#if defined __USE_EXTENSIONS || !defined __USE_C11
char *gets(char *);
#endif

#ifdef __USE_C99
__PRINTS(3, 4) int snprintf(char *, size_t, const char *, ...);
__PRINTS(3, 0) int vsnprintf(char *, size_t, const char *, __builtin_va_list);
__SCANS(1, 0) int vscanf(const char *, __builtin_va_list);
__SCANS(2, 0) int vfscanf(FILE *, const char *, __builtin_va_list);
__SCANS(2, 0) int vsscanf(const char *, const char *, __builtin_va_list);
#endif

#ifdef __USE_EXTENSIONS
FILE *fdopen(int, const char *);
int fileno(FILE *), unlink(const char *);
#endif

#endif
