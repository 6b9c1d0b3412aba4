// How the 8086's instructions reach the instruction stream, their operands and the stack.
#pragma once

#include "utils/simulator/i8086/Cpu.h"

namespace segue::simulator::i8086 {

inline u16 Cpu::fetchWord() {
  const u8 low = fetchByte();
  return u16(low | fetchByte() << 8);
}

inline u16 Cpu::fetchImmediate(bool word) {
  operands_.wordImmediate = word;
  return word ? fetchWord() : fetchByte();
}

inline void Cpu::fetchModRm() {
  operands_.modRm = fetchByte();
  if (!inMemory())
    return;
  const unsigned mode = operands_.modRm >> 6;
  SegmentRegister segment = DS;
  u16 offset = 0;
  switch (operands_.modRm & 7) {
  case 0: offset = reg[BX] + reg[SI]; break;
  case 1: offset = reg[BX] + reg[DI]; break;
  case 2:
    offset = reg[BP] + reg[SI];
    segment = SS;
    break;
  case 3:
    offset = reg[BP] + reg[DI];
    segment = SS;
    break;
  case 4: offset = reg[SI]; break;
  case 5: offset = reg[DI]; break;
  case 6:
    offset = mode == 0 ? fetchWord() : reg[BP];
    segment = mode == 0 ? DS : SS;
    break;
  case 7: offset = reg[BX]; break;
  }
  if (mode == 1)
    offset += i8(fetchByte());
  if (mode == 2)
    offset += fetchWord();
  operandSegment_ = dataSegment(segment);
  operandOffset_ = offset;
}

inline void Cpu::fetchMemoryModRm() {
  fetchModRm();
  if (!inMemory())
    reject(undefined);
}

inline u16 Cpu::loadWord(u16 segment, u16 offset) {
  if (offset & 1)
    timing.chargeOddWordAccess();
  return memory_.word(segment, offset);
}

inline void Cpu::storeWord(u16 segment, u16 offset, u16 value) {
  if (offset & 1)
    timing.chargeOddWordAccess();
  memory_.setWord(segment, offset, value);
}

inline u16 Cpu::load(u16 segment, u16 offset) {
  return operands_.word ? loadWord(segment, offset) : memory_.byte(segment, offset);
}

inline void Cpu::store(u16 segment, u16 offset, u16 value) {
  if (operands_.word)
    storeWord(segment, offset, value);
  else
    memory_.setByte(segment, offset, u8(value));
}

inline u16 Cpu::readRegister(unsigned index) const { return operands_.word ? reg[index] : byteRegister(index); }

inline void Cpu::writeRegister(unsigned index, u16 value) {
  if (operands_.word)
    reg[index] = value;
  else
    setByteRegister(index, u8(value));
}

inline u16 Cpu::readOperand() {
  return inMemory() ? load(operandSegment_, operandOffset_) : readRegister(operands_.modRm & 7);
}

inline void Cpu::writeOperand(u16 value) {
  if (inMemory())
    store(operandSegment_, operandOffset_, value);
  else
    writeRegister(operands_.modRm & 7, value);
}

inline void Cpu::push(u16 value) {
  reg[SP] -= 2;
  storeWord(seg[SS], reg[SP], value);
}

inline u16 Cpu::pop() {
  reg[SP] += 2;
  return loadWord(seg[SS], reg[SP] - 2);
}

} // namespace segue::simulator::i8086
