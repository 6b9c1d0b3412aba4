#include "internal/system.h"

#include <time.h>

static struct timespec now(void) {
  struct tm parts;
  const int milliseconds = __system_now(&parts);
  return (struct timespec){mktime(&parts), milliseconds * 1000000L};
}

time_t time(time_t *result) {
  const time_t seconds = now().tv_sec;
  if (result)
    *result = seconds;
  return seconds;
}

int timespec_get(struct timespec *result, int base) {
  if (base != TIME_UTC)
    return 0;
  *result = now();
  return base;
}

int timespec_getres(struct timespec *result, int base) {
  if (base != TIME_UTC)
    return 0;
  if (result)
    *result = (struct timespec){__system_clock_step / 1000, __system_clock_step % 1000 * 1000000L};
  return base;
}
