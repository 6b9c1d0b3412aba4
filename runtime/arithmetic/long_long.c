// Division of 64-bit integers, for the compiler. Nothing here may itself divide in 64 bits.
#include "internal/big.h"

static uint64_t divide_by_limb(uint64_t *dividend, uint16_t divisor) {
  uint16_t limbs[] = {*dividend, *dividend >> 16, *dividend >> 32, *dividend >> 48};
  *dividend = __big_divide(limbs, COUNT(limbs), divisor);
  return (uint64_t)((uint32_t)limbs[3] << 16 | limbs[2]) << 32 | ((uint32_t)limbs[1] << 16 | limbs[0]);
}

/// Returns the quotient, and leaves the remainder in place of the dividend.
OUT_OF_LINE static uint64_t divide(uint64_t *dividend, uint64_t divisor) {
  if (divisor <= UINT16_MAX)
    return divide_by_limb(dividend, divisor);

  // One step for each bit of the quotient.
  uint64_t rest = *dividend, quotient = 0;
  int steps = 1;
  for (; divisor <= rest >> 8; steps += 8)
    divisor <<= 8;
  for (; divisor <= rest >> 1; ++steps)
    divisor <<= 1;
  for (; steps; --steps, divisor >>= 1) {
    quotient <<= 1;
    if (rest >= divisor) {
      rest -= divisor;
      quotient |= 1;
    }
  }
  *dividend = rest;
  return quotient;
}

static uint64_t negated_if(bool negative, uint64_t value) { return negative ? -value : value; }

REGISTERS uint64_t __udivdi3(uint64_t a, uint64_t b) { return divide(&a, b); }

REGISTERS uint64_t __umoddi3(uint64_t a, uint64_t b) {
  divide(&a, b);
  return a;
}

REGISTERS int64_t __divdi3(int64_t a, int64_t b) {
  return negated_if((a < 0) != (b < 0), __udivdi3(negated_if(a < 0, a), negated_if(b < 0, b)));
}

REGISTERS int64_t __moddi3(int64_t a, int64_t b) {
  return negated_if(a < 0, __umoddi3(negated_if(a < 0, a), negated_if(b < 0, b)));
}
