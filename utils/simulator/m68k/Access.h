// How the 68000's instructions reach the bus and their operands.
#pragma once

#include <utility>

#include "utils/simulator/m68k/Cpu.h"
#include "utils/simulator/m68k/Timing.h"

namespace segue::simulator::m68k {

inline u32 Cpu::fetch(Size size) {
  const Size stored = size == Byte ? Word : size;
  const u32 value = load(pc, stored);
  pc += stored;
  return value & maskOf(size);
}

inline u32 Cpu::load(u32 address, Size size) {
  cycles += timing::busCycle * (size == Long ? 2 : 1);
  return size == Byte ? memory_.byte(address) : size == Word ? memory_.word(address) : memory_.longWord(address);
}

inline void Cpu::store(u32 address, Size size, u32 value) {
  cycles += timing::busCycle * (size == Long ? 2 : 1);
  if (size == Byte)
    memory_.setByte(address, u8(value));
  else if (size == Word)
    memory_.setWord(address, u16(value));
  else
    memory_.setLong(address, value);
}

inline void Cpu::push(u32 value, Size size) { store(reg[SP] -= size, size, value); }

inline u32 Cpu::pop(Size size) { return load(std::exchange(reg[SP], reg[SP] + size), size); }

inline u32 Cpu::indexed(u32 base) {
  const u32 extension = fetch(Word);
  if (extension & 0x0700)
    reject("68020 index extension word " + hex(extension, 4));
  cycles += timing::indexing;
  return base + signExtend(extension, Byte) + signExtend(reg[extension >> 12], extension & 0x0800 ? Long : Word);
}

inline Operand Cpu::resolve(Mode mode, unsigned number, Size size) {
  u32 &base = reg[A0 + number];
  const u32 stride = size == Byte && A0 + number == SP ? Word : size;
  const u32 here = pc;
  switch (mode) {
  case DataRegister: return {mode, size, number};
  case AddressRegister: return {mode, size, A0 + number};
  case Indirect: return {mode, size, base};
  case PostIncrement: return {mode, size, std::exchange(base, base + stride)};
  case PreDecrement: return {mode, size, base -= stride};
  case Displaced: return {mode, size, base + signExtend(fetch(Word), Word)};
  case Indexed: return {mode, size, indexed(base)};
  case AbsoluteShort: return {mode, size, signExtend(fetch(Word), Word)};
  case AbsoluteLong: return {mode, size, fetch(Long)};
  case PcDisplaced: return {mode, size, here + signExtend(fetch(Word), Word)};
  case PcIndexed: return {mode, size, indexed(here)};
  default: return {mode, size, fetch(size)};
  }
}

inline Operand Cpu::effectiveAddress(Size size) {
  if (modeField() == PreDecrement)
    cycles += timing::preDecrement;
  return resolve(modeField(), lowRegister(), size);
}

inline u32 Cpu::read(const Operand &operand) {
  if (operand.inRegister())
    return reg[operand.where] & maskOf(operand.size);
  return operand.mode == Immediate ? operand.where : load(operand.where, operand.size);
}

inline void Cpu::write(const Operand &operand, u32 value) {
  const u32 mask = maskOf(operand.size);
  if (operand.inRegister())
    reg[operand.where] = (reg[operand.where] & ~mask) | (value & mask);
  else
    store(operand.where, operand.size, value);
}

} // namespace segue::simulator::m68k
