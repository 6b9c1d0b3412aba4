// Structs are copied whole when assigned, passed and returned, whatever their size.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

struct one { char a; };
struct three { char a, b, c; };
struct four { int a, b; };
struct big { long a[5]; };
struct none {};

struct big shared = {{1, 2, 3, 4, 5}};
struct one makeOne(int a) { return (struct one){a}; }
struct three rotate(struct three t) { return (struct three){t.b, t.c, t.a}; }
struct four swap(struct none n, struct four f) { return (struct four){f.b, f.a}; }
struct big reversed(void) {
  struct big result;
  for (int i = 0; i < 5; ++i)
    result.a[i] = shared.a[4 - i];
  return result;
}
long spoil(struct big b, int after) { return b.a[0] = after; }

int main(void) {
  struct three t = {1, 2, 3}, u, v;
  u = v = rotate(rotate(t));
  CHECK(u.a == 3 && v.c == 2 && t.a == 1 && makeOne(-3).a == -3);
  CHECK(swap((struct none){}, (struct four){1, 2}).a == 2);
  shared = reversed();
  CHECK(shared.a[0] == 5 && shared.a[4] == 1 && reversed().a[1] == 2);
  CHECK(spoil(shared, 9) == 9 && shared.a[0] == 5);
  CHECK((t.a ? u : t).a == 3 && (0, t).b == 2);
  return failures;
}
