// Multiplication and shifts of 64-bit integers, for the compiler, from 32-bit halves. A CPU's own file of this name
// takes its place.
#include "internal/library.h"

static uint64_t join(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }
static uint32_t product(uint16_t a, uint16_t b) { return (uint32_t)a * b; }

REGISTERS uint64_t __muldi3(uint64_t a, uint64_t b) {
  const uint32_t x = a, y = b, x_high = a >> 32, y_high = b >> 32;
  const uint32_t low = product(x, y), first = product(x >> 16, y) + (low >> 16);
  const uint32_t second = product(x, y >> 16) + (uint16_t)first;
  uint32_t high = product(x >> 16, y >> 16) + (first >> 16) + (second >> 16);
  if (x_high)
    high += x_high * y;
  if (y_high)
    high += y_high * x;
  return join(high, second << 16 | (uint16_t)low);
}

REGISTERS uint64_t __ashldi3(uint64_t a, short count) {
  const uint32_t low = a, high = a >> 32;
  if (count >= 32)
    return join(low << (count - 32), 0);
  return count ? join(high << count | low >> (32 - count), low << count) : a;
}

REGISTERS uint64_t __lshrdi3(uint64_t a, short count) {
  const uint32_t low = a, high = a >> 32;
  if (count >= 32)
    return high >> (count - 32);
  return count ? join(high >> count, low >> count | high << (32 - count)) : a;
}

REGISTERS int64_t __ashrdi3(int64_t a, short count) { return a < 0 ? ~__lshrdi3(~a, count) : __lshrdi3(a, count); }
