#ifndef __BITS_TIME_T_H
#define __BITS_TIME_T_H
/* As wide as the `long` in which old programs keep it, but good until 2106. */
typedef unsigned long time_t;
#endif
