#ifndef __IO_H
#define __IO_H

#include <fcntl.h>
#include <unistd.h>

long filelength(int);
long tell(int);
int eof(int);
int setmode(int, int);
int remove(const char *);
int rename(const char *, const char *);

#endif
