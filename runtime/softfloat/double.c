// The compiler's helpers for double. A CPU's own file of this name takes its place.
#include "softfloat/double.h"

static uint64_t product(uint32_t a, uint32_t b) { return a && b ? (uint64_t)a * b : 0; }

/// The high half of a product, whose lowest bit also stands for the low half.
static Bits high_product(Bits a, Bits b) {
  const Bits low = product(a, b), first = product(a >> 32, b) + (low >> 32);
  const Bits second = product(a, b >> 32) + (uint32_t)first;
  return (product(a >> 32, b >> 32) + (first >> 32) + (second >> 32)) | ((uint32_t)(low | second) != 0);
}

#include "softfloat/operations.h"

REGISTERS Bits __extendsfdf2(uint32_t x) {
  const int field = x >> 23 & 255;
  const Bits fraction = (Bits)(x << 9) << 30;
  if (field == 255)
    return (Bits)(x >> 31) << 63 | (fraction ? QUIET_NAN : INFINITE);
  return pack(x >> 31, (field ? field : 1) - 127 + BIAS, field ? fraction | ONE : fraction);
}
