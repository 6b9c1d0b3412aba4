// Each function is written once, for a value `x` that is `width` bits wide.
#include "internal/library.h"

#include <stdbit.h>

OUT_OF_LINE static unsigned bit_width(uint64_t x) {
  unsigned bits = 0;
  for (; x > UINT8_MAX; x >>= 8)
    bits += 8;
  for (uint8_t top = x; top; top >>= 1)
    ++bits;
  return bits;
}

OUT_OF_LINE static unsigned count_ones(uint64_t x) {
  unsigned ones = 0;
  for (; x; x >>= 16)
    for (uint16_t part = x; part; part &= part - 1)
      ++ones;
  return ones;
}

#define DEFINE(Type, suffix)                                                                                           \
  unsigned stdc_bit_width_##suffix(Type x) { return bit_width(x); }                                                    \
  unsigned stdc_count_ones_##suffix(Type x) { return count_ones(x); }                                                  \
  unsigned stdc_count_zeros_##suffix(Type x) { return count_ones((Type)~x); }                                          \
  unsigned stdc_leading_zeros_##suffix(Type x) { return sizeof x * CHAR_BIT - bit_width(x); }                          \
  unsigned stdc_leading_ones_##suffix(Type x) { return stdc_leading_zeros_##suffix(~x); }                              \
  unsigned stdc_trailing_zeros_##suffix(Type x) { return bit_width((Type)(~x & (x - 1))); }                            \
  unsigned stdc_trailing_ones_##suffix(Type x) { return stdc_trailing_zeros_##suffix(~x); }                            \
  unsigned stdc_first_leading_one_##suffix(Type x) { return x ? stdc_leading_zeros_##suffix(x) + 1 : 0; }              \
  unsigned stdc_first_leading_zero_##suffix(Type x) { return stdc_first_leading_one_##suffix(~x); }                    \
  unsigned stdc_first_trailing_one_##suffix(Type x) { return bit_width((Type)(x & -x)); }                              \
  unsigned stdc_first_trailing_zero_##suffix(Type x) { return stdc_first_trailing_one_##suffix(~x); }                  \
  bool stdc_has_single_bit_##suffix(Type x) { return x && !(x & (x - 1)); }                                            \
  Type stdc_bit_floor_##suffix(Type x) { return x ? (Type)1 << (bit_width(x) - 1) : 0; }                               \
  Type stdc_bit_ceil_##suffix(Type x) { return x > 1 ? stdc_bit_floor_##suffix(x - 1) << 1 : 1; }

DEFINE(unsigned char, uc)
DEFINE(unsigned short, us)
DEFINE(unsigned, ui)
DEFINE(unsigned long, ul)
DEFINE(unsigned long long, ull)
