#include "internal/big.h"

uint16_t __big_multiply(uint16_t *limbs, unsigned count, uint16_t factor, uint16_t carry) {
  for (; count; --count) {
    const uint32_t product = (uint32_t)*limbs * factor + carry;
    *limbs++ = product;
    carry = product >> 16;
  }
  return carry;
}

uint16_t __big_divide(uint16_t *limbs, unsigned count, uint16_t divisor) {
  uint16_t remainder = 0;
  for (limbs += count; count; --count) {
    const uint32_t part = (uint32_t)remainder << 16 | *--limbs;
    *limbs = part / divisor;
    remainder = (uint16_t)part - (unsigned)*limbs * divisor;
  }
  return remainder;
}
