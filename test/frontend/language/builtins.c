// Builtins give the same answers for constants and for variables.
// MODELS: small
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

#define CLAIMS(v)                                                                                                      \
  (__builtin_popcount(v(0xF0F1)) == 9 && __builtin_clz(v(1)) == 15 && __builtin_ctzl(v(0x80000)) == 19 &&              \
   __builtin_clzll(v(5)) == 61 && __builtin_ffs(v(0)) == 0 && __builtin_ffs(v(8)) == 4 &&                              \
   __builtin_parity(v(7)) == 1 && __builtin_clrsb(v(-1)) == 15 && __builtin_bswap16(v(0x1234)) == 0x3412 &&            \
   __builtin_bswap32(v(0x12345678)) == 0x78563412 && __builtin_labs(v(-70000)) == 70000 &&                             \
   __builtin_isnan(v(__builtin_nan(""))) && __builtin_isinf_sign(v(-__builtin_inff())) == -1 &&                        \
   __builtin_signbit(v(-0.0)) && __builtin_copysign(v(2.0), -1) == -2 &&                                               \
   __builtin_fpclassify(0, 1, 2, 3, 4, v(1e-40f)) == 3 && __builtin_add_overflow_p(v(32767), 1, 0) &&                  \
   !__builtin_mul_overflow_p(v(-0x80000000LL), 0x100000000, 0LL) &&                                                    \
   __builtin_mul_overflow_p(v(0x80000000LL), 0x100000000, 0LL) && __builtin_sub_overflow_p(v(0ULL), 1, 0ULL) &&        \
   !__builtin_add_overflow_p(v(-1), 1ULL << 63, 0LL))
#define CONSTANT(x) (x)
#define VARIABLE(x) ((volatile typeof(x)){x})

_Static_assert(CLAIMS(CONSTANT), "folded");
_Static_assert(__has_builtin(__builtin_clzl) && !__has_builtin(__builtin_clzf) && __has_attribute(packed), "asked");

int main(void) {
  unsigned char sum;
  CHECK(CLAIMS(VARIABLE));
  CHECK(__builtin_add_overflow(200, VARIABLE(100L), &sum) && sum == 44);
  CHECK(__builtin_constant_p(1 + 1) && !__builtin_constant_p(sum) && __builtin_expect(sum, 0) == 44);
  return failures;
}
