// Turns each family into its instructions, a block at a time so that the peephole pass can look at them together.
#include "targets/m68k/codegen/Emitter.h"

#include "targets/m68k/assembler/Table.h"
#include "targets/m68k/codegen/Peephole.h"

namespace segue::m68k {

using enum Mnemonic;

static Test testFor(codegen::Condition condition) {
  using enum ir::Predicate;
  static constexpr auto tests = std::to_array<std::pair<ir::Predicate, Test>>({{Eq, Test::Eq},
                                                                               {Ne, Test::Ne},
                                                                               {Ult, Test::Cs},
                                                                               {Ule, Test::Ls},
                                                                               {Ugt, Test::Hi},
                                                                               {Uge, Test::Cc},
                                                                               {Slt, Test::Lt},
                                                                               {Sle, Test::Le},
                                                                               {Sgt, Test::Gt},
                                                                               {Sge, Test::Ge}});
  if (condition.ofResult && !ir::isEquality(condition.predicate))
    return condition.predicate == Slt ? Test::Mi : Test::Pl;
  return std::ranges::find(tests, condition.predicate, &std::pair<ir::Predicate, Test>::first)->second;
}

static bool fitsBits(const Operand &operand, unsigned bits) {
  return operand.isImmediate() && operand.value.isNumber() && llvm::isIntN(bits, operand.value.addend);
}

void Emitter::put(Mnemonic mnemonic, unsigned size, const Operand &source, const Operand &destination) {
  pending_.push_back({instruction(mnemonic, size, source, destination), where_});
  assert(findRow(instruction(mnemonic, size, source, destination)) && "the 68000 has no such instruction");
}

void Emitter::putLabel(SymbolId symbol) {
  flush();
  piece_.add(assembler::Label{symbol}, where_);
}

void Emitter::flush() {
  if (context_.optimizes())
    improve(pending_, context_.forSize());
  piece_.items.append_range(pending_);
  pending_.clear();
}

Instruction *Emitter::lastWritten() { return std::get_if<Instruction>(&piece_.items.back().content); }

size_t Emitter::instructions(std::span<const Machine> rest) {
  depth_ = depths_[block_ - function_.blocks.data()];
  for (const auto [index, instruction] : llvm::enumerate(rest)) {
    where_ = instruction.location ? instruction.location : where_;
    scratchUsed_ = 0;
    const size_t written = pending_.size();
    write(instruction);
    if (index && rest[index - 1].family == &family::loadBase && written && pending_.size() > written)
      foldBase(written - 1, instruction);
    depth_ += stackEffect(instruction);
  }
  flush();
  return rest.size();
}

/// `user` has been written after the LEA at `position`.
void Emitter::foldBase(size_t position, const Machine &user) {
  const auto [slot, base, unused] = std::get<Instruction>(pending_[position].content).slots;
  const auto usesBase = [&](const codegen::Operand &operand) {
    return operand.isMemory() && operand.reads[0] && operand.reads[0].place == placeOf(Reg(base.reg));
  };
  if (slot.index || llvm::count_if(user.operands, usesBase) != 1)
    return;
  for (assembler::Item &item : llvm::drop_begin(pending_, position + 1))
    for (Operand &operand : std::get<Instruction>(item.content).slots)
      if (operand.index && operand.reg == base.reg && llvm::isInt<8>(operand.value.addend + slot.value.addend)) {
        operand.reg = slot.reg;
        operand.value.addend += slot.value.addend;
        pending_.erase(pending_.begin() + ptrdiff_t(position));
        return;
      }
}

void Emitter::jump(SymbolId target) { add(instruction(Bra, 0, label(target))); }

void Emitter::branch(codegen::Condition condition, SymbolId target) {
  const Test test = testFor(condition);
  Instruction *last = lastWritten();
  if (test == Test::Cc && last && *last == instruction(Subq, 2, imm(1), last->slots[1]) && last->slots[1].isRegister())
    *last = instruction(Dbra, 0, last->slots[1], label(target));
  else
    add(instruction(conditional(Bra, test), 0, label(target)));
}

Operand Emitter::convert(const codegen::Operand &operand) {
  const auto registerOf = [](const codegen::Ref &ref) { return ref ? registerNumbered(ref.place) : Reg::None; };
  if (operand.isImmediate())
    return imm(operand.constant);
  if (operand.isValue())
    return reg(registerNumbered(operand.place()));
  if (operand.slot != codegen::noSlot)
    return slotAddress(operand);
  return mem(operand.constant, registerOf(operand.reads[0]), registerOf(operand.reads[1]), Detail(operand.mode->code));
}

void Emitter::write(const Machine &instruction) {
  using namespace family;
  using Writer = void (Emitter::*)(const Machine &);
  static constexpr auto writers = std::to_array<std::pair<const Family *, Writer>>({
      {&test, &Emitter::comparison},
      {&testBit, &Emitter::comparison},
      {&compareWide, &Emitter::comparison},
      {&addWide, &Emitter::wide},
      {&subtractWide, &Emitter::wide},
      {&family::zeroExtend, &Emitter::zeroExtend},
      {&family::extendWord, &Emitter::extendWord},
      {&loadExtended, &Emitter::extendWord},
      {&family::spreadSign, &Emitter::spreadSign},
      {&family::twice, &Emitter::twice},
      {&family::push, &Emitter::push},
      {&family::pushBlock, &Emitter::pushBlock},
      {&family::call, &Emitter::call},
      {&family::jumpThroughTable, &Emitter::jumpThroughTable},
      {&allocateStack, &Emitter::changeStack},
      {&saveStack, &Emitter::changeStack},
      {&restoreStack, &Emitter::changeStack},
  });
  const auto *special = std::ranges::find(writers, instruction.family, &std::pair<const Family *, Writer>::first);
  if (special != writers.end())
    (this->*special->second)(instruction);
  else if (Mnemonic(instruction.family->code) == Cmp)
    comparison(instruction);
  else
    simple(instruction);
}

/// An instruction of the family's own mnemonic, with a constant in its shortest form.
void Emitter::simple(const Machine &instruction) {
  const auto mnemonic = Mnemonic(instruction.family->code);
  const unsigned size =
      mnemonic == Swap || mnemonic == Exg || mnemonic == Lea || mnemonic == Pea ? 0 : instruction.size;
  const Operand destination = convert(instruction.operands[0]);
  if (instruction.operands.size() == 1 || instruction.operands[1].result)
    return put(mnemonic, size, destination);

  const Operand source = convert(instruction.operands[1]);
  const bool takesWord = modeOf(destination) == Mode::Address && fitsBits(source, 16);
  if (mnemonic == Move && modeOf(destination) == Mode::Data && fitsBits(source, 8))
    put(Move, 4, source, destination);
  else if (mnemonic == Move && takesWord && source == imm(0))
    put(Sub, 4, destination, destination);
  else if (mnemonic == Add && takesWord && (source.value.addend < 1 || source.value.addend > 8))
    put(Lea, 0, mem(Reg(destination.reg), source.value.addend), destination);
  else
    put(mnemonic, takesWord && (mnemonic == Move || mnemonic == Cmp) ? 2 : size, source, destination);
}

void Emitter::comparison(const Machine &instruction) {
  const codegen::Operand &last = instruction.operands.back();
  const Operand truth = last.view ? convert(last) : Operand();
  // If the comparison does not need the outcome's register, that is cleared first and not extended after.
  const bool isFree =
      last.view == truthView::zeroOrOne && last.bytes > 1 &&
      llvm::none_of(llvm::drop_end(instruction.operands), [&](const codegen::Operand &operand) {
        return llvm::any_of(operand.reads, [&](const auto &ref) { return ref && ref.place == last.place(); });
      });
  if (isFree)
    put(Move, 4, imm(0), truth);

  const codegen::Operand &first = instruction.operands[0];
  if (instruction.family == &family::compareWide)
    wide(instruction);
  else if (instruction.family == &family::testBit)
    put(Btst, first.isMemory() ? 1 : 0, convert(instruction.operands[1]), convert(first));
  else if (instruction.family == &family::test && first.isValue() && codegen::contains(addressRegisters, first.place()))
    put(Cmp, 2, imm(0), convert(first));
  else
    simple(instruction);
  if (!last.view)
    return;

  put(conditional(St, testFor(instruction.condition)), 0, truth);
  if (last.view == truthView::zeroOrOne)
    put(Neg, 1, truth);
  for (unsigned size = 2; size <= last.bytes && !isFree; size *= 2)
    put(Ext, size, truth);
}

void Emitter::wide(const Machine &instruction) {
  const auto &operands = instruction.operands;
  const auto mnemonic = Mnemonic(instruction.family->code);
  put(mnemonic, 4, convert(operands[2]), convert(operands[0]));
  put(mnemonic == Add ? Addx : Subx, 4, convert(operands[3]), convert(operands[1]));
}

void Emitter::zeroExtend(const Machine &instruction) {
  const Operand result = convert(instruction.operands[0]);
  const Operand source = convert(instruction.operands[1]);
  put(Move, 4, imm(0), result);
  put(Move, instruction.size, source, result);
}

void Emitter::extendWord(const Machine &instruction) {
  const Operand result = convert(instruction.operands[0]);
  const Operand source = convert(instruction.operands.back());
  if (source != result || modeOf(result) == Mode::Address)
    put(Move, 2, source, result);
  if (modeOf(result) == Mode::Data)
    put(Ext, 4, result);
}

void Emitter::spreadSign(const Machine &instruction) {
  const Operand value = convert(instruction.operands[0]);
  put(Add, instruction.size, value, value);
  put(Subx, instruction.size, value, value);
}

void Emitter::twice(const Machine &instruction) {
  const Operand value = convert(instruction.operands[0]);
  if (value.isMemory())
    put(Lsl, 2, value);
  else
    put(Add, instruction.size, value, value);
}

void Emitter::push(const Machine &instruction) {
  const Operand source = convert(instruction.operands[0]);
  if (source == imm(0) && context_.forSize())
    put(Clr, instruction.size, preDecrement(Reg::SP));
  else if (instruction.size == 4 && fitsBits(source, 16))
    put(Pea, 0, mem(source.value));
  else
    put(Move, instruction.size, source, preDecrement(Reg::SP));
}

void Emitter::pushBlock(const Machine &instruction) {
  constexpr int64_t mostUnrolled = 6;
  const Operand from = postIncrement(registerNumbered(instruction.operands[0].place()));
  const Reg to = registerNumbered(instruction.operands[1].place());
  const int64_t steps = instruction.operands[3].constant.addend / instruction.size;
  moveStack(-stackEffect(instruction));
  put(Move, 4, reg(Reg::SP), reg(to));
  if (steps <= mostUnrolled) {
    for (int64_t step = 0; step < steps; ++step)
      put(Move, instruction.size, from, postIncrement(to));
    return;
  }
  const Operand counter = convert(instruction.operands[2]);
  const SymbolId loop = context_.unit.localLabel();
  put(Move, 4, imm(steps), counter);
  putLabel(loop);
  put(Move, instruction.size, from, postIncrement(to));
  put(Sub, 4, imm(1), counter);
  put(Bne, 0, label(loop));
}

void Emitter::call(const Machine &instruction) {
  const Operand callee = convert(instruction.operands[0]);
  if (callee.isImmediate() && callee.value.symbol == context_.symbol(*function_.source))
    put(Bsr, 0, mem(callee.value));
  else
    put(Jsr, 0, mem(callee.value, Reg(callee.reg)));
  moveStack(-stackEffect(instruction));
}

/// The table follows the jump, and holds distances from itself.
void Emitter::jumpThroughTable(const Machine &instruction) {
  const Operand index = convert(instruction.operands[0]);
  if (block_->table.size() > largestCopiedTable) {
    const auto [dispatch, isNew] = dispatches_.try_emplace({block_->table, index.reg}, context_.unit.localLabel());
    if (!isNew)
      return put(Bra, 0, label(dispatch->second));
    putLabel(dispatch->second);
  }
  const SymbolId table = context_.unit.localLabel();
  const unsigned size = isLong_ ? 4 : 2;
  const Operand entry = mem(Value::address(table), Reg::PC, Reg(index.reg), isLong_ ? LongSized : WordSized);
  if (isLong_) {
    put(And, 4, imm(0xFFFF), index);
    put(Lsl, 4, imm(2), index);
  } else {
    put(Add, 2, index, index);
  }
  put(Move, size, entry, index);
  put(Jmp, 0, entry);
  putLabel(table);
  for (const codegen::BlockId target : block_->table)
    piece_.add(assembler::Word{Value::difference(labelOf(target), table), uint8_t(size)}, where_);
}

void Emitter::changeStack(const Machine &instruction) {
  const Operand value = convert(instruction.operands[0]);
  if (instruction.family == &family::restoreStack)
    return put(Move, 4, value, reg(Reg::SP));
  if (instruction.family == &family::allocateStack) {
    put(Sub, 4, convert(instruction.operands[1]), reg(Reg::SP));
    checkStack();
  }
  put(Move, 4, reg(Reg::SP), value);
}

} // namespace segue::m68k
