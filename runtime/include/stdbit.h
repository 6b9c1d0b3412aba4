#ifndef __STDC_VERSION_STDBIT_H__
#define __STDC_VERSION_STDBIT_H__ 202311L

#include <bits/base.h>
#include <stdint.h>

#define __STDC_ENDIAN_LITTLE__ 1234
#define __STDC_ENDIAN_BIG__ 4321
#define __STDC_ENDIAN_NATIVE__ __BYTE_ORDER__

#define __STDBIT_DECLARE(type, suffix) \
  unsigned stdc_leading_zeros_##suffix(type), stdc_leading_ones_##suffix(type); \
  unsigned stdc_trailing_zeros_##suffix(type), stdc_trailing_ones_##suffix(type); \
  unsigned stdc_first_leading_zero_##suffix(type), stdc_first_leading_one_##suffix(type); \
  unsigned stdc_first_trailing_zero_##suffix(type), stdc_first_trailing_one_##suffix(type); \
  unsigned stdc_count_zeros_##suffix(type), stdc_count_ones_##suffix(type), stdc_bit_width_##suffix(type); \
  _Bool stdc_has_single_bit_##suffix(type); \
  type stdc_bit_floor_##suffix(type), stdc_bit_ceil_##suffix(type)
__STDBIT_DECLARE(unsigned char, uc);
__STDBIT_DECLARE(unsigned short, us);
__STDBIT_DECLARE(unsigned, ui);
__STDBIT_DECLARE(unsigned long, ul);
__STDBIT_DECLARE(unsigned long long, ull);

/* By size, so that a _BitInt as wide as a standard type is served too. */
#define __STDBIT_CALL(name, x) \
  _Generic((char (*)[sizeof(x)])0, char (*)[1]: stdc_##name##_uc, char (*)[2]: stdc_##name##_us, \
           char (*)[8]: stdc_##name##_ull, default: stdc_##name##_ul)(x)
#define stdc_leading_zeros(x) __STDBIT_CALL(leading_zeros, x)
#define stdc_leading_ones(x) __STDBIT_CALL(leading_ones, x)
#define stdc_trailing_zeros(x) __STDBIT_CALL(trailing_zeros, x)
#define stdc_trailing_ones(x) __STDBIT_CALL(trailing_ones, x)
#define stdc_first_leading_zero(x) __STDBIT_CALL(first_leading_zero, x)
#define stdc_first_leading_one(x) __STDBIT_CALL(first_leading_one, x)
#define stdc_first_trailing_zero(x) __STDBIT_CALL(first_trailing_zero, x)
#define stdc_first_trailing_one(x) __STDBIT_CALL(first_trailing_one, x)
#define stdc_count_zeros(x) __STDBIT_CALL(count_zeros, x)
#define stdc_count_ones(x) __STDBIT_CALL(count_ones, x)
#define stdc_has_single_bit(x) __STDBIT_CALL(has_single_bit, x)
#define stdc_bit_width(x) __STDBIT_CALL(bit_width, x)
#define stdc_bit_floor(x) ((__typeof__(x))__STDBIT_CALL(bit_floor, x))
#define stdc_bit_ceil(x) ((__typeof__(x))__STDBIT_CALL(bit_ceil, x))

#endif
