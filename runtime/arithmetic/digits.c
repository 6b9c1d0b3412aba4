#include "internal/big.h"

char *__digits(char *end, uint64_t value, unsigned base, char ten) {
  uint16_t limbs[] = {value, value >> 16, value >> 32, value >> 48};
  for (unsigned count = COUNT(limbs); count;) {
    if (!limbs[count - 1]) {
      --count;
      continue;
    }
    const unsigned digit = __big_divide(limbs, count, base);
    *--end = digit < 10 ? '0' + digit : ten + (digit - 10);
  }
  return end;
}
