#include "utils/simulator/i8086/Timing.h"

#include <bit>
#include <cstdlib>

namespace segue::simulator::i8086 {

namespace {

struct Cost {
  unsigned dataSheet;
  const char *script;
};

constexpr Cost costs[] = {
#define FORM(name, dataSheet, script) {dataSheet, script},
#include "utils/simulator/i8086/Forms.def"
#undef FORM
};

// Shift and subtract: one more cycle for each subtraction that needed a comparison.
unsigned divisionLoopCycles(unsigned bits, u32 dividend, u32 divisor) {
  unsigned cycles = 8 * bits;
  u32 remainder = dividend >> bits;
  bool subtracted = false;
  for (unsigned bit = bits; bit-- > 0;) {
    remainder = remainder << 1 | (dividend >> bit & 1);
    subtracted = remainder >= divisor;
    cycles += subtracted && remainder >> bits == 0;
    if (subtracted)
      remainder -= divisor;
  }
  return cycles + 2 * subtracted;
}

} // namespace

// Shift and add, on magnitudes: one more cycle for each set bit of the accumulator.
unsigned multiplyCycles(unsigned bits, bool isSigned, i64 accumulator, i64 operand, bool productFits) {
  const unsigned forSigns = accumulator < 0 ? (operand < 0 ? 11 : 24) : (operand < 0 ? 21 : 10);
  return 19 + 6 * bits + std::popcount(u16(std::abs(accumulator))) + productFits + isSigned * forSigns;
}

// An overflow is noticed before the loop if the magnitudes reveal it, and otherwise after it.
unsigned divideCycles(unsigned bits, bool isSigned, i64 dividend, i64 divisor) {
  const u32 numerator = u32(std::abs(dividend)), denominator = u32(std::abs(divisor));
  const unsigned before = isSigned ? 24 + 4 * (dividend < 0) - (divisor < 0) : 14;
  if (numerator >> bits >= denominator)
    return before;
  const unsigned after = !isSigned ? 0 : numerator / denominator >> (bits - 1) ? 7 : 11;
  return before + divisionLoopCycles(bits, numerator, denominator) + after;
}

unsigned asciiMultiplyCycles(u8 value, u8 base) { return 10 + (base ? divisionLoopCycles(8, value, base) : 0); }

unsigned asciiDivideCycles(u8 base) { return 56 + std::popcount(base); }

void Timing::computeAddress(u8 modRm) {
  constexpr unsigned registerCycles[8] = {7, 8, 8, 7, 5, 5, 5, 5};
  const unsigned mode = modRm >> 6, base = modRm & 7;
  queue_.takeByte();
  if (mode == 3)
    return;
  if (mode == 0 && base == 6) {
    dataSheetCycles_ += 6;
    queue_.work(1);
    queue_.takeByte();
    queue_.takeByte();
    queue_.work(1);
    return;
  }
  // The data sheet's figure includes the two cycles that take opcode and ModR/M.
  dataSheetCycles_ += registerCycles[base];
  queue_.work(registerCycles[base] - 2);
  if (mode == 0)
    return;
  dataSheetCycles_ += 4;
  queue_.takeByte();
  if (mode == 2)
    queue_.takeByte();
  else
    queue_.work(1);
  queue_.work(2);
}

// Unrolls a script at compile time.
template <Form form, unsigned step> void Timing::runScript(Timing &timing, const Operands &operands) {
  constexpr char action = costs[u8(form)].script[step];
  PrefetchQueue &queue = timing.queue_;
  if constexpr (action == '\0') {
    timing.dataSheetCycles_ += costs[u8(form)].dataSheet + operands.dataCycles;
  } else {
    if constexpr (action == 'x')
      queue.work(operands.dataCycles);
    else if constexpr (action == 'q')
      queue.takeByte();
    else if constexpr (action == 'e')
      timing.computeAddress(operands.modRm);
    else if constexpr (action == 'r')
      queue.read(1 + operands.word);
    else if constexpr (action == 'w')
      queue.write(1 + operands.word);
    else if constexpr (action == 'R')
      queue.read(2);
    else if constexpr (action == 'W')
      queue.write(2);
    else if constexpr (action == 's')
      queue.suspend();
    else if constexpr (action == 'f')
      queue.flush();
    else if constexpr (action == 'i') {
      queue.takeByte();
      if (operands.wordImmediate)
        queue.takeByte();
      else
        queue.work(1);
    } else {
      static_assert(action >= '1' && action <= '9');
      queue.work(action - '0');
    }
    runScript<form, step + 1>(timing, operands);
  }
}

void Timing::charge(Form form, const Operands &operands) {
  static constexpr void (*scripts[])(Timing &, const Operands &) = {
#define FORM(name, dataSheet, script) runScript<Form::name>,
#include "utils/simulator/i8086/Forms.def"
#undef FORM
  };
  scripts[u8(form)](*this, operands);
}

} // namespace segue::simulator::i8086
