// Dates and times. The systems know no time zones, so local time is UTC.
#include "internal/library.h"

#include <time.h>

static constexpr long SECONDS_PER_DAY = 86400;
static constexpr long DAYS_PER_CYCLE = 146097; // The calendar repeats after 400 years.

/// Moves the whole multiples of `unit` out of `*value`, which is left in 0 .. unit - 1.
static long carry_from(long *value, long unit) {
  const long whole = *value / unit - (*value % unit < 0);
  *value -= whole * unit;
  return whole;
}

/// Days since 1970. Years start in March here, which puts the leap day last.
static long days_before(long year, long month) {
  month -= 2;
  year += carry_from(&month, 12);
  const long cycles = carry_from(&year, 400);
  const int within = year;
  return cycles * DAYS_PER_CYCLE + within * 365L + within / 4 - within / 100 + (153 * (int)month + 2) / 5 - 719468;
}

struct tm *gmtime_r(const time_t *time, struct tm *result) {
  const unsigned days = *time / SECONDS_PER_DAY;
  const long seconds = *time % SECONDS_PER_DAY;
  const int minutes = seconds / 60;
  int year = 1970 + days / 365;
  while (days_before(year, 0) > (long)days)
    --year;
  const int day_of_year = days - days_before(year, 0);
  int month = day_of_year / 31;
  month += days_before(year, month + 1) <= (long)days;
  *result = (struct tm){
      .tm_sec = seconds - minutes * 60L,
      .tm_min = minutes % 60,
      .tm_hour = minutes / 60,
      .tm_mday = days - days_before(year, month) + 1,
      .tm_mon = month,
      .tm_year = year - 1900,
      .tm_wday = (days + 4) % 7,
      .tm_yday = day_of_year,
  };
  return result;
}

struct tm *gmtime(const time_t *time) {
  static struct tm result;
  return gmtime_r(time, &result);
}

struct tm *localtime_r(const time_t *time, struct tm *result) { return gmtime_r(time, result); }
struct tm *localtime(const time_t *time) { return gmtime(time); }

time_t mktime(struct tm *parts) {
  long seconds = parts->tm_sec, minutes = parts->tm_min, hours = parts->tm_hour;
  long days = carry_from(&seconds, SECONDS_PER_DAY) + carry_from(&minutes, 24 * 60) + carry_from(&hours, 24);
  seconds += (hours * 60 + minutes) * 60;
  days += carry_from(&seconds, SECONDS_PER_DAY);

  constexpr long limit = 1L << 20; // Keeps the arithmetic from overflowing.
  if (labs(parts->tm_year) > limit || labs(parts->tm_mon) > limit || labs(parts->tm_mday) > limit * 256)
    return fail(EOVERFLOW);
  days += days_before(parts->tm_year + 1900L, parts->tm_mon) + parts->tm_mday - 1;
  const time_t time = (time_t)days * SECONDS_PER_DAY + seconds;
  if (days < 0 || time / SECONDS_PER_DAY != (time_t)days)
    return fail(EOVERFLOW);
  gmtime_r(&time, parts);
  return time;
}

time_t timegm(struct tm *parts) { return mktime(parts); }
