// The features that C23 added.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w -std=c23 %s && %run %exe
#include "../Inputs/check.h"

constexpr int count = 0b11;
constexpr struct { int a; double b; } settings = {4, 0.5};
int sized[count + settings.a];
static_assert(sizeof sized == 14 && 1'000 == 1000 && settings.b == 0.5);

enum small : unsigned char { last = 255 };
enum wide { beyond = 100000 };
static_assert(sizeof last == 1 && sizeof(enum wide) == 4);
struct again { int a; };
struct again { int a; };
HAS_TYPE(true, bool);
HAS_TYPE(3wb, _BitInt(3));
HAS_TYPE(u8'a', unsigned char);

[[nodiscard, gnu::noinline]] int second(int, [[maybe_unused]] int b) { return b; }
int *counter() { return &(static int){0}; }

int main() {
  auto inferred = 1L;
  const typeof(inferred) fixed = {};
  typeof_unqual(fixed) changing = 1;
  typeof(nullptr) nothing = nullptr;
  char *pointer = nothing;
  HAS_TYPE(&changing, long *);
  CHECK(!pointer && pointer == nullptr && !nothing && fixed == 0 && second(1, 2) == 2);
  CHECK(++*counter() == 1 && ++*counter() == 2);
  unsigned _BitInt(5) wraps = 30;
  _BitInt(40) large = -1;
  CHECK((wraps += 3uwb) == 1 && (unsigned _BitInt(40))large == 0xFFFFFFFFFF && (_BitInt(3))(wraps + 4) == -3);
  int zeros[inferred + 1] = {};
  CHECK(zeros[1] == 0);
  switch (changing) {
  case 1:
    int declared = 2;
    changing = declared;
    [[fallthrough]];
  [[maybe_unused]] spare:
  default:
  }
  CHECK(changing == 2);
  return failures;
}
