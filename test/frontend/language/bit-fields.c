// Bit-fields keep their sign and width, leave their neighbours alone, and promote by width.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

struct fields { int sign : 1; unsigned small : 3; int across : 11; unsigned long wide : 24; _Bool flag : 1; char after; };
struct __attribute__((packed)) straddling { unsigned char low : 5; long long long_ : 63; };
enum colour { red, green, blue, white };

int main(void) {
  struct fields f = {.after = 'x'};
  CHECK((f.sign = 1) == -1 && (f.small = 9) == 1 && (f.across = -1000) == -1000);
  f.wide = 0x1ABCDEF;
  f.flag = 2;
  CHECK(f.wide == 0xABCDEF && f.flag == 1 && f.across == -1000 && f.after == 'x');
  CHECK(f.small - 2 < 0 && (unsigned)f.small - 2 > 0);
  f.small = 7;
  CHECK(f.small++ == 7 && f.small == 0 && --f.small == 7 && f.sign == -1);
  struct straddling s = {31, -2};
  s.long_ *= 0x100000000;
  CHECK(sizeof s == 9 && s.low == 31 && s.long_ == -0x200000000);
  struct { enum colour c : 2; } paint = {white};
  CHECK(paint.c == white);
  return failures;
}
