#ifndef __UNISTD_H
#define __UNISTD_H

#include <bits/seek.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

ssize_t read(int, void *, size_t), write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int close(int), isatty(int), dup(int), dup2(int, int);
int unlink(const char *), access(const char *, int);
__NORETURN void _exit(int);

#endif
