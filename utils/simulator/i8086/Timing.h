// Counts cycles two ways: as the 8086 data sheet does, and as an 8088 spends them.
#pragma once

#include "utils/simulator/i8086/PrefetchQueue.h"

namespace segue::simulator::i8086 {

enum class Form : u8 {
#define FORM(name, dataSheet, script) name,
#include "utils/simulator/i8086/Forms.def"
#undef FORM
};

/// The Mem, Taken or Negative variant of `form` if `condition` holds.
constexpr Form variantIf(bool condition, Form form) { return Form(u8(form) + condition); }

/// What the cost of one executed instruction depends on, apart from its form.
struct Operands {
  u8 modRm = 0xC0;
  bool word = false;
  bool wordImmediate = false;
  u16 dataCycles = 0;
};

/// Data-dependent times. `bits` is 8 or 16.
unsigned multiplyCycles(unsigned bits, bool isSigned, i64 accumulator, i64 operand, bool productFits);
unsigned divideCycles(unsigned bits, bool isSigned, i64 dividend, i64 divisor);
unsigned asciiMultiplyCycles(u8 value, u8 base);
unsigned asciiDivideCycles(u8 base);
constexpr unsigned cyclesPerShiftedBit = 4;
constexpr unsigned cyclesPerEnterLevel = 16;

class Timing {
public:
  u64 cycles8086() const { return dataSheetCycles_; }
  u64 cycles8088() const { return queue_.now(); }

  void waitUntil(u64 cycle) {
    const unsigned idle = std::max(cycle, queue_.now()) - queue_.now();
    queue_.work(idle);
    dataSheetCycles_ += idle;
  }
  void takeOpcode() { queue_.takeByte(); }
  void charge(Form form, const Operands &operands);
  void chargeOddWordAccess() { dataSheetCycles_ += 4; }

private:
  template <Form form, unsigned step = 0> static void runScript(Timing &timing, const Operands &operands);
  void computeAddress(u8 modRm);

  u64 dataSheetCycles_ = 0;
  PrefetchQueue queue_;
};

} // namespace segue::simulator::i8086
