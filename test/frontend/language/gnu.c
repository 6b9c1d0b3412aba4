// The GNU extensions that real code uses.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

#define MAX(a, b) ({ __auto_type x = (a); typeof(b) y = (b); x > y ? x : y; })
#define FIND(n) ({ __label__ found; int i = 0; for (;; ++i) if (i * i >= n) goto found; found: i; })
typedef int byte __attribute__((mode(QI)));
union number { int i; float f; };
int renamed(void) __asm__("_original");
int original(void) { return 5; }
static int synonym(void) __attribute__((alias("original")));

int order;
void note(int *digit) { order = order * 10 + *digit; }
int cleansUp(void) {
  int outer __attribute__((cleanup(note))) = 1;
  for (;;) {
    int inner __attribute__((cleanup(note))) = 2;
    break;
  }
  return order;
}

int main(void) {
  int n = 1;
  CHECK(MAX(n++, 0) == 1 && n == 2 && FIND(10) + FIND(1) == 5);
  CHECK(cleansUp() == 2 && order == 21);
  CHECK(sizeof(byte) == 1 && ((union number)3).i == 3 && renamed() == 5 && synonym() == 5);
  void *bytes = __builtin_alloca(n + 2);
  CHECK((char *)(bytes + 1) - (char *)bytes == 1);
  __asm__ volatile("" : "=r"(n) : "0"(7) : "memory");
  CHECK(n == 7 && __builtin_choose_expr(__builtin_types_compatible_p(const int, int), 1, "no"));
  return failures;
}
