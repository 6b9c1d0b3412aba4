// The printf family converts integers, characters and strings as the standard says.
// LEVELS: -O1
// RUN: %build -std=gnu23 -w %s && %run %exe
#include "Inputs/expect.h"

#include <inttypes.h>
#include <limits.h>
#include <stddef.h>

static char text[100];
#define PRINTS(expected, ...) EXPECT(sprintf(text, __VA_ARGS__) == sizeof expected - 1 && !strcmp(text, expected))

int main(void) {
  PRINTS("0 -1 32767 -32768 65535", "%d %i %d %d %u", 0, -1, 32767, -32767 - 1, 65535u);
  PRINTS("-2147483648 4294967295 deadBEEF", "%ld %lu %x%X", LONG_MIN, ULONG_MAX, 0xdead, 0xbeef);
  PRINTS("-9223372036854775808 18446744073709551615", "%lld %ju", LLONG_MIN, ULLONG_MAX);
  PRINTS("   42|42   |00042|+42| 42|-0042", "%5d|%-5d|%05d|%+d|% d|%05d", 42, 42, 42, 42, 42, -42);
  PRINTS("  007||0|017|0x1f|0|0X001F", "%05.3d|%.0d|%#.0o|%#o|%#x|%#x|%#06X", 7, 0, 0, 15, 31, 0, 31);
  PRINTS("-1 255 -2 101 0b101", "%hhd %hhu %hd %b %#b", 255, -1, -2, 5, 5);
  PRINTS("3 -3 70000 -5 255", "%zu %td %w32d %w64d %wf8u", (size_t)3, (ptrdiff_t)-3, INT32_C(70000), -5LL, 255);
  PRINTS("ab|   ab|ab   |a|x|  y|%", "%s|%5s|%-5s|%.1s|%c|%3c|%%", "ab", "ab", "ab", "ab", 'x', 'y');
  PRINTS("  1|1  |01|abc", "%*d|%*d|%.*d|%.*s", 3, 1, -3, 1, 2, 1, -1, "abc");
  PRINTS("wide| w|c", "%ls|%2.1ls|%lc", L"wide", L"wide", L'c');
  PRINTS("4000000000 ff", "%" PRIu32 " %" PRIx16, UINT32_C(4000000000), 255);

  int count;
  long long wide_count = -1;
  sprintf(text, "abc%nde%lln", &count, &wide_count);
  EXPECT(count == 3 && wide_count == 5);
  EXPECT(snprintf(text, 4, "%s%d", "ab", 1234) == 6 && !strcmp(text, "ab1"));
  EXPECT(snprintf(NULL, 0, "%300d", 1) == 300);
  EXPECT(sprintf(text, "%lc", 0x100) < 0);
  if (INT_MAX == 32767)
    EXPECT(snprintf(NULL, 0, "%30000d%30000d%30000d", 1, 2, 3) < 0);
  return failures;
}
