#ifndef __SYS_TYPES_H
#define __SYS_TYPES_H

#include <bits/base.h>
#include <bits/time_t.h>

typedef __PTRDIFF_TYPE__ ssize_t;
typedef long off_t;
typedef int mode_t;

#endif
