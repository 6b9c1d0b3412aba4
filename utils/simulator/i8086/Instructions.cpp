// The 8086 instructions that take more than a line.
#include <utility>

#include "utils/simulator/i8086/Access.h"

namespace segue::simulator::i8086 {

// Arithmetic

Form Cpu::arithmetic(u8 opcode) {
  const AluOp op = AluOp(opcode >> 3);
  const bool writes = op != AluOp::Cmp;
  if (opcode & 4) {
    const u16 result = alu().apply(op, readRegister(AX), fetchImmediate(operands_.word));
    if (writes)
      writeRegister(AX, result);
    return Form::AluAccumulator;
  }
  fetchModRm();
  if (opcode & 2) {
    const u16 result = alu().apply(op, readRegister(regField()), readOperand());
    if (writes)
      writeRegister(regField(), result);
    return byOperand(Form::Alu);
  }
  const u16 result = alu().apply(op, readOperand(), readRegister(regField()));
  if (writes)
    writeOperand(result);
  return byOperand(writes ? Form::Modify : Form::Alu);
}

Form Cpu::arithmeticImmediate(u8 opcode) {
  fetchModRm();
  const AluOp op = AluOp(regField());
  u16 immediate = fetchImmediate(opcode == 0x81);
  if (opcode == 0x83)
    immediate = u16(i8(immediate));
  const u16 result = alu().apply(op, readOperand(), immediate);
  if (op == AluOp::Cmp)
    return byOperand(Form::CompareImmediate);
  writeOperand(result);
  return byOperand(Form::ModifyImmediate);
}

Form Cpu::unaryGroup() {
  fetchModRm();
  // On a real 8086 a REP prefix changes the sign of some of these results.
  if (repeat_ != Repeat::No)
    reject(undefined);
  switch (regField()) {
  case 0: alu().logical(readOperand() & fetchImmediate(operands_.word)); return byOperand(Form::TestImmediate);
  case 2: writeOperand(~readOperand()); return byOperand(Form::Negate);
  case 3: writeOperand(alu().subtract(0, readOperand(), false)); return byOperand(Form::Negate);
  case 4:
  case 5: return multiply(regField() == 5);
  case 6:
  case 7: return divide(regField() == 7);
  default: reject(undefined);
  }
}

Form Cpu::incrementGroup() {
  fetchModRm();
  const unsigned operation = regField();
  const bool far = operation == 3 || operation == 5;
  if (operation > (operands_.word ? 6 : 1) || (far && !inMemory()))
    reject(undefined);
  const u16 value = readOperand();
  switch (operation) {
  case 2:
    push(ip);
    ip = value;
    return byOperand(Form::CallIndirect);
  case 3: callFar(loadWord(operandSegment_, operandOffset_ + 2), value); return Form::CallFarIndirect;
  case 4: ip = value; return byOperand(Form::JumpIndirect);
  case 5: jumpFar(loadWord(operandSegment_, operandOffset_ + 2), value); return Form::JumpFarIndirect;
  case 6: push(operands_.modRm == 0xF0 + SP ? value - 2 : value); return byOperand(Form::PushOperand);
  default: writeOperand(alu().incrementOrDecrement(value, operation == 1)); return byOperand(Form::Increment);
  }
}

Form Cpu::shift(unsigned count, Form form) {
  const ShiftOp op = ShiftOp(regField());
  if (op == ShiftOp::Undefined)
    reject(undefined);
  writeOperand(alu().shift(op, readOperand(), count));
  return byOperand(form);
}

namespace {

i64 widen(u32 value, unsigned bits, bool isSigned) {
  return isSigned && value >> (bits - 1) ? i64(value) - (i64(1) << bits) : value;
}

} // namespace

Form Cpu::multiply(bool isSigned) {
  const unsigned bits = operands_.word ? 16 : 8;
  const i64 accumulator = widen(readRegister(AX), bits, isSigned);
  const i64 operand = widen(readOperand(), bits, isSigned);
  const i64 product = accumulator * operand;
  reg[AX] = u16(product);
  if (operands_.word)
    reg[DX] = u16(product >> 16);
  const bool fits = product == widen(readRegister(AX), bits, isSigned);
  flags.carry = flags.overflow = !fits;
  operands_.dataCycles = u16(multiplyCycles(bits, isSigned, accumulator, operand, fits));
  return byOperand(Form::MultiplyDivide);
}

Form Cpu::divide(bool isSigned) {
  const unsigned bits = operands_.word ? 16 : 8;
  const i64 dividend = widen(operands_.word ? u32(reg[DX]) << 16 | reg[AX] : reg[AX], 2 * bits, isSigned);
  const i64 divisor = widen(readOperand(), bits, isSigned);
  const Form form = byOperand(Form::MultiplyDivide);
  operands_.dataCycles = u16(divideCycles(bits, isSigned, dividend, divisor));
  if (divisor == 0)
    return raise(0, form);
  // Unlike its successors, the 8086 cannot produce the most negative quotient.
  const i64 quotient = dividend / divisor;
  const i64 largest = (i64(1) << (bits - isSigned)) - 1;
  if (quotient > largest || quotient < -largest - (model_ != Model::I8086))
    return raise(0, form);
  writeRegister(AX, u16(quotient));
  writeRegister(operands_.word ? unsigned(DX) : unsigned(AH), u16(dividend % divisor));
  return form;
}

Form Cpu::decimalAdjust(bool subtract) {
  const u8 value = byteRegister(AL);
  const bool adjustLow = (value & 15) > 9 || flags.auxiliary;
  const bool adjustHigh = value > (flags.auxiliary ? 0x9F : 0x99) || flags.carry;
  const u16 correction = u16(adjustLow * 0x06 + adjustHigh * 0x60);
  setByteRegister(AL, u8(Alu(flags, false).apply(subtract ? AluOp::Sub : AluOp::Add, value, correction)));
  flags.auxiliary = adjustLow;
  flags.carry = adjustHigh;
  return Form::DecimalAdjust;
}

Form Cpu::asciiAdjust(bool subtract) {
  const bool adjust = (reg[AX] & 15) > 9 || flags.auxiliary;
  const int direction = !adjust ? 0 : subtract ? -1 : 1;
  setByteRegister(AL, (byteRegister(AL) + 6 * direction) & 15);
  setByteRegister(AH, u8(byteRegister(AH) + direction));
  flags.auxiliary = flags.carry = adjust;
  return variantIf(adjust, Form::AsciiAdjust);
}

Form Cpu::asciiMultiply() {
  const u8 base = fetchByte(), value = byteRegister(AL);
  operands_.dataCycles = u16(asciiMultiplyCycles(value, base));
  const u16 remainder = Alu(flags, false).logical(base ? value % base : 0);
  if (base == 0)
    return raise(0, Form::AsciiMultiply);
  reg[AX] = u16(value / base << 8 | remainder);
  return Form::AsciiMultiply;
}

Form Cpu::asciiDivide() {
  const u8 base = fetchByte();
  operands_.dataCycles = u16(asciiDivideCycles(base));
  reg[AX] = Alu(flags, false).add(byteRegister(AL), u8(byteRegister(AH) * base), false);
  return Form::AsciiDivide;
}

// Moves and strings

Form Cpu::moveSegment(bool toSegment) {
  operands_.word = true;
  fetchModRm();
  if (regField() > DS || (toSegment && regField() == CS))
    reject(undefined);
  if (toSegment)
    seg[regField()] = readOperand();
  else
    writeOperand(seg[regField()]);
  return byOperand(toSegment ? Form::Load : Form::StoreSegment);
}

Form Cpu::loadFarPointer(SegmentRegister target) {
  fetchMemoryModRm();
  reg[regField()] = loadWord(operandSegment_, operandOffset_);
  seg[target] = loadWord(operandSegment_, operandOffset_ + 2);
  return Form::LoadFarPointer;
}

// The 8087 works alongside the CPU. Later processors wait for it by themselves.
Form Cpu::escape(u8 opcode) {
  fetchModRm();
  if (inMemory())
    loadWord(operandSegment_, operandOffset_);
  if (!coprocessor)
    return byOperand(Form::Escape);
  if (model_ != Model::I8086)
    timing.waitUntil(coprocessorDone_);
  if (timing.cycles8088() < coprocessorDone_ && !Coprocessor::needsNoWait(opcode, operands_.modRm))
    reject("8087 instruction with no WAIT, while the one before is under way,");
  try {
    if (model_ != Model::I8086 && opcode == 0xDF && operands_.modRm == 0xE0) {
      reg[AX] = coprocessor->status();
    } else {
      const unsigned cycles = coprocessor->execute(opcode, operands_.modRm, operandSegment_, operandOffset_);
      coprocessorDone_ = std::max(coprocessorDone_, timing.cycles8088() + cycles);
    }
  } catch (const Coprocessor::Fault &fault) {
    reject(fault.reason);
  }
  return byOperand(Form::Escape);
}

Form Cpu::output(u16 port, Form form) {
  onOutput(port, byteRegister(AL));
  return form;
}

Form Cpu::exchange() {
  fetchModRm();
  const u16 value = readOperand();
  writeOperand(readRegister(regField()));
  writeRegister(regField(), value);
  return byOperand(Form::Exchange);
}

Form Cpu::string(u8 opcode, Form single, Form repeated) {
  if (repeat_ == Repeat::No) {
    stringElement(opcode);
    return single;
  }
  if (reg[CX] == 0)
    return Form::RepeatNothing;
  const bool compares = single == Form::Cmps || single == Form::Scas;
  timing.charge(Form::RepeatStart, operands_);
  while (reg[CX] != 0) {
    stringElement(opcode);
    --reg[CX];
    if (compares && flags.zero != (repeat_ == Repeat::WhileZero))
      return repeated;
    timing.charge(repeated, operands_);
  }
  return Form::RepeatEnd;
}

void Cpu::stringElement(u8 opcode) {
  const int stride = (operands_.word ? 2 : 1) * (flags.direction ? -1 : 1);
  const auto advance = [&](WordRegister index) { return std::exchange(reg[index], u16(reg[index] + stride)); };
  const auto source = [&] { return load(dataSegment(), advance(SI)); };
  switch (opcode & 0xFE) {
  case 0xA4: store(seg[ES], advance(DI), source()); break;
  case 0xA6: alu().subtract(source(), load(seg[ES], advance(DI)), false); break;
  case 0xAA: store(seg[ES], advance(DI), readRegister(AX)); break;
  case 0xAC: writeRegister(AX, source()); break;
  case 0xAE: alu().subtract(readRegister(AX), load(seg[ES], advance(DI)), false); break;
  case 0x6C: store(seg[ES], advance(DI), floatingBus); break;
  case 0x6E: source(); break;
  }
}

// Transfers of control

Form Cpu::branchIf(bool condition, Form form) {
  const i8 distance = i8(fetchByte());
  if (condition)
    ip += distance;
  return variantIf(condition, form);
}

Form Cpu::returnFrom(bool far, u16 argumentBytes, Form form) {
  ip = pop();
  if (far)
    seg[CS] = pop();
  reg[SP] += argumentBytes;
  return form;
}

Form Cpu::enter() {
  const u16 frameSize = fetchWord();
  const unsigned level = fetchByte() & 0x1F;
  push(reg[BP]);
  const u16 frame = reg[SP];
  for (unsigned i = 1; i < level; ++i)
    push(loadWord(seg[SS], u16(reg[BP] - 2 * i)));
  if (level > 0)
    push(frame);
  reg[BP] = frame;
  reg[SP] -= frameSize;
  operands_.dataCycles = u16(level * cyclesPerEnterLevel);
  return Form::Enter;
}

void Cpu::jumpFar(u16 segment, u16 offset) {
  seg[CS] = segment;
  ip = offset;
}

void Cpu::callFar(u16 segment, u16 offset) {
  push(seg[CS]);
  push(ip);
  jumpFar(segment, offset);
}

void Cpu::interrupt(u8 vector) {
  const u16 offset = memory_.word(0, vector * 4), segment = memory_.word(0, vector * 4 + 2);
  push(flags.pack());
  flags.trap = flags.interrupt = false;
  callFar(segment, offset);
}

Form Cpu::raise(u8 vector, Form interrupted) {
  timing.charge(interrupted, operands_);
  operands_ = {};
  interrupt(vector);
  return Form::Exception;
}

} // namespace segue::simulator::i8086
