// Arithmetic and comparison in the format of ieee.h. NAME makes a helper's name, and `high_product` multiplies.
#pragma once

#include "softfloat/ieee.h"

static inline bool is_nan(Bits x) { return magnitude(x) > INFINITE; }
static inline bool is_special(Bits x) { return magnitude(x) - 1 >= INFINITE - 1; }

REGISTERS Bits NAME(add, 3)(Bits a, Bits b) {
  if (magnitude(a) < magnitude(b)) {
    const Bits larger = b;
    b = a;
    a = larger;
  }
  if (magnitude(a) >= INFINITE)
    return is_nan(a) || a == (b ^ SIGN) ? a | QUIET_NAN : a;
  if (!magnitude(b))
    return magnitude(a) ? a : a & b;
  int exponent, other;
  const Bits large = unpack(a, &exponent), unaligned = unpack(b, &other);
  const Bits small = shift_sticky(unaligned, exponent - other), sum = (a ^ b) & SIGN ? large - small : large + small;
  return sum ? pack(a & SIGN, exponent, sum) : 0;
}

REGISTERS Bits NAME(sub, 3)(Bits a, Bits b) { return NAME(add, 3)(a, b ^ SIGN); }

/// A product or quotient with an operand that is zero, infinite or not a number.
OUT_OF_LINE static Bits special_result(Bits a, Bits b, bool dividing) {
  const bool zero = !magnitude(a) || magnitude(b) == (dividing ? INFINITE : 0);
  const bool infinite = magnitude(a) == INFINITE || magnitude(b) == (dividing ? 0 : INFINITE);
  if (is_nan(a) || is_nan(b) || (zero && infinite))
    return QUIET_NAN;
  return ((a ^ b) & SIGN) | (zero ? 0 : INFINITE);
}

REGISTERS Bits NAME(mul, 3)(Bits a, Bits b) {
  if (is_special(a) || is_special(b))
    return special_result(a, b, false);
  int first, second;
  const Bits x = unpack(a, &first), y = unpack(b, &second);
  return pack((a ^ b) & SIGN, first + second - BIAS, high_product(x << 1, y << 1));
}

REGISTERS Bits NAME(div, 3)(Bits a, Bits b) {
  if (is_special(a) || is_special(b))
    return special_result(a, b, true);
  int first, second;
  Bits rest = unpack(a, &first), quotient = 0;
  const Bits divisor = unpack(b, &second);
  constexpr int steps = FRACTION_BITS + 3;
  for (short left = steps; left; --left, rest <<= 1) {
    quotient <<= 1;
    if (rest >= divisor) {
      rest -= divisor;
      quotient |= 1;
    }
  }
  return pack((a ^ b) & SIGN, first - second + BIAS, quotient << (POINT + 1 - steps) | (rest != 0));
}

static inline short compare(Bits a, Bits b, short unordered) {
  if (is_nan(a) || is_nan(b))
    return unordered;
  if (a == b || !magnitude(a | b))
    return 0;
  return ((a | b) & SIGN ? a > b : a < b) ? -1 : 1;
}

REGISTERS short NAME(le, 2)(Bits a, Bits b) { return compare(a, b, 1); }
REGISTERS short NAME(ge, 2)(Bits a, Bits b) { return compare(a, b, -1); }
REGISTERS short NAME(lt, 2)(Bits a, Bits b) { return NAME(le, 2)(a, b); }
REGISTERS short NAME(eq, 2)(Bits a, Bits b) { return NAME(le, 2)(a, b); }
REGISTERS short NAME(ne, 2)(Bits a, Bits b) { return NAME(le, 2)(a, b); }
REGISTERS short NAME(gt, 2)(Bits a, Bits b) { return NAME(ge, 2)(a, b); }
REGISTERS short NAME(unord, 2)(Bits a, Bits b) { return is_nan(a) || is_nan(b); }

REGISTERS Bits NAME(floatunsi, )(uint32_t n) { return pack(false, BIAS + POINT, n); }
REGISTERS Bits NAME(floatsi, )(int32_t n) { return pack(n < 0, BIAS + POINT, n < 0 ? -(uint32_t)n : (uint32_t)n); }

REGISTERS uint32_t NAME(fixuns, si)(Bits x) {
  const int exponent = exponent_field(x) - BIAS;
  if (exponent < 0 || exponent > 31)
    return exponent < 0 ? 0 : UINT32_C(1) << 31;
  const uint32_t n = (uint32_t)((x << (WIDTH - 1 - FRACTION_BITS) | SIGN) >> (WIDTH - 32)) >> (31 - exponent);
  return x & SIGN ? -n : n;
}

REGISTERS int32_t NAME(fix, si)(Bits x) { return NAME(fixuns, si)(x); }
