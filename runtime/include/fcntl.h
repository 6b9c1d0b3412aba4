#ifndef __FCNTL_H
#define __FCNTL_H

#include <unistd.h>

#define O_RDONLY 0x0000
#define O_WRONLY 0x0001
#define O_RDWR 0x0002
#define O_ACCMODE 0x0003
#define O_APPEND 0x0008
#define O_CREAT 0x0100
#define O_TRUNC 0x0200
#define O_EXCL 0x0400
#define O_TEXT 0x1000
#define O_BINARY 0x2000

/* O_TEXT or O_BINARY: the mode of a file that is opened with neither. */
extern int _fmode;

int open(const char *, int, ...);
int creat(const char *, mode_t);

#endif
