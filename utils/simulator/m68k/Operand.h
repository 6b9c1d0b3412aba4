// Operand sizes and addressing modes.
#pragma once

#include "utils/simulator/Basics.h"

namespace segue::simulator::m68k {

enum Size : u8 { Byte = 1, Word = 2, Long = 4 };

constexpr unsigned bitsOf(Size size) { return 8 * size; }
constexpr u32 maskOf(Size size) { return u32((u64(1) << bitsOf(size)) - 1); }
constexpr u32 signBitOf(Size size) { return u32(1) << (bitsOf(size) - 1); }
constexpr u32 signExtend(u32 value, Size size) { return ((value & maskOf(size)) ^ signBitOf(size)) - signBitOf(size); }

/// In encoding order. Higher values are undefined.
enum Mode : u8 {
  DataRegister,
  AddressRegister,
  Indirect,
  PostIncrement,
  PreDecrement,
  Displaced,
  Indexed,
  AbsoluteShort,
  AbsoluteLong,
  PcDisplaced,
  PcIndexed,
  Immediate,
};

constexpr Mode modeOf(unsigned modeField, unsigned registerField) {
  return Mode(modeField < 7 ? modeField : 7 + registerField);
}

/// A resolved effective address.
struct Operand {
  Mode mode;
  Size size;
  u32 where; // Register number 0-15, memory address or immediate value.

  bool inRegister() const { return mode <= AddressRegister; }
  bool inMemory() const { return !inRegister() && mode != Immediate; }
};

} // namespace segue::simulator::m68k
