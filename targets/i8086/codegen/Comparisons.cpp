// Comparisons, and what is made of their flags.
#include "targets/i8086/codegen/Selector.h"

namespace segue::i8086 {

using namespace codegen;
using ir::Opcode;
using ir::Predicate;

/// Whether the outcome can be read from the borrow alone, without knowing if the operands are equal.
static bool ignoresEquality(Predicate predicate) {
  return ir::asUnsigned(predicate) == Predicate::Ult || ir::asUnsigned(predicate) == Predicate::Uge;
}

/// `a > n` is `a >= n + 1`, and `a <= n` is `a < n + 1`.
static Predicate againstNext(Predicate predicate) { return Predicate(uint8_t(predicate) ^ uint8_t(Predicate::Equal)); }

/// Compares `value` with zero by TEST, if it is an AND that nothing else needs.
bool Selector::testBits(ir::Value *value) {
  const ir::Instruction *masking = foldable(Opcode::And, value);
  if (!masking)
    return false;
  ir::Value *a = masking->operand(0), *b = masking->operand(1);
  if (asImmediate(a) || (!asImmediate(b) && isFoldableLoad(b)))
    std::swap(a, b);
  const std::optional<int64_t> mask = numberOf(b);
  const ir::Instruction *load = ir::as(Opcode::Load, strip(a));
  const bool canNarrow = mask && (foldable(Opcode::ZExt, a) || (isFoldableLoad(a) && !load->attributes.isVolatile));
  if (asImmediate(a))
    return false;
  if (sizeOf(value->type()) == 1 || (canNarrow && llvm::isUInt<8>(*mask)))
    emit(family::testBits, 1, {lowByteOf(a), lowByteOf(b, false)});
  else if (canNarrow && load && (*mask & 0xFF) == 0)
    emit(family::testBits, 1, {highByte(registerOrMemory(a)), immediate(*mask >> 8)});
  else
    emit(family::testBits, 2, {registerOrMemory(a), registerOrImmediate(b)});
  return true;
}

Condition Selector::compare(Predicate predicate, ir::Value *a, ir::Value *b) {
  if (wordCount(a->type()) > 1)
    return compareWide(predicate, a, b);
  if (asImmediate(a) && !asImmediate(b))
    return compare(ir::swapped(predicate), b, a);
  const unsigned size = sizeOf(a->type());
  const bool againstZero = numberOf(b) == 0;
  if (againstZero && ir::isEquality(predicate) && testBits(a))
    return {predicate};
  const Operand first = asImmediate(a) ? read(inRegister(a)) : secondOperand(a, size);
  if (againstZero)
    emit(family::testZero, size, {first});
  else
    emit(family::compare, size, {first, secondOperand(b, size, !first.isMemory())});
  return {predicate};
}

/// Subtracts with borrow and keeps only the flags, which then tell "less" from "not less".
Condition Selector::compareWide(Predicate predicate, ir::Value *a, ir::Value *b) {
  const unsigned words = wordCount(a->type());
  llvm::APInt bound(16 * words, 0);
  bool isConstant = true;
  for (unsigned index = 0; index < words; ++index) {
    const std::optional<int64_t> number = numberOf(wordOf(b, index));
    isConstant &= number.has_value();
    bound.insertBits(uint16_t(number.value_or(0)), 16 * index, 16);
  }
  if (!ignoresEquality(predicate)) {
    if (!isConstant || (ir::isSigned(predicate) ? bound.isMaxSignedValue() : bound.isMaxValue()))
      return compareWide(ir::swapped(predicate), b, a);
    ++bound;
    predicate = againstNext(predicate);
  }
  const auto wordOfB = [&](unsigned index) -> ir::Value * {
    return isConstant ? context_.module.constant(ir::Type::integer(16), bound.extractBits(16, 16 * index))
                      : wordOf(b, index);
  };

  unsigned index = 0;
  while (index + 1 < words && numberOf(wordOfB(index)) == 0) // Nothing borrows from a zero.
    ++index;
  if (index + 1 == words)
    return compare(predicate, wordOf(a, index), wordOfB(index));
  const Operand first = registerOrMemory(wordOf(a, index));
  emit(family::compare, 2, {first, secondOperand(wordOfB(index), 2, !first.isMemory())});
  while (++index < words) {
    const Virtual word = fetch(wordOf(a, index));
    change(family::subtractBorrow, 2, word, anyOperand(wordOfB(index)));
  }
  return {predicate};
}

/// The carry turns into a number without a jump, so the comparison is made to answer in the carry if it can.
void Selector::setIf(Virtual result, ir::Instruction &comparison, int truth) {
  Predicate predicate = comparison.attributes.predicate;
  ir::Value *a = comparison.operand(0), *b = comparison.operand(1);
  const std::optional<int64_t> number = numberOf(b);
  if (ir::isEquality(predicate) && number == 0)
    predicate = predicate == Predicate::Eq ? Predicate::Ule : Predicate::Ugt;
  if ((predicate == Predicate::Ule || predicate == Predicate::Ugt) && wordCount(a->type()) == 1) {
    if (number && *number != -1 && !a->type().isBoolean()) {
      b = context_.module.constant(b->type(), *number + 1);
      predicate = againstNext(predicate);
    } else {
      std::swap(a, b);
      predicate = ir::swapped(predicate);
    }
  }
  const Condition condition = compare(predicate, a, b);
  emit(family::setIf, 2, {write(result), immediate(truth)}).condition = condition;
}

void Selector::jumpThroughTable(ir::Value *index) {
  emit(family::jumpTable, 2, {read(repeatShift(family::shiftLeft, 2, fetch(index), 1))});
}

} // namespace segue::i8086
