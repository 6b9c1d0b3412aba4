// Distances and conventions mean the same wherever old compilers let them stand.
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

void (far *a)(), far (*b)(), (near *c)(), (_far _pascal *d)(int);
void interrupt (*e)();
void (interrupt far *f)(), (far interrupt *g)();
char far *far p, near *q, __huge *r;
__far char *s, *t;
char near *first, *second;
typedef char far *Far;
_Static_assert(sizeof a == 4 && sizeof b == 4 && sizeof c == 2 && sizeof d == 4 && sizeof e == 4, "code");
_Static_assert(sizeof p == 4 && sizeof q == 2 && sizeof r == 4 && sizeof t == 4 && sizeof(Far) == 4, "data");
_Static_assert(sizeof second == sizeof(char *), "a distance after the type belongs to one declarator");
HAS_TYPE(f, typeof(e));
HAS_TYPE(g, typeof(e));

int far table[900] = {[899] = 7};
int near close = 1;
char *far pascal pick(char *text, int index);
char *pick(char *text, int index) { return text + index; }
long near cdecl subtract(long x, int y) { return x - y; }
int far pascal digits(int x, int y) { return 10 * x + y; }

int main(void) {
  int(far pascal * through)(int, int) = digits;
  p = (char far *)table;
  CHECK(table[899] + close == 8 && p[1798] == 7 && sizeof &table == 4 && sizeof &close == 2);
  CHECK(*pick("abc", 1) == 'b' && subtract(70000, 1) == 69999 && through(1, 2) == 12);
  return failures;
}
