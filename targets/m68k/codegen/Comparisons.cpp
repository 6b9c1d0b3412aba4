// Selection of comparisons. Nearly every move changes the flags, so whatever uses a comparison is part of it.
#include "targets/m68k/codegen/Selector.h"

namespace segue::m68k {

using codegen::Condition;
using codegen::immediate;
using codegen::modify;
using codegen::numberOf;
using codegen::read;
using codegen::wordOf;
using codegen::write;
using ir::Opcode;
using ir::Predicate;

Condition Selector::compare(Predicate predicate, ir::Value *a, ir::Value *b) {
  // A switch needs its index again, so a load is not folded. A negative word is as far out of range as its extension.
  if (current().is(Opcode::Switch)) {
    const ir::Instruction *extension = ir::as(Opcode::ZExt, a);
    const bool isShort = llvm::isUInt<15>(*numberOf(b));
    ir::Value *index = isShort ? switchIndex(a) : a;
    const bool isWord = isShort && (index != a || (extension && extension->operand(0)->type().bits() < 16));
    emit(family::compare.any, isWord ? 2 : 4, {read(inRegister(index)), immediate(*numberOf(b))});
    return {predicate};
  }
  if (const std::optional<Condition> counted = countDown(predicate, a, b))
    return *counted;
  return emitComparison(predicate, a, b).condition;
}

/// A loop's counter is stepped just before its branch, so that the step sets the flags. It has reached -1 if the
/// subtraction borrows, which is what DBRA tests.
std::optional<Condition> Selector::countDown(Predicate predicate, ir::Value *a, ir::Value *b) {
  ir::Instruction *step = ir::as(Opcode::Add, a);
  const int64_t amount = step ? -numberOf(step->operand(1)).value_or(0) : 0;
  const bool borrows = amount == 1 && numberOf(b) == -1;
  if (!ir::isEquality(predicate) || !current().is(Opcode::Branch) || amount < 1 || amount > 8 ||
      step->block() != current().block() || (!borrows && numberOf(b) != 0) || asImmediate(step) || isFrameAddress(step))
    return std::nullopt;
  const auto comesAfter = [&](const ir::Instruction *user) {
    if (user == current().operand(0))
      return user->hasOneUse();
    return user->is(Opcode::Phi) || user->block() != step->block();
  };
  if (!llvm::all_of(step->users(), comesAfter))
    return std::nullopt;
  absorb(*step);
  emit(family::countDown, sizeOf(step->type()),
       {modify(inRegister(step->operand(0)), resultOf(*step)), immediate(amount)});
  if (!borrows)
    return Condition{predicate};
  return Condition{predicate == Predicate::Eq ? Predicate::Ult : Predicate::Uge};
}

codegen::Instruction &Selector::emitComparison(Predicate predicate, ir::Value *a, ir::Value *b) {
  const auto rank = [&](ir::Value *value) { return asImmediate(value) ? 2 : int(isFoldableLoad(value)); };
  if (wordCount(a->type()) == 1 && rank(a) > rank(b))
    return emitComparison(ir::swapped(predicate), b, a);
  if (numberOf(b) == 0)
    return emitTest(predicate, a);

  const unsigned size = sizeOf(a->type());
  const std::optional<int64_t> number = numberOf(b);
  codegen::Instruction *made = nullptr;
  if (wordCount(a->type()) > 1) {
    const auto word = [&](ir::Value *value, unsigned index) { return inRegister(wordOf(value, index)); };
    made =
        &emit(family::compareWide, 4,
              {modify(word(a, 0), temporary()), modify(word(a, 1), temporary()), read(word(b, 0)), read(word(b, 1))});
  } else if (const std::optional<Operand> constant = asImmediate(b)) {
    const Operand first = registerOrMemory(a);
    const Operand second = first.isMemory() ? *constant : economical(*constant, size);
    const bool isWord = second.isNumber() && llvm::isInt<16>(*number);
    made = &emit(isWord ? family::compare.word : family::compare.any, size, {first, second});
  } else {
    const Virtual first = inRegister(a);
    made = &emit(family::compare.any, size, {read(first), registerOrMemory(b)});
  }
  made->condition = {predicate};
  return *made;
}

codegen::Instruction &Selector::emitTest(Predicate predicate, ir::Value *value) {
  // The top bit of a byte, word or long is its sign.
  if (const ir::Instruction *masked =
          ir::isEquality(predicate) && ir::as(Opcode::And, value) ? foldable(Opcode::And, value) : nullptr)
    for (const unsigned size : {1, 2, 4})
      if ((numberOf(masked->operand(1)).value_or(0) & llvm::maxUIntN(value->type().bits())) ==
          1ULL << ((8 * size) - 1)) {
        ir::Value *tested = masked->operand(0);
        codegen::Instruction &made = emit(
            family::test, size, {size == tested->type().bytes() ? registerOrMemory(tested) : read(inRegister(tested))});
        made.condition = {predicate == Predicate::Ne ? Predicate::Slt : Predicate::Sge};
        return made;
      }
  codegen::Instruction *made = ir::isEquality(predicate) ? emitBitTest(value) : nullptr;
  if (!made)
    made = &emit(family::test, sizeOf(value->type()), {registerOrMemory(value)});
  made->condition = {predicate};
  return *made;
}

/// x & (1 << n), which BTST does without a copy of x.
codegen::Instruction *Selector::emitBitTest(ir::Value *value) {
  const ir::Instruction *masked = foldable(Opcode::And, value);
  if (!masked || masked != value)
    return nullptr;
  const uint64_t mask = numberOf(masked->operand(1)).value_or(0) & llvm::maxUIntN(value->type().bits());
  if (std::has_single_bit(mask)) {
    const unsigned bit = std::countr_zero(mask);
    // In memory it tests a byte.
    const bool isByte = value->type().bytes() == 1;
    return &emit(
        family::testBit, isByte ? 1 : 4,
        {isByte ? registerOrMemory(masked->operand(0)) : read(inRegister(masked->operand(0))), immediate(bit)});
  }
  for (unsigned side = 0; side < 2; ++side)
    if (const ir::Instruction *bit = ir::as(Opcode::Shl, masked->operand(side));
        bit && foldable(Opcode::Shl, masked->operand(side)) && numberOf(bit->operand(0)) == 1)
      return &emit(family::testBit, 4,
                   {read(inRegister(masked->operand(1 - side))), read(inRegister(bit->operand(1)))});
  return nullptr;
}

void Selector::selectTruth(ir::Instruction &comparison, Virtual result, unsigned bytes, uint8_t view) {
  Operand outcome = write(result).in(dataRegisters);
  outcome.view = view;
  outcome.bytes = bytes;
  emitComparison(comparison.attributes.predicate, comparison.operand(0), comparison.operand(1))
      .operands.push_back(outcome);
}

} // namespace segue::m68k
