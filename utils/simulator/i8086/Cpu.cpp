// Decodes 8086 instructions, and performs the simple ones.
#include <utility>

#include "utils/simulator/i8086/Access.h"

namespace segue::simulator::i8086 {

void Cpu::step() {
  startCs_ = seg[CS];
  startIp_ = ip;
  override_.reset();
  repeat_ = Repeat::No;
  const bool singleStepping = flags.trap;
  Form form;
  do {
    const u8 opcode = opcode_ = fetchByte();
    timing.takeOpcode();
    operands_ = {.word = (opcode & 1) != 0};
    form = execute(opcode);
    timing.charge(form, operands_);
    if (form == Form::Prefix && ip == startIp_)
      reject("endless prefixes");
  } while (form == Form::Prefix);
  ++instructions;
  if (singleStepping)
    takeInterrupt(1);
}

void Cpu::leaveService() {
  ip = memory_.word(seg[SS], reg[SP]);
  seg[CS] = memory_.word(seg[SS], reg[SP] + 2);
  flags = Flags::unpack(memory_.word(seg[SS], reg[SP] + 4));
  reg[SP] += 6;
}

// STI, and a MOV or POP to a segment register, hold interrupts off for one more instruction.
bool Cpu::interruptible() const {
  return flags.interrupt && opcode_ != 0xFB && opcode_ != 0x8E && (opcode_ & 0xE7) != 0x07;
}

void Cpu::takeInterrupt(u8 vector) {
  interrupt(vector);
  timing.charge(Form::Exception, {});
}

void Cpu::reject(const std::string &reason) const {
  std::string bytes;
  for (u16 i = 0; i < 4; ++i)
    bytes += " " + hex(memory_.byte(startCs_, startIp_ + i), 2);
  throw Stop(reason + " at " + location() + " (bytes" + bytes + ")");
}

Form Cpu::execute(u8 opcode) {
  const unsigned low = opcode & 7;
  switch (opcode) {
  // Prefixes.
  case 0x26:
  case 0x2E:
  case 0x36:
  case 0x3E: override_ = SegmentRegister(opcode >> 3 & 3); return Form::Prefix;
  case 0xF0: return Form::Prefix;
  case 0xF2: repeat_ = Repeat::WhileNotZero; return Form::Prefix;
  case 0xF3: repeat_ = Repeat::WhileZero; return Form::Prefix;

  // Arithmetic.
  case 0x00 ... 0x05:
  case 0x08 ... 0x0D:
  case 0x10 ... 0x15:
  case 0x18 ... 0x1D:
  case 0x20 ... 0x25:
  case 0x28 ... 0x2D:
  case 0x30 ... 0x35:
  case 0x38 ... 0x3D: return arithmetic(opcode);
  case 0x80 ... 0x83: return arithmeticImmediate(opcode);
  case 0x40 ... 0x47:
  case 0x48 ... 0x4F:
    reg[low] = Alu(flags, true).incrementOrDecrement(reg[low], opcode & 8);
    return Form::IncrementWord;
  case 0x84:
  case 0x85:
    fetchModRm();
    alu().logical(readOperand() & readRegister(regField()));
    return byOperand(Form::Alu);
  case 0xA8:
  case 0xA9: alu().logical(readRegister(AX) & fetchImmediate(operands_.word)); return Form::AluAccumulator;
  case 0xD0:
  case 0xD1: fetchModRm(); return shift(1, Form::ShiftOnce);
  case 0xD2:
  case 0xD3: {
    const unsigned count = byteRegister(CL) & (model_ == Model::I8086 ? 0xFF : 0x1F);
    fetchModRm();
    operands_.dataCycles = u16(count * cyclesPerShiftedBit);
    return shift(count, Form::ShiftByCl);
  }
  case 0xF6:
  case 0xF7: return unaryGroup();
  case 0xFE:
  case 0xFF: return incrementGroup();
  case 0x27:
  case 0x2F: return decimalAdjust(opcode & 8);
  case 0x37:
  case 0x3F: return asciiAdjust(opcode & 8);
  case 0xD4: return asciiMultiply();
  case 0xD5: return asciiDivide();
  case 0x98: reg[AX] = u16(i8(reg[AX])); return Form::ByteToWord;
  case 0x99: reg[DX] = reg[AX] & 0x8000 ? 0xFFFF : 0; return variantIf(reg[DX] != 0, Form::WordToLong);

  // Moves.
  case 0x88:
  case 0x89:
    fetchModRm();
    writeOperand(readRegister(regField()));
    return byOperand(Form::Store);
  case 0x8A:
  case 0x8B:
    fetchModRm();
    writeRegister(regField(), readOperand());
    return byOperand(Form::Load);
  case 0x8C:
  case 0x8E: return moveSegment(opcode & 2);
  case 0x8D:
    fetchMemoryModRm();
    reg[regField()] = operandOffset_;
    return Form::LoadAddress;
  case 0xA0:
  case 0xA1: writeRegister(AX, load(dataSegment(), fetchWord())); return Form::LoadAccumulator;
  case 0xA2:
  case 0xA3: store(dataSegment(), fetchWord(), readRegister(AX)); return Form::StoreAccumulator;
  case 0xB0 ... 0xB7: setByteRegister(low, u8(fetchImmediate(false))); return Form::LoadImmediate;
  case 0xB8 ... 0xBF: reg[low] = fetchImmediate(true); return Form::LoadImmediate;
  case 0xC6:
  case 0xC7:
    fetchModRm();
    if (regField() != 0)
      reject(undefined);
    writeOperand(fetchImmediate(operands_.word));
    return byOperand(Form::StoreImmediate);
  case 0xC4: return loadFarPointer(ES);
  case 0xC5: return loadFarPointer(DS);
  case 0x86:
  case 0x87: return exchange();
  case 0x90 ... 0x97: std::swap(reg[AX], reg[low]); return Form::ExchangeAccumulator;
  case 0xD7:
    operands_.word = false;
    writeRegister(AL, load(dataSegment(), reg[BX] + byteRegister(AL)));
    return Form::Translate;

  // The stack. PUSH SP stores the decremented value.
  case 0x50 ... 0x57: push(low == SP ? reg[SP] - 2 : reg[low]); return Form::PushRegister;
  case 0x58 ... 0x5F: reg[low] = pop(); return Form::PopRegister;
  case 0x06:
  case 0x0E:
  case 0x16:
  case 0x1E: push(seg[opcode >> 3]); return Form::PushSpecial;
  case 0x07:
  case 0x17:
  case 0x1F: seg[opcode >> 3] = pop(); return Form::PopRegister;
  case 0x8F:
    fetchModRm();
    if (regField() != 0)
      reject(undefined);
    writeOperand(pop());
    return byOperand(Form::PopOperand);

  // Flags.
  case 0x9C: push(flags.pack()); return Form::PushSpecial;
  case 0x9D: flags = Flags::unpack(pop()); return Form::PopRegister;
  case 0x9E: flags = Flags::unpack((flags.pack() & 0xFF00) | byteRegister(AH)); return Form::StoreFlags;
  case 0x9F: setByteRegister(AH, u8(flags.pack())); return Form::LoadFlags;
  case 0xF5: flags.carry = !flags.carry; return Form::FlagOperation;
  case 0xF8:
  case 0xF9: flags.carry = opcode & 1; return Form::FlagOperation;
  case 0xFA:
  case 0xFB: flags.interrupt = opcode & 1; return Form::FlagOperation;
  case 0xFC:
  case 0xFD: flags.direction = opcode & 1; return Form::FlagOperation;

  // Strings.
  case 0xA4:
  case 0xA5: return string(opcode, Form::Movs, Form::MovsStep);
  case 0xA6:
  case 0xA7: return string(opcode, Form::Cmps, Form::CmpsStep);
  case 0xAA:
  case 0xAB: return string(opcode, Form::Stos, Form::StosStep);
  case 0xAC:
  case 0xAD: return string(opcode, Form::Lods, Form::LodsStep);
  case 0xAE:
  case 0xAF: return string(opcode, Form::Scas, Form::ScasStep);

  // Transfers of control.
  case 0x70 ... 0x77:
  case 0x78 ... 0x7F: return branchIf(flags.satisfy(opcode & 15), Form::Branch);
  case 0xE0: return branchIf(--reg[CX] != 0 && !flags.zero, Form::LoopIfNot);
  case 0xE1: return branchIf(--reg[CX] != 0 && flags.zero, Form::LoopIf);
  case 0xE2: return branchIf(--reg[CX] != 0, Form::Loop);
  case 0xE3: return branchIf(reg[CX] == 0, Form::LoopIf);
  case 0xEB: ip += i8(fetchImmediate(false)); return Form::Jump;
  case 0xE9: ip += fetchImmediate(true); return Form::Jump;
  case 0xE8: {
    const u16 distance = fetchImmediate(true);
    push(ip);
    ip += distance;
    return Form::Call;
  }
  case 0xEA: {
    const u16 offset = fetchWord();
    jumpFar(fetchWord(), offset);
    return Form::JumpFar;
  }
  case 0x9A: {
    const u16 offset = fetchWord();
    callFar(fetchWord(), offset);
    return Form::CallFar;
  }
  case 0xC2: return returnFrom(false, fetchImmediate(true), Form::ReturnAndPop);
  case 0xC3: return returnFrom(false, 0, Form::Return);
  case 0xCA: return returnFrom(true, fetchImmediate(true), Form::ReturnFarAndPop);
  case 0xCB: return returnFrom(true, 0, Form::ReturnFar);
  case 0xCC: interrupt(3); return Form::Breakpoint;
  case 0xCD: interrupt(fetchByte()); return Form::Interrupt;
  case 0xCE:
    if (flags.overflow)
      interrupt(4);
    return variantIf(flags.overflow, Form::Overflow);
  case 0xCF:
    ip = pop();
    seg[CS] = pop();
    flags = Flags::unpack(pop());
    return Form::InterruptReturn;

  // Other hardware. There is nothing to read from the ports.
  case 0xD8 ... 0xDF: return escape(opcode);
  case 0x9B: timing.waitUntil(coprocessorDone_); return Form::Wait;
  case 0xE4:
  case 0xE5:
    fetchByte();
    writeRegister(AX, floatingBus);
    return Form::InputFixed;
  case 0xEC:
  case 0xED: writeRegister(AX, floatingBus); return Form::InputVariable;
  case 0xE6:
  case 0xE7: return output(fetchByte(), Form::OutputFixed);
  case 0xEE:
  case 0xEF: return output(reg[DX], Form::OutputVariable);
  case 0xF4:
    if (!flags.interrupt || !onHalt())
      reject("HLT, with no interrupt to end it,");
    return Form::FlagOperation;

  case 0x60:
  case 0x61:
  case 0x62:
  case 0x68 ... 0x6F:
  case 0xC0:
  case 0xC1:
  case 0xC8:
  case 0xC9:
    if (model_ == Model::I8086)
      reject("80186 instruction");
    return execute186(opcode);
  case 0x0F:
  case 0x63:
  case 0x64 ... 0x67: reject("80286 or later instruction");
  default: reject(undefined);
  }
}

Form Cpu::execute186(u8 opcode) {
  switch (opcode) {
  case 0x60:
    for (u16 value : std::array(reg))
      push(value);
    return Form::PushAll;
  case 0x61:
    for (int index = DI; index >= AX; --index)
      if (const u16 value = pop(); index != SP)
        reg[index] = value;
    return Form::PopAll;
  case 0x62: {
    fetchMemoryModRm();
    const i16 index = i16(reg[regField()]);
    const i16 lower = i16(loadWord(operandSegment_, operandOffset_));
    const i16 upper = i16(loadWord(operandSegment_, operandOffset_ + 2));
    if (index >= lower && index <= upper)
      return Form::Bound;
    ip = startIp_;
    return raise(5, Form::Bound);
  }
  case 0x68: push(fetchImmediate(true)); return Form::PushImmediate;
  case 0x6A: push(u16(i8(fetchImmediate(false)))); return Form::PushImmediate;
  case 0x69:
  case 0x6B: {
    fetchModRm();
    const i32 factor = opcode == 0x69 ? i16(fetchImmediate(true)) : i8(fetchImmediate(false));
    const i32 product = i16(readOperand()) * factor;
    reg[regField()] = u16(product);
    flags.carry = flags.overflow = product != i16(product);
    return byOperand(Form::MultiplyImmediate);
  }
  case 0xC0:
  case 0xC1:
    fetchModRm();
    operands_.dataCycles = fetchByte() & 0x1F;
    return shift(operands_.dataCycles, Form::ShiftImmediate);
  case 0xC8: return enter();
  case 0xC9:
    reg[SP] = reg[BP];
    reg[BP] = pop();
    return Form::Leave;
  default: return string(opcode, Form::Movs, Form::MovsStep); // INS and OUTS.
  }
}

} // namespace segue::simulator::i8086
