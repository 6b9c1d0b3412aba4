// <stdbit.h> and <stdckdint.h> work for each width.
// MODELS: small
// LEVELS: -O1
// RUN: %build -std=c23 %s && %run %exe
#include "Inputs/expect.h"

#include <stdbit.h>
#include <stdckdint.h>

int main(void) {
  const unsigned char byte = 0x2C;
  EXPECT(stdc_leading_zeros(byte) == 2 && stdc_trailing_zeros(byte) == 2 && stdc_count_zeros(byte) == 5);
  EXPECT(stdc_first_leading_one(byte) == 3 && stdc_first_trailing_one(byte) == 3 && stdc_first_trailing_zero(byte) == 1);
  EXPECT(stdc_bit_floor(byte) == 0x20 && stdc_bit_ceil(byte) == 0x40 && sizeof stdc_bit_ceil(byte) == 1);
  EXPECT(stdc_leading_ones((unsigned short)0xE001) == 3 && stdc_trailing_ones(0xFFFFFFFFul) == 32);
  EXPECT(stdc_trailing_zeros(0ull) == 64 && stdc_bit_width(1ull << 40) == 41 && stdc_count_ones(~0ull) == 64);
  EXPECT(stdc_has_single_bit(0x10000ul) && !stdc_has_single_bit(0u) && stdc_bit_ceil(0u) == 1);
  EXPECT(stdc_first_leading_zero(~0u) == 0);

  short result;
  EXPECT(!ckd_add(&result, 70000L, -69999L) && result == 1 && ckd_mul(&result, 200, 200) && ckd_sub(&result, -32768, 1));
  return failures;
}
