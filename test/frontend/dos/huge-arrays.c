// Huge arrays step and subtract across segments, and other arrays past 32 KB subtract right.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

struct item { char bytes[7]; };
struct item huge items[12000];
int far words[20000];

int main(void) {
  volatile long index = 11999;
  struct item huge *last = &items[index];
  int far *volatile end = words + 20000;
  last->bytes[6] = 5;
  CHECK(sizeof items == 84000 && last - items == 11999 && items - last == -11999 && last > items + 9400);
  CHECK((char huge *)last - (char huge *)items == 83993 && ((char huge *)items)[83999] == 5);
  HAS_TYPE(last - items, long);
  CHECK(end - words == 20000 && words - end == -20000);
  return failures;
}
