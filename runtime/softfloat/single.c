// The compiler's helpers for float. A CPU's own file of this name takes its place.
#include "softfloat/single.h"

/// The high half of a product, whose lowest bit also stands for the low half.
static Bits high_product(Bits a, Bits b) {
  const uint64_t product = (uint64_t)a * b;
  return product >> 32 | ((Bits)product != 0);
}

#include "softfloat/operations.h"

REGISTERS Bits __truncdfsf2(uint64_t x) {
  const int field = x >> 52 & 2047;
  const uint64_t fraction = x << 12;
  if (field == 2047 && fraction)
    return (x >> 32 & SIGN) | QUIET_NAN;
  return pack(x >> 63, field - 1023 + BIAS, ONE | fraction >> 34 | (fraction << 30 != 0));
}
