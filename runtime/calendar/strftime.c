// Times as text, in either width.
#include "internal/library.h"

#include <time.h>

typedef struct {
  void *array;
  size_t size, used;
  bool wide;
  const struct tm *time;
} Text;

static const char days[][sizeof "Wednesday"] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                "Thursday", "Friday", "Saturday"};
static const char months[][sizeof "September"] = {"January",   "February", "March",    "April",
                                                  "May",       "June",     "July",     "August",
                                                  "September", "October",  "November", "December"};

static void put(Text *text, wchar_t c) {
  if (text->used == text->size)
    return;
  if (text->wide)
    ((wchar_t *)text->array)[text->used++] = c;
  else
    ((char *)text->array)[text->used++] = c;
}

static void put_string(Text *text, const char *s, size_t most) {
  for (; *s && most; --most)
    put(text, *s++);
}

static void put_number(Text *text, long value, int width, char padding) {
  char digits[sizeof "2147483647"], *const end = digits + sizeof digits;
  const char *first = __digits(end, value < 0 ? -value : value, 10, 0);
  if (value < 0)
    put(text, '-');
  for (width -= end - first; width > 0; --width)
    put(text, padding);
  put_string(text, first, end - first);
}

static int days_in(long year) { return 365 + (year % 4 == 0 && (year % 100 || year % 400 == 0)); }

/// An ISO 8601 week belongs to the year of its Thursday.
static int iso_week(const struct tm *time, long *year) {
  int thursday = time->tm_yday - (time->tm_wday + 6) % 7 + 3;
  if (thursday < 0)
    thursday += days_in(--*year);
  else if (thursday >= days_in(*year))
    thursday -= days_in((*year)++);
  return thursday / 7 + 1;
}

/// The format that a conversion is short for, if it is.
static const char *expansion(wchar_t letter) {
  switch (letter) {
  case 'c': return "%a %b %e %T %Y";
  case 'D':
  case 'x': return "%m/%d/%y";
  case 'F': return "%Y-%m-%d";
  case 'n': return "\n";
  case 'r': return "%I:%M:%S %p";
  case 'R': return "%H:%M";
  case 't': return "\t";
  case 'T':
  case 'X': return "%H:%M:%S";
  case 'z': return "+0000";
  case 'Z': return "UTC";
  default: return nullptr;
  }
}

static void convert(Text *text, wchar_t letter) {
  const struct tm *time = text->time;
  long year = time->tm_year + 1900L, value;
  int width = 2;
  switch (letter) {
  case 'a':
  case 'A':
    put_string(text, (unsigned)time->tm_wday < COUNT(days) ? days[time->tm_wday] : "?", letter == 'A' ? SIZE_MAX : 3);
    return;
  case 'b':
  case 'h':
  case 'B':
    put_string(text, (unsigned)time->tm_mon < COUNT(months) ? months[time->tm_mon] : "?", letter == 'B' ? SIZE_MAX : 3);
    return;
  case 'p': put_string(text, time->tm_hour < 12 ? "AM" : "PM", 2); return;
  case 'C': value = year / 100; break;
  case 'd':
  case 'e': value = time->tm_mday; break;
  case 'g': iso_week(time, &year); [[fallthrough]];
  case 'y': value = year % 100; break;
  case 'G': iso_week(time, &year); [[fallthrough]];
  case 'Y': value = year, width = 1; break;
  case 'H': value = time->tm_hour; break;
  case 'I': value = (time->tm_hour + 11) % 12 + 1; break;
  case 'j': value = time->tm_yday + 1, width = 3; break;
  case 'm': value = time->tm_mon + 1; break;
  case 'M': value = time->tm_min; break;
  case 'S': value = time->tm_sec; break;
  case 'u': value = (time->tm_wday + 6) % 7 + 1, width = 1; break;
  case 'w': value = time->tm_wday, width = 1; break;
  case 'U': value = (time->tm_yday + 7 - time->tm_wday) / 7; break;
  case 'W': value = (time->tm_yday + 7 - (time->tm_wday + 6) % 7) / 7; break;
  case 'V': value = iso_week(time, &year); break;
  default: put(text, letter); return;
  }
  put_number(text, value, width, letter == 'e' ? ' ' : '0');
}

static wchar_t character(const void *format, bool wide, size_t index) {
  return wide ? ((const wchar_t *)format)[index] : ((const unsigned char *)format)[index];
}

static void expand(Text *text, const void *format, bool wide) {
  size_t i = 0;
  for (wchar_t c; (c = character(format, wide, i++));) {
    if (c != '%') {
      put(text, c);
      continue;
    }
    do // In the "C" locale these modifiers change nothing.
      c = character(format, wide, i++);
    while (c == 'E' || c == 'O');
    if (!c)
      break;
    if (expansion(c))
      expand(text, expansion(c), false);
    else
      convert(text, c);
  }
}

static size_t write_time(Text *text, const void *format) {
  expand(text, format, text->wide);
  const size_t length = text->used;
  put(text, 0);
  return length < text->size ? length : 0;
}

size_t strftime(char *array, size_t size, const char *format, const struct tm *time) {
  return write_time(&(Text){array, size, 0, false, time}, format);
}

size_t wcsftime(wchar_t *array, size_t size, const wchar_t *format, const struct tm *time) {
  return write_time(&(Text){array, size, 0, true, time}, format);
}

char *asctime(const struct tm *time) {
  static char text[sizeof "Thu Jan  1 00:00:00 1970\n"];
  return strftime(text, sizeof text, "%c\n", time) ? text : nullptr;
}

char *ctime(const time_t *time) { return asctime(localtime(time)); }
