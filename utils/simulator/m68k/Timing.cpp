#include "utils/simulator/m68k/Timing.h"

#include <bit>
#include <cstdlib>

namespace segue::simulator::m68k::timing {

// Two cycles for each set bit.
unsigned multiplyUnsigned(u16 source) { return 34 + 2 * std::popcount(source); }

// Two cycles for each bit that differs from its right-hand neighbour.
unsigned multiplySigned(u16 source) { return multiplyUnsigned(u16(source ^ source << 1)); }

// Shift and subtract. A step is quickest when a carry makes the comparison needless.
unsigned divideUnsigned(u32 dividend, u16 divisor) {
  u32 remainder = dividend >> 16;
  if (remainder >= divisor)
    return 6;
  unsigned cycles = 72;
  for (unsigned bit = 15; bit > 0; --bit) {
    remainder = remainder << 1 | (dividend >> bit & 1);
    cycles += remainder > 0xFFFF ? 0 : remainder >= divisor ? 2 : 4;
    if (remainder >= divisor)
      remainder -= divisor;
  }
  return cycles;
}

// Divides magnitudes: two cycles for each zero among the quotient's upper fifteen bits.
unsigned divideSigned(i32 dividend, i16 divisor) {
  const i64 quotient = std::abs(i64(dividend) / divisor);
  if (quotient > 0xFFFF)
    return dividend < 0 ? 14 : 12;
  const unsigned forSigns = dividend < 0 ? (divisor < 0 ? 4 : 6) : (divisor < 0 ? 2 : 0);
  return 116 + forSigns + 2 * (15 - std::popcount(u16(quotient >> 1)));
}

} // namespace segue::simulator::m68k::timing
