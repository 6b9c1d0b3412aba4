// Division of 64-bit integers, for the compiler. Nothing here may itself divide in 64 bits.
#include "internal/big.h"

enum { LIMBS = 4 };

static void split(uint16_t *limbs, uint64_t value) {
  limbs[0] = value, limbs[1] = value >> 16, limbs[2] = value >> 32, limbs[3] = value >> 48;
}

static uint64_t join(const uint16_t *limbs) {
  return (uint64_t)((uint32_t)limbs[3] << 16 | limbs[2]) << 32 | ((uint32_t)limbs[1] << 16 | limbs[0]);
}

/// Takes the largest multiple of a divisor whose top bit is set from `count` + 1 limbs, and returns the factor.
static uint16_t divide_once(uint16_t *rest, const uint16_t *divisor, unsigned count) {
  const uint16_t top = divisor[count - 1];
  uint16_t digit = rest[count] >= top ? UINT16_MAX : ((uint32_t)rest[count] << 16 | rest[count - 1]) / top;
  if (!digit)
    return 0;
  uint16_t carry = 0;
  for (unsigned i = 0; i < count; ++i) {
    const uint32_t product = (uint32_t)digit * divisor[i] + carry;
    carry = (product >> 16) + (rest[i] < (uint16_t)product);
    rest[i] -= product;
  }
  // The estimate is at most two too large.
  for (rest[count] -= carry; rest[count]; rest[count] += carry, --digit) {
    carry = 0;
    for (unsigned i = 0; i < count; ++i) {
      const uint32_t sum = (uint32_t)rest[i] + divisor[i] + carry;
      rest[i] = sum;
      carry = sum >> 16;
    }
  }
  return digit;
}

/// Long division in 16-bit digits. Returns the remainder or the quotient.
OUT_OF_LINE static uint64_t divide(uint64_t a, uint64_t b, bool remainder) {
  uint16_t rest[LIMBS + 1], divisor[LIMBS], quotient[LIMBS] = {};
  split(rest, a);
  if (b <= UINT16_MAX) {
    const uint16_t left = __big_divide(rest, LIMBS, b);
    return remainder ? left : join(rest);
  }
  split(divisor, b);
  unsigned count = LIMBS, scale = 1;
  while (!divisor[count - 1])
    --count;
  for (uint16_t top = divisor[count - 1]; top < 0x8000; top <<= 1)
    scale <<= 1;
  __big_multiply(divisor, count, scale, 0);
  rest[LIMBS] = __big_multiply(rest, LIMBS, scale, 0);
  for (int i = LIMBS - count; i >= 0; --i)
    quotient[i] = divide_once(rest + i, divisor, count);
  if (remainder)
    __big_divide(rest, count, scale);
  return join(remainder ? rest : quotient);
}

static uint64_t negated_if(bool negative, uint64_t value) { return negative ? -value : value; }

REGISTERS uint64_t __udivdi3(uint64_t a, uint64_t b) { return divide(a, b, false); }
REGISTERS uint64_t __umoddi3(uint64_t a, uint64_t b) { return divide(a, b, true); }

REGISTERS int64_t __divdi3(int64_t a, int64_t b) {
  return negated_if((a < 0) != (b < 0), __udivdi3(negated_if(a < 0, a), negated_if(b < 0, b)));
}

REGISTERS int64_t __moddi3(int64_t a, int64_t b) {
  return negated_if(a < 0, __umoddi3(negated_if(a < 0, a), negated_if(b < 0, b)));
}
