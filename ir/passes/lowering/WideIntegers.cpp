// Bitwise operations, casts, sums and comparisons of integers that are wider than a register.
#include "ir/Match.h"
#include "ir/passes/lowering/Lowerer.h"

namespace segue::ir::lowering {

namespace {

using pattern::match;
using pattern::number;

Value *lowerEquality(Lowerer &lowerer, Predicate predicate, const Words &a, const Words &b) {
  const Opcode combine = predicate == Predicate::Eq ? Opcode::And : Opcode::Or;
  Value *zero = lowerer.constant(lowerer.word(), 0);
  Value *result = lowerer.constant(Type::boolean(), predicate == Predicate::Eq);
  Value *mustBeZero = zero; // One test serves all the words that are compared with zero.
  for (const auto [x, y] : llvm::zip(a, b)) {
    if (isZero(x) || isZero(y))
      mustBeZero = lowerer.binary(Opcode::Or, mustBeZero, isZero(x) ? y : x);
    else if (x != y)
      result = lowerer.binary(combine, result, lowerer.compare(predicate, x, y));
  }
  return lowerer.binary(combine, result, lowerer.compare(predicate, mustBeZero, zero));
}

llvm::ArrayRef<Value *> lowHalf(const Words &words) { return llvm::ArrayRef(words).take_front(words.size() / 2); }
llvm::ArrayRef<Value *> highHalf(const Words &words) { return llvm::ArrayRef(words).take_back(words.size() / 2); }

/// Whether, when the high halves are equal, the outcome is the one that equal values give.
bool lowHalvesAreIdle(Predicate predicate, const Words &a, const Words &b) {
  const Predicate order = asUnsigned(predicate);
  const bool testsBelow = order == Predicate::Ult || order == Predicate::Uge;
  const auto small = lowHalf(testsBelow ? a : b), large = lowHalf(testsBelow ? b : a);
  return small == large || llvm::all_of(large, isZero) ||
         llvm::all_of(small, [](Value *word) { return match(word, number(-1)); });
}

} // namespace

bool onlyLowHalfIsUsed(const Lowerer &lowerer, const Instruction &instruction) {
  const unsigned count = instruction.type().bits() / lowerer.word().bits() / 2;
  return llvm::all_of(instruction.users(), [&](const Instruction *user) {
    return user->is(Opcode::Part) && (user->attributes.immediate < count || user->isUnused());
  });
}

Value *lowerWordwise(Lowerer &lowerer, Instruction &instruction) {
  if (!lowerer.isWide(instruction.type()))
    return nullptr;
  const bool selects = instruction.is(Opcode::Select);
  Words result = lowerer.words(instruction.operand(selects));
  const Words other = lowerer.words(instruction.operand(selects + 1));
  for (auto [a, b] : llvm::zip(result, other))
    a = selects ? lowerer.select(instruction.operand(0), a, b) : lowerer.binary(instruction.opcode(), a, b);
  return lowerer.join(result, instruction.type());
}

Value *lowerResize(Lowerer &lowerer, Instruction &resize) {
  const Type type = resize.type();
  if (!lowerer.isWide(type) && !lowerer.isWide(resize.operand(0)->type()))
    return nullptr;
  Words words = lowerer.words(resize.operand(0));
  if (!lowerer.isWide(type))
    return lowerer.resize(words.front(), type, false);
  const bool isSigned = resize.is(Opcode::SExt);
  words.back() = lowerer.resize(words.back(), lowerer.word(), isSigned);
  Value *fill = isSigned ? lowerer.signOf(words.back()) : lowerer.constant(lowerer.word(), 0);
  words.resize(type.bits() / lowerer.word().bits(), fill);
  return lowerer.join(words, type);
}

Value *lowerSum(Lowerer &lowerer, Instruction &sum) {
  if (!lowerer.isWide(sum.type()))
    return nullptr;
  Value *a = sum.operand(0), *b = sum.operand(1);
  const bool adds = sum.is(Opcode::Add);
  const bool carries = !llvm::all_of(lowHalf(lowerer.words(b)), isZero) &&
                       !(adds && llvm::all_of(lowHalf(lowerer.words(a)), isZero)) && !onlyLowHalfIsUsed(lowerer, sum);
  if (carries && lowerer.model.selects(operationOf(sum)))
    return nullptr;
  Value *low = lowerer.binary(sum.opcode(), lowerer.low(a), lowerer.low(b));
  Value *high = lowerer.binary(sum.opcode(), lowerer.high(a), lowerer.high(b));
  if (carries) {
    Value *carry = lowerer.compare(Predicate::Ult, adds ? low : lowerer.low(a), lowerer.low(b));
    high = lowerer.binary(sum.opcode(), high, lowerer.resize(carry, high->type(), false));
  }
  return lowerer.pair(low, high);
}

Value *lowerIntegerCompare(Lowerer &lowerer, Instruction &compare) {
  const Predicate predicate = compare.attributes.predicate;
  Value *a = compare.operand(0), *b = compare.operand(1);
  const Words x = lowerer.words(a), y = lowerer.words(b);
  if (lowerer.fitsHalf(a, true) && lowerer.fitsHalf(b, true))
    return lowerer.compare(predicate, lowerer.low(a), lowerer.low(b));
  if (isEquality(predicate))
    return lowerEquality(lowerer, predicate, x, y);
  if (highHalf(x) == highHalf(y))
    return lowerer.compare(asUnsigned(predicate), lowerer.low(a), lowerer.low(b));
  if (lowHalvesAreIdle(predicate, x, y))
    return lowerer.compare(predicate, lowerer.high(a), lowerer.high(b));
  if (lowerer.model.selects(operationOf(compare)))
    return nullptr;
  Value *highA = lowerer.high(a), *highB = lowerer.high(b);
  Value *tied = lowerer.compare(Predicate::Eq, highA, highB);
  Value *byLow = lowerer.compare(asUnsigned(predicate), lowerer.low(a), lowerer.low(b));
  Value *byHigh = lowerer.compare(Predicate(uint8_t(predicate) & ~uint8_t(Predicate::Equal)), highA, highB);
  return lowerer.binary(Opcode::Or, byHigh, lowerer.binary(Opcode::And, tied, byLow));
}

} // namespace segue::ir::lowering
