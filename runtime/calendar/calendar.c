// Dates and times. The systems know no time zones, so local time is UTC.
#include "internal/library.h"

#include <time.h>

static constexpr long SECONDS_PER_DAY = 86400;
static constexpr long DAYS_PER_CYCLE = 146097; // The calendar repeats after 400 years.

/// Moves the whole multiples of `unit` out of `*value`, which is left in 0 .. unit - 1.
static long carry_from(long *value, long unit) {
  if ((unsigned long)*value < (unsigned long)unit)
    return 0;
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
  enum { MARCH_1968_TO_1970 = 671, JANUARY = 306, DAYS_PER_LEAP = 1461 };
  constexpr unsigned march_2100 = 47541;
  const unsigned long all_minutes = *time / 60;
  const unsigned days = all_minutes / (24 * 60), minutes = (unsigned)all_minutes - days * (24 * 60);

  // Counted from a March, and as if 2100 had a leap day, years come in equal groups of four.
  const unsigned since = days + MARCH_1968_TO_1970 + (days >= march_2100), in_group = since % DAYS_PER_LEAP;
  const unsigned in_leap = smaller(in_group / 365, 3), day = in_group - 365 * in_leap, month = (5 * day + 2) / 153;
  const int year = 68 + since / DAYS_PER_LEAP * 4 + in_leap;
  *result = (struct tm){
      .tm_sec = (unsigned)*time - (unsigned)all_minutes * 60,
      .tm_min = minutes % 60,
      .tm_hour = minutes / 60,
      .tm_mday = day - (153 * month + 2) / 5 + 1,
      .tm_mon = day < JANUARY ? month + 2 : month - 10,
      .tm_year = year + (day >= JANUARY),
      .tm_wday = (days + 4) % 7,
      .tm_yday = day < JANUARY ? day + 59 + (!in_leap && year != 200) : day - JANUARY,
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
  if ((time_t)days > (time_t)-1 / SECONDS_PER_DAY || time < (time_t)seconds)
    return fail(EOVERFLOW);
  gmtime_r(&time, parts);
  return time;
}

time_t timegm(struct tm *parts) { return mktime(parts); }
