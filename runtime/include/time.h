#ifndef __TIME_H
#define __TIME_H

#include <bits/base.h>
#include <bits/time_t.h>

typedef long clock_t;
#define CLOCKS_PER_SEC 1000L

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
};

clock_t clock(void);
time_t time(time_t *), mktime(struct tm *);
double difftime(time_t, time_t);
char *asctime(const struct tm *), *ctime(const time_t *);
struct tm *gmtime(const time_t *), *localtime(const time_t *);
size_t strftime(char *, size_t, const char *, const struct tm *);

#ifdef __USE_C11
#define TIME_UTC 1
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};
int timespec_get(struct timespec *, int);
#endif

#if defined __USE_C23 || defined __USE_EXTENSIONS
int timespec_getres(struct timespec *, int);
time_t timegm(struct tm *);
struct tm *gmtime_r(const time_t *, struct tm *), *localtime_r(const time_t *, struct tm *);
#endif

#ifdef __USE_C23
#define __STDC_VERSION_TIME_H__ 202311L
#endif
#ifdef __USE_EXTENSIONS
#define CLK_TCK CLOCKS_PER_SEC
#endif

#endif
