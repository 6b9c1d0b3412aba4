// The PC's timer: channel 0 of the 8253, its line on the 8259, and the BIOS's handler for it.
//
// Until a program hooks INT 8 or INT 1Ch, the BIOS's tick count advances at no cost, so that the timer does not blur
// cycle counts.
#pragma once

#include "utils/simulator/Program.h"
#include "utils/simulator/i8086/Cpu.h"

namespace segue::simulator::i8086 {

class Timer {
public:
  /// With a period, interrupts come that often, hooked or not.
  Timer(Memory &memory, Cpu &cpu, std::optional<u64> period);

  /// The cycle after which `update` has something to do.
  u64 due() const { return pending_ ? 0 : nextTick_; }
  /// Counts the ticks that have passed, and interrupts the CPU if it can be.
  void update(bool mayInterrupt);

private:
  bool isWanted() const;
  void output(u16 port, u8 value);
  bool halt();

  Memory &memory_;
  Cpu &cpu_;
  bool forced_;
  u64 period_, nextTick_;
  bool pending_ = false;
  bool inService_ = false;
  std::optional<u8> lowByte_; ///< Of a divisor that is being written.
};

} // namespace segue::simulator::i8086
