#include "targets/i8086/codegen/Emitter.h"

namespace segue::i8086 {

using codegen::Condition;
using codegen::contains;
using ir::Predicate;
using enum Mnemonic;

namespace {

Mnemonic jumpIf(Condition condition) {
  switch (condition.predicate) {
  case Predicate::Eq: return Je;
  case Predicate::Ult: return Jb;
  case Predicate::Ule: return Jbe;
  case Predicate::Slt: return condition.ofResult ? Js : Jl;
  case Predicate::Sle: return Jle;
  default: return inverse(jumpIf(condition.inverse()));
  }
}

bool isRegister(const Operand &operand, bool (*ofKind)(Reg)) {
  return operand.isRegister() && ofKind(Reg(operand.reg));
}
bool isHalved(Reg reg) { return reg >= Reg::AX && reg <= Reg::BX; }
bool isBase(Reg reg) { return reg == Reg::BX || reg == Reg::BP; }
bool isIndex(Reg reg) { return reg == Reg::SI || reg == Reg::DI; }
bool isPointer(Reg reg) { return isBase(reg) || isIndex(reg); }

bool addressUses(const Operand &memory, const Operand &reg) {
  return memory.reg == reg.reg || memory.index == reg.reg || memory.segment == reg.reg;
}

Operand displaced(Operand memory, int bytes) {
  memory.value.addend += bytes;
  return memory;
}

/// One half of a word that is in memory or in AX, BX, CX or DX.
Operand half(const Operand &word, bool high) {
  if (word.isMemory())
    return displaced(word, high);
  return reg(high ? highByte(Reg(word.reg)) : lowByte(Reg(word.reg)));
}

} // namespace

Emitter::Emitter(codegen::Context &context, codegen::Function &function, const Options &options)
    : codegen::Emitter(context, function),
      options_(options),
      frame_(*function.source, options, context.optimizes()),
      isFar_(isCalledFar(*function.source)) {}

Reg Emitter::registerAt(codegen::Place place) {
  static constexpr std::array registers{Reg::AX, Reg::DX, Reg::CX, Reg::BX, Reg::SI,
                                        Reg::DI, Reg::BP, Reg::ES, Reg::DS};
  return place < registers.size() ? registers[place] : Reg::None;
}

Operand Emitter::operand(const codegen::Operand &source, unsigned size) const {
  if (source.isImmediate())
    return source.view == FixedRegister ? reg(Reg(source.constant.addend)) : imm(source.constant);
  if (source.isValue()) {
    const Operand word = reg(registerAt(source.place()));
    return size == 1 && contains(halved, source.place()) ? half(word, source.view == HighByte) : word;
  }
  const auto part = [&](unsigned index) {
    return source.reads[index] ? registerAt(source.reads[index].place) : Reg::None;
  };
  Value displacement = source.constant;
  displacement.addend += source.view == HighByte;
  if (source.slot != codegen::noSlot) {
    const codegen::Slot &slot = function_.slots[source.slot];
    displacement.addend = int16_t(displacement.addend + slot.offset + (slot.isArgument ? argumentsFromBp() : 0));
    return mem(displacement, Reg::BP, part(0));
  }
  displacement.addend = int16_t(displacement.addend);
  static constexpr std::array implied{Reg::DS, Reg::SS, Reg::CS};
  Reg segment = source.reads[2] ? part(2) : implied[source.mode->code];
  if (frame_.stackIsData && !frame_.allocatesDs && segment != Reg::ES && segment != Reg::CS)
    segment = Reg::None;
  if (segment == (part(0) == Reg::BP || part(1) == Reg::BP ? Reg::SS : Reg::DS))
    segment = Reg::None;
  return mem(displacement, part(0), part(1), segment);
}

size_t Emitter::instructions(Code rest) {
  const codegen::Instruction &first = rest.front();
  const bool countsOrTests =
      (first.family == &family::countDown || first.family == &family::testZero) && first.size == 2;
  if (rest.size() == 1 && block_->exit == codegen::Block::Exit::Branch && countsOrTests &&
      first.operands[0].isValue() && first.operands[0].place() == CX) {
    counterTest_ = &first;
    return 1;
  }
  if (rest.size() > 1 && combinePair(rest))
    return 2;
  const bool flagsLive = flagsAreLive(rest.subspan(1));
  if (first.family->code < uint16_t(Pseudo::Move))
    plain(first, flagsLive);
  else
    pseudo(first, flagsLive);
  return 1;
}

void Emitter::branch(Condition condition, SymbolId target) {
  if (const codegen::Instruction *test = std::exchange(counterTest_, nullptr)) {
    const bool counts = test->family == &family::countDown;
    if (condition.predicate == (counts ? Predicate::Ne : Predicate::Eq) && (counts || context_.forSize()))
      return put(counts ? Loop : Jcxz, 0, label(target));
    pseudo(*test, true);
  }
  put(jumpIf(condition), 0, label(target));
}

/// Makes LEA of a move and an addition, and LES or LDS of two loads.
bool Emitter::combinePair(Code rest) {
  const codegen::Instruction &first = rest[0], &second = rest[1];
  if (first.family != &family::move || !first.operands[0].isValue() || second.size != 2)
    return false;
  const Operand to = operand(first, 0), from = operand(first, 1);
  if (second.family == &family::move && from.isMemory() && second.operands[0].isValue()) {
    const Operand nextTo = operand(second, 0), nextFrom = operand(second, 1);
    const bool segmentFirst = isRegister(to, isSegmentRegister);
    const Operand &segment = segmentFirst ? to : nextTo, &offset = segmentFirst ? nextTo : to;
    const bool changesAddress = addressUses(nextFrom, to) || (to == reg(Reg::DS) && nextFrom.reg != uint8_t(Reg::BP));
    if (changesAddress || !isRegister(segment, isSegmentRegister) || !isRegister(offset, isWordRegister) ||
        nextFrom != displaced(from, segmentFirst ? -2 : 2) ||
        (segmentFirst && first.operands[1].slot == codegen::noSlot))
      return false;
    put(segment == reg(Reg::ES) ? Les : Lds, 2, offset, segmentFirst ? nextFrom : from);
    return true;
  }
  if ((second.family != &family::add && second.family != &family::step) || !isRegister(from, isPointer) ||
      operand(second, 0) != to || flagsAreLive(rest.subspan(2)))
    return false;
  const Operand addend = operand(second, 1);
  if (addend.isImmediate())
    put(Lea, 2, to, mem(addend.value, Reg(from.reg)));
  else if (addend != to && isRegister(addend, isBase(Reg(from.reg)) ? isIndex : isBase))
    put(Lea, 2, to, mem({}, Reg(from.reg), Reg(addend.reg)));
  else
    return false;
  return true;
}

void Emitter::plain(const codegen::Instruction &instruction, bool flagsLive) {
  const auto mnemonic = Mnemonic(instruction.family->code);
  const unsigned size = instruction.size;
  std::array<Operand, 3> operands;
  for (const auto [slot, source] : llvm::zip(operands, instruction.operands))
    slot = operand(source, size);
  auto &[a, b, c] = operands;

  if (instruction.family->forms.data() == family::multiplyForms)
    return put(mnemonic, size, b);
  if (instruction.family->forms.data() == family::divideForms)
    return put(mnemonic, size, size == 1 ? b : c);
  if (instruction.family->forms.data() == family::shiftForms && b.isRegister())
    b = reg(Reg::CL);
  // Logic that leaves one half of a word alone is shorter on the other half.
  const bool hasHalves = isRegister(a, isHalved) || (a.isMemory() && instruction.operands[0].slot != codegen::noSlot);
  if ((mnemonic == And || mnemonic == Or || mnemonic == Xor) && size == 2 && !flagsLive && hasHalves &&
      b.isImmediate() && b.value.isNumber()) {
    const uint16_t changed = mnemonic == And ? ~b.value.addend : b.value.addend;
    if (const bool high = (changed & 0xFF) == 0; high || changed <= 0xFF)
      return put(mnemonic, 1, half(a, high), imm(int8_t(b.value.addend >> (high ? 8 : 0))));
  }
  put(mnemonic, size, a, b, c);
}

void Emitter::pseudo(const codegen::Instruction &instruction, bool flagsLive) {
  const unsigned size = instruction.size;
  const Operand a = operand(instruction, 0), b = instruction.operands.size() > 1 ? operand(instruction, 1) : Operand();
  switch (Pseudo(instruction.family->code)) {
  case Pseudo::Move: return move(size, a, b);
  case Pseudo::LoadImmediate: {
    const unsigned width = a.isRegister() ? sizeOf(Reg(a.reg)) : size;
    return b == imm(0) ? clear(width, a, flagsLive) : put(Mov, width, a, b);
  }
  case Pseudo::LoadFar: return loadFar(instruction);
  case Pseudo::Step: return step(instruction);
  case Pseudo::TestZero: return a.isRegister() ? put(Test, size, a, a) : put(Cmp, size, a, imm(0));
  case Pseudo::TestBits:
    if (const uint16_t mask = b.value.addend;
        isRegister(a, isHalved) && b.isImmediate() && b.value.isNumber() && (mask <= 0xFF || !(mask & 0xFF)))
      return put(Test, 1, half(a, mask > 0xFF), imm(mask > 0xFF ? mask >> 8 : mask));
    return b.isMemory() ? put(Test, size, b, a) : put(Test, size, a, b);
  case Pseudo::SetIf: return setIf(instruction);
  case Pseudo::ClearHigh:
  case Pseudo::ClearLow: {
    const bool high = instruction.family == &family::clearHigh;
    return a.isMemory() || isRegister(a, isHalved) ? clear(1, half(a, high), false)
                                                   : put(And, 2, a, imm(high ? 0xFF : -0x100));
  }
  case Pseudo::SwapBytes: return put(Xchg, 1, a, half(operand(instruction.operands[0], 2), true));
  case Pseudo::ExtendByte: return put(Cbw);
  case Pseudo::SignWord:
    if (a == reg(Reg::DX) && b == reg(Reg::AX))
      return put(Cwd);
    move(2, a, b);
    put(Shl, 2, a, imm(1));
    return put(Sbb, 2, a, a);
  case Pseudo::ShiftLoop: return shiftLoop(instruction);
  case Pseudo::LoadAndStep:
  case Pseudo::StoreAndStep: return accessAndStep(instruction);
  case Pseudo::Copy: return blockOperation(instruction, Movsb, Movsw);
  case Pseudo::Fill: return blockOperation(instruction, Stosb, Stosw);
  case Pseudo::Call: return call(instruction);
  case Pseudo::JumpTable:
    return put(Jmp, distance::Near, mem(Value::address(tableLabel()), Reg(a.reg), Reg::None, Reg::CS));
  }
}

void Emitter::move(unsigned size, const Operand &to, const Operand &from) {
  if (to == from)
    return;
  if (!isRegister(to, isSegmentRegister) || !isRegister(from, isSegmentRegister))
    return put(Mov, size, to, from);
  put(Push, 2, from);
  put(Pop, 2, to);
}

void Emitter::clear(unsigned size, const Operand &target, bool flagsLive) {
  if (target.isRegister() && !flagsLive)
    put(Xor, size, target, target);
  else
    put(Mov, size, target, imm(0));
}

void Emitter::step(const codegen::Instruction &instruction) {
  const Operand target = operand(instruction, 0);
  const int64_t amount = instruction.operands[1].constant.addend;
  if (target.isMemory() && std::abs(amount) > 1)
    return put(Add, instruction.size, target, imm(amount));
  for (int64_t done = 0; done < std::abs(amount); ++done)
    put(amount > 0 ? Inc : Dec, instruction.size, target);
}

void Emitter::loadFar(const codegen::Instruction &instruction) {
  const Operand offset = operand(instruction, 0), segment = operand(instruction, 1), from = operand(instruction, 2);
  if (isRegister(segment, isSegmentRegister))
    return put(segment == reg(Reg::ES) ? Les : Lds, 2, offset, from);
  if (!addressUses(from, offset)) {
    put(Mov, 2, offset, from);
    put(Mov, 2, segment, displaced(from, 2));
  } else if (!addressUses(from, segment)) {
    put(Mov, 2, segment, displaced(from, 2));
    put(Mov, 2, offset, from);
  } else {
    put(Push, 2, displaced(from, 2));
    put(Mov, 2, offset, from);
    put(Pop, 2, segment);
  }
}

void Emitter::setIf(const codegen::Instruction &instruction) {
  const Operand result = operand(instruction, 0);
  const bool asMask = instruction.operands[1].isNumber(-1);
  const Predicate predicate = instruction.condition.predicate;
  if (predicate == Predicate::Ult || predicate == Predicate::Uge) {
    if (asMask && predicate == Predicate::Uge)
      put(Cmc);
    put(Sbb, 2, result, result);
    if (!asMask)
      put(predicate == Predicate::Ult ? Neg : Inc, 2, result);
    return;
  }
  const SymbolId done = context_.unit.localLabel();
  put(Mov, 2, result, imm(0));
  put(jumpIf(instruction.condition.inverse()), 0, label(done));
  put(asMask ? Dec : Inc, 2, result);
  add(assembler::Label{done});
}

void Emitter::shiftLoop(const codegen::Instruction &instruction) {
  const auto first = Mnemonic(instruction.operands[3].constant.addend);
  const bool isLeft = first == Shl;
  const SymbolId again = context_.unit.localLabel(), done = context_.unit.localLabel();
  if (instruction.operands[4].isNumber(1))
    put(Jcxz, 0, label(done));
  add(assembler::Label{again});
  put(first, 2, operand(instruction, isLeft ? 0 : 1), imm(1));
  put(isLeft ? Rcl : Rcr, 2, operand(instruction, isLeft ? 1 : 0), imm(1));
  put(Loop, 0, label(again));
  add(assembler::Label{done});
}

void Emitter::accessAndStep(const codegen::Instruction &instruction) {
  const auto &operands = instruction.operands;
  const bool loads = instruction.family == &family::loadAndStep, isByte = instruction.size == 1;
  const Reg pointer = registerAt(operands[1].place());
  const Reg segment = operands.size() > 2 ? registerAt(operands[2].place()) : Reg::DS;
  if (operands[0].place() == AX && loads && pointer == Reg::SI)
    return put(isByte ? Lodsb : Lodsw, 0, segment == Reg::DS ? Operand() : reg(segment));
  if (operands[0].place() == AX && !loads && pointer == Reg::DI && segment == Reg::ES)
    return put(isByte ? Stosb : Stosw);
  const Operand value = operand(instruction, 0), memory = mem({}, pointer, Reg::None, segment);
  put(Mov, instruction.size, loads ? value : memory, loads ? memory : value);
  for (unsigned done = 0; done < instruction.size; ++done)
    put(Inc, 2, reg(pointer));
}

void Emitter::blockOperation(const codegen::Instruction &instruction, Mnemonic byByte, Mnemonic byWord) {
  const Operand length = operand(instruction, 3), cx = reg(Reg::CX);
  if (length.isRegister()) {
    if (!context_.forSize()) {
      put(Shr, 2, cx, imm(1));
      put(Rep);
      put(byWord);
      put(Adc, 2, cx, cx);
    }
    put(Rep);
    return put(byByte);
  }
  const int64_t words = length.value.addend / 2;
  const bool repeats = contains(instruction.clobbers, CX);
  if (repeats) {
    put(Mov, 2, cx, imm(words));
    put(Rep);
  }
  for (int64_t done = 0; done < (repeats ? 1 : words); ++done)
    put(byWord);
  if (length.value.addend % 2)
    put(byByte);
}

void Emitter::call(const codegen::Instruction &instruction) {
  const auto kind = CallKind(instruction.operands[2].constant.addend);
  if (kind == CallKind::Interrupt || kind == CallKind::InterruptInThisSegment)
    put(Pushf);
  if (kind == CallKind::FarInThisSegment || kind == CallKind::InterruptInThisSegment)
    put(Push, 2, reg(Reg::CS));
  put(Call, kind == CallKind::Far || kind == CallKind::Interrupt ? distance::Far : distance::Near,
      operand(instruction, 0));

  const int64_t bytes = instruction.operands[1].constant.addend;
  const bool cxIsFree = contains(instruction.clobbers, CX) &&
                        llvm::none_of(instruction.operands,
                                      [](const codegen::Operand &each) { return each.result && each.place() == CX; });
  if (bytes > (!cxIsFree ? 0 : context_.forSize() ? 4 : 2))
    return put(Add, 2, reg(Reg::SP), imm(bytes));
  for (int64_t popped = 0; popped < bytes; popped += 2)
    put(Pop, 2, reg(Reg::CX));
}

} // namespace segue::i8086
