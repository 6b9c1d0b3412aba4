// The features that C11 added.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w -std=c11 %s && %run %exe
#include "../Inputs/check.h"

struct outer { int tag; union { struct { char low, high; }; int both; }; };
struct padded { char c; _Alignas(8) char aligned; };
_Static_assert(sizeof(struct padded) == 16 && _Alignof(struct padded) == 8, "alignment outranks the default packing");
typedef int repeated;
typedef int repeated;
#define KIND(x) _Generic((x), char *: 1, const char *: 2, int: 3, int (*)(void): 4, default: 5)

int main(void) {
  struct outer o = {.both = 0x0201};
  const int constant = 0;
  _Alignas(16) char buffer[3];
  CHECK(o.low == 1 && o.high == 2 && ((unsigned)buffer & 15) == 0);
  CHECK(KIND("") == 1 && KIND(__func__) == 2 && KIND(constant) == 3 && KIND(main) == 4 && KIND(1L) == 5);
  CHECK(sizeof u"\U0001F600" == 6 && U"\U0001F600"[0] == 0x1F600 && sizeof u8"\u00e9" == 3 && L"a" "b"[1] == 'b');
  return failures;
}
