// Structs have Turbo C's layout: bytes by default, with bit-fields from the low end.
// MODELS: small
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

#include <stddef.h>

struct plain { char c; int i; long l; };
#pragma pack(push, 2)
struct words { char c; int i; char d; };
struct unit { char c; unsigned a : 9; };
#pragma pack(push, inner, 1)
#pragma pack(__push, 2)
#pragma pack(pop, inner)
struct restored { char c; long l; };
#pragma pack(pop)
struct bytes { char c; int i; };
#pragma option -a
struct borland { char c; int i; };
#pragma option -a-
struct few { unsigned a : 3; };
struct time { unsigned seconds : 5, minutes : 6, hours : 5; };
struct gap { unsigned a : 7, b : 12, : 0, c : 1; };

_Static_assert(sizeof(struct plain) == 7 && sizeof(struct words) == 6 && offsetof(struct words, i) == 2, "");
_Static_assert(sizeof(struct restored) == 6 && sizeof(struct bytes) == 3 && sizeof(struct borland) == 4, "");
_Static_assert(sizeof(struct unit) == 4 && sizeof(struct few) == 1 && sizeof(struct gap) == 4, "");

int main(void) {
  union { struct time t; unsigned bits; } stamp = {{1, 2, 3}};
  enum direction { north, south } d = north;
  CHECK(stamp.bits == (1 | 2 << 5 | 3 << 11));
  CHECK(--d < 0);
  return failures;
}
