// Seeded operands, the same on the host and on every target, with the bit patterns that break arithmetic.
#include <stdint.h>
#include <string.h>

static uint32_t random_bits(void) {
  static uint32_t state = 2463534242;
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

static unsigned below(unsigned limit) { return (uint16_t)random_bits() % limit; }

static uint64_t random_pattern(void) {
  uint64_t bits = random_bits();
  bits = bits << 32 | random_bits();
  const unsigned count = below(64);
  switch (below(5)) {
  case 0: return bits << count;
  case 1: return bits >> count;
  case 2: return UINT64_MAX << count;
  case 3: return ~(bits >> count);
  default: return bits;
  }
}

static unsigned random_exponent(unsigned infinite) {
  switch (below(8)) {
  case 0: return below(3);
  case 1: return infinite - below(3);
  case 2: return below(infinite);
  default: return infinite / 2 - 30 + below(60);
  }
}

static double random_double(void) {
  uint64_t bits = random_pattern() & 0x800FFFFFFFFFFFFF;
  bits |= (uint64_t)random_exponent(2047) << 52;
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static float random_float(void) {
  uint32_t bits = random_pattern() & 0x807FFFFF;
  bits |= (uint32_t)random_exponent(255) << 23;
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
