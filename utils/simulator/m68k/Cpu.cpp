// The 68000's state, exceptions and instructions.
#include <utility>

#include "utils/simulator/m68k/Access.h"

namespace segue::simulator::m68k {

void Cpu::step() {
  const bool tracing = system_ & traceBit;
  opcode_ = u16(fetch(Word));
  startPc_ = pc - 2;
  decoder_[opcode_](*this);
  ++instructions;
  if (tracing)
    raise(Trace);
}

void Cpu::leaveService() {
  const u16 saved = memory_.word(reg[SP]);
  pc = memory_.longWord(reg[SP] + 2);
  reg[SP] += 6;
  setStatus(saved);
}

void Cpu::setStatus(u16 value) {
  if ((value ^ system_) & supervisorBit)
    std::swap(reg[SP], inactiveStack);
  system_ = value & 0xA700;
  alu_ = Alu::unpack(value);
  memory_.setSupervisor(supervisor());
}

void Cpu::writeStatus(u16 value, bool whole) { setStatus(whole ? value : system_ | u8(value)); }

void Cpu::raise(unsigned vector) {
  const u16 saved = status();
  setStatus((saved | supervisorBit) & ~traceBit);
  push(pc, Long);
  push(saved, Word);
  pc = load(vector * 4, Long);
  cycles += timing::exception;
}

bool Cpu::privileged() {
  if (supervisor())
    return true;
  pc = startPc_;
  raise(PrivilegeViolation);
  return false;
}

void Cpu::reject(const std::string &reason) const {
  throw Stop(reason + " at " + location() + " (opcode " + hex(opcode_, 4) + ")");
}

// Arithmetic and logic

void Cpu::compareMemory() {
  const Operand source = resolve(PostIncrement, lowRegister(), sizeField());
  combine(AluOp::Cmp, resolve(PostIncrement, highRegister(), sizeField()), source);
}

// Like Scc and MOVE from SR, CLR reads its operand before writing it.
void Cpu::clear() {
  const Operand target = effectiveAddress(sizeField());
  read(target);
  write(target, alu_.test(0, target.size));
  if (target.inRegister())
    cycles += timing::unaryOrCompare(target.size);
}

void Cpu::complement() {
  const Operand target = effectiveAddress(sizeField());
  write(target, alu_.test(~read(target), target.size));
  if (target.inRegister())
    cycles += timing::unaryOrCompare(target.size);
}

void Cpu::test() { alu_.test(read(effectiveAddress(sizeField())), sizeField()); }

void Cpu::testAndSet() {
  const Operand target = effectiveAddress(Byte);
  write(target, alu_.test(read(target), Byte) | 0x80);
  if (target.inMemory())
    cycles += timing::testAndSet;
}

void Cpu::extendSign() {
  const Operand target = resolve(DataRegister, lowRegister(), bit(6) ? Long : Word);
  write(target, alu_.test(signExtend(read(target), bit(6) ? Word : Byte), target.size));
}

void Cpu::swapHalves() {
  u32 &value = reg[lowRegister()];
  value = alu_.test(value << 16 | value >> 16, Long);
}

void Cpu::multiply() {
  const bool isSigned = bit(8);
  const u16 source = u16(read(effectiveAddress(Word)));
  u32 &target = reg[highRegister()];
  const u32 product = isSigned ? signExtend(target, Word) * signExtend(source, Word) : (target & 0xFFFF) * source;
  target = alu_.test(product, Long);
  cycles += isSigned ? timing::multiplySigned(source) : timing::multiplyUnsigned(source);
}

void Cpu::divide() {
  const bool isSigned = bit(8);
  const u16 source = u16(read(effectiveAddress(Word)));
  u32 &target = reg[highRegister()];
  alu_.carry = false;
  if (source == 0) {
    cycles += timing::zeroDivide;
    return raise(ZeroDivide);
  }
  cycles += isSigned ? timing::divideSigned(i32(target), i16(source)) : timing::divideUnsigned(target, source);
  const i64 dividend = isSigned ? i64(i32(target)) : target, divisor = isSigned ? i16(source) : source;
  const i64 quotient = dividend / divisor;
  if (quotient == (isSigned ? i16(quotient) : u16(quotient))) {
    target = u32(dividend % divisor) << 16 | alu_.test(u32(quotient), Word);
  } else {
    alu_.overflow = alu_.negative = true;
    alu_.zero = false;
  }
}

void Cpu::shiftRegister() {
  const unsigned count = bit(5) ? reg[highRegister()] % 64 : quickValue();
  const Operand target = resolve(DataRegister, lowRegister(), sizeField());
  write(target, alu_.shift(ShiftKind(opcode_ >> 3 & 3), bit(8), read(target), count, target.size));
  cycles += timing::shift(target.size, count);
}

void Cpu::shiftMemory() {
  const Operand target = effectiveAddress(Word);
  write(target, alu_.shift(ShiftKind(opcode_ >> 9 & 3), bit(8), read(target), 1, Word));
}

void Cpu::bitOperation() {
  enum { Test, Change, Clear, Set };
  const unsigned operation = opcode_ >> 6 & 3;
  const Size size = modeField() == DataRegister ? Long : Byte;
  const unsigned number = (bit(8) ? reg[highRegister()] : fetch(Word)) % bitsOf(size);
  const Operand target = effectiveAddress(size);
  const u32 value = read(target), mask = u32(1) << number;
  alu_.zero = (value & mask) == 0;
  if (operation == Change)
    write(target, value ^ mask);
  if (operation == Clear)
    write(target, value & ~mask);
  if (operation == Set)
    write(target, value | mask);
  if (target.inMemory())
    return;
  cycles += operation == Test ? timing::bitTest : timing::bitChange(number, operation == Clear);
}

// Moves

void Cpu::moveQuick() { reg[highRegister()] = alu_.test(signExtend(opcode_, Byte), Long); }

void Cpu::loadMultiple() {
  const Size size = bit(6) ? Long : Word;
  const u32 selected = fetch(Word);
  u32 address = effectiveAddress(size).where;
  for (unsigned i = 0; i < 16; ++i)
    if (selected >> i & 1)
      reg[i] = signExtend(load(std::exchange(address, address + size), size), size);
  if (modeField() == PostIncrement)
    reg[A0 + lowRegister()] = address;
  cycles += timing::loadMultiple;
}

void Cpu::storeMultiple() {
  const Size size = bit(6) ? Long : Word;
  const u32 selected = fetch(Word);
  const bool downwards = modeField() == PreDecrement;
  u32 address = downwards ? reg[A0 + lowRegister()] : effectiveAddress(size).where;
  for (unsigned i = 0; i < 16; ++i) {
    if (!(selected >> i & 1))
      continue;
    if (downwards)
      store(address -= size, size, reg[15 - i]);
    else
      store(std::exchange(address, address + size), size, reg[i]);
  }
  if (downwards)
    reg[A0 + lowRegister()] = address;
}

void Cpu::movePeripheral() {
  const Operand data = dataRegister(bit(6) ? Long : Word);
  u32 address = resolve(Displaced, lowRegister(), Byte).where, value = 0;
  for (int shift = bitsOf(data.size) - 8; shift >= 0; shift -= 8, address += 2) {
    if (bit(7))
      store(address, Byte, read(data) >> shift);
    else
      value |= load(address, Byte) << shift;
  }
  if (!bit(7))
    write(data, value);
}

void Cpu::exchange() {
  const bool bothAddress = bit(6) && bit(3);
  std::swap(reg[(bothAddress ? A0 : D0) + highRegister()], reg[(bit(3) ? A0 : D0) + lowRegister()]);
  cycles += timing::exchange;
}

void Cpu::loadAddress() {
  reg[A0 + highRegister()] = effectiveAddress(Long).where;
  cycles += timing::loadAddress(modeField());
}

void Cpu::pushAddress() {
  push(effectiveAddress(Long).where, Long);
  cycles += timing::loadAddress(modeField());
}

void Cpu::link() {
  u32 &frame = reg[A0 + lowRegister()];
  push(frame, Long);
  frame = reg[SP];
  reg[SP] += signExtend(fetch(Word), Word);
}

void Cpu::unlink() {
  u32 &frame = reg[A0 + lowRegister()];
  reg[SP] = frame;
  frame = pop(Long);
}

// The status register

void Cpu::moveFromStatus() {
  const Operand target = effectiveAddress(Word);
  read(target);
  write(target, status());
  if (target.inRegister())
    cycles += timing::readStatus;
}

void Cpu::moveToStatus() {
  const bool whole = bit(9);
  if (whole && !privileged())
    return;
  writeStatus(u16(read(effectiveAddress(Word))), whole);
  cycles += timing::moveToStatus;
}

void Cpu::moveUserStack() {
  if (!privileged())
    return;
  if (bit(3))
    reg[A0 + lowRegister()] = inactiveStack;
  else
    inactiveStack = reg[A0 + lowRegister()];
}

void Cpu::setOnCondition() {
  const Operand target = effectiveAddress(Byte);
  read(target);
  write(target, conditionHolds() ? 0xFF : 0);
  if (target.inRegister() && conditionHolds())
    cycles += timing::setTrue;
}

// Transfers of control

void Cpu::branch() {
  if (u8(opcode_) == 0xFF)
    reject("68020 long branch");
  const bool extended = u8(opcode_) == 0, isCall = opcode_ >> 8 == 0x61;
  const u32 base = pc;
  const u32 target = base + (extended ? signExtend(fetch(Word), Word) : signExtend(opcode_, Byte));
  const bool taken = isCall || conditionHolds();
  if (isCall)
    push(pc, Long);
  if (taken)
    pc = target;
  cycles += taken ? timing::branchTaken(extended) : timing::branchNotTaken;
}

void Cpu::decrementAndBranch() {
  const u32 target = resolve(PcDisplaced, 0, Word).where;
  if (conditionHolds()) {
    cycles += timing::branchNotTaken;
    return;
  }
  const Operand counter = resolve(DataRegister, lowRegister(), Word);
  const bool expired = read(counter) == 0;
  write(counter, read(counter) - 1);
  if (!expired)
    pc = target;
  cycles += expired ? timing::loopExpired : timing::branchTaken(true);
}

void Cpu::jump() {
  const u32 target = effectiveAddress(Long).where;
  const bool isCall = !bit(6);
  if (isCall)
    push(pc, Long);
  pc = target;
  cycles += timing::jump(modeField());
}

void Cpu::returnFromSubroutine() {
  pc = pop(Long);
  cycles += timing::returning;
}

// RTE and RTR.
void Cpu::returnAndRestore() {
  const bool whole = !bit(2);
  if (whole && !privileged())
    return;
  const u16 saved = u16(pop(Word));
  returnFromSubroutine();
  writeStatus(saved, whole);
}

void Cpu::trap() { raise(Trap0 + (opcode_ & 15)); }

void Cpu::trapOnOverflow() {
  if (alu_.overflow)
    raise(OverflowTrap);
}

void Cpu::check() {
  const i16 bound = i16(read(effectiveAddress(Word)));
  const i16 value = i16(alu_.test(reg[highRegister()], Word));
  if (value >= 0 && value <= bound) {
    cycles += timing::checkPassed;
    return;
  }
  cycles += timing::checkFailed(value > bound || i16(bound - value) < 0);
  raise(CheckFailed);
}

void Cpu::reset() {
  if (privileged())
    cycles += timing::reset;
}

} // namespace segue::simulator::m68k
