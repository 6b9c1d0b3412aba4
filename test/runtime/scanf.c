// The scanf and strtol families read integers and strings as the standard says.
// MODELS: small large
// LEVELS: -O1
// RUN: %build -w %s && %run %exe
#include "Inputs/expect.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

static void scanning(void) {
  int a, b, c, taken;
  long l;
  long long ll;
  signed char small[2] = {0, 9};
  char s[20], t[20];
  void *pointer;
  EXPECT(sscanf(" 12 -0x1f 017", "%d%i%i%n", &a, &b, &c, &taken) == 3 && a == 12 && b == -31 && c == 15 && taken == 13);
  EXPECT(sscanf("12345", "%2d%*1d%d", &a, &b) == 2 && a == 12 && b == 45);
  EXPECT(sscanf("-70000 9000000000 -3", "%ld %lld %hhd", &l, &ll, small) == 3);
  EXPECT(l == -70000 && ll == 9000000000 && small[0] == -3 && small[1] == 9);
  EXPECT(sscanf("key = a-b]c", "%s = %[]a-b-]", s, t) == 2 && !strcmp(s, "key") && !strcmp(t, "a-b]"));
  EXPECT(sscanf("ab,cd", "%[^,],%2c", s, t) == 2 && !strcmp(s, "ab") && !memcmp(t, "cdb]", 5));
  EXPECT(sscanf("5 %6", "%d%%%d", &a, &b) == 2 && b == 6);
  EXPECT(sscanf("", "%d", &a) == EOF && sscanf("  ", "%s", s) == EOF && sscanf("x", "%d", &a) == 0);
  EXPECT(sscanf("1", "%d%d", &a, &b) == 1 && sscanf("-", "%d", &a) == 0);
  sprintf(s, "%p", (void *)t);
  EXPECT(sscanf(s, "%p", &pointer) == 1 && pointer == t);
}

static void converting(void) {
  char *end;
  errno = 0;
  EXPECT(strtol(" -2147483648x", &end, 10) == LONG_MIN && *end == 'x');
  EXPECT(strtoul("0xFFFFFFFF", NULL, 0) == ULONG_MAX && strtoul("-1", NULL, 0) == ULONG_MAX);
  EXPECT(strtol("zz", NULL, 36) == 1295 && strtol("0755", NULL, 0) == 493 && strtol("0b11", NULL, 0) == 3);
  EXPECT(strtol("0xg", &end, 16) == 0 && *end == 'x');
  EXPECT(strtol(" +", &end, 10) == 0 && *end == ' ');
  EXPECT(strtoll("-9223372036854775808", NULL, 10) == LLONG_MIN && errno == 0);
  EXPECT(strtol("2147483648", NULL, 10) == LONG_MAX && errno == ERANGE);
  errno = 0;
  EXPECT(strtoull("18446744073709551616", &end, 10) == ULLONG_MAX && errno == ERANGE && !*end);
  EXPECT(atoi("\t-123a") == -123 && atol("+123456") == 123456 && atoll("12345678901") == 12345678901);
}

int main(void) {
  scanning();
  converting();
  return failures;
}
