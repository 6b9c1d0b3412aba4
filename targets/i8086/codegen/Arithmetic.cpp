// Addition, logic, multiplication and division.
#include "ir/analysis/Ranges.h"
#include "targets/i8086/codegen/Selector.h"

namespace segue::i8086 {

using namespace codegen;
using ir::Opcode;

static const Family *familyOf(Opcode opcode) {
  switch (opcode) {
  case Opcode::Add:
  case Opcode::PtrAdd: return &family::add;
  case Opcode::Sub: return &family::subtract;
  case Opcode::And: return &family::bitAnd;
  case Opcode::Or: return &family::bitOr;
  case Opcode::Xor: return &family::bitXor;
  default: return nullptr;
  }
}

static const Family &carryingFamilyOf(Opcode opcode, bool isFirst) {
  return isFirst ? *familyOf(opcode) : opcode == Opcode::Sub ? family::subtractBorrow : family::addCarry;
}

/// `target = target opcode source`, by the shortest family for that source.
void Selector::operate(Opcode opcode, unsigned size, const Operand &target, const Operand &source) {
  const Family &usual = *familyOf(opcode);
  const int64_t number = source.constant.addend, step = opcode == Opcode::Sub ? -number : number;
  const bool adds = &usual == &family::add || &usual == &family::subtract;
  const bool masksWord = opcode == Opcode::And && size == 2 && target.isValue();
  if (source.isNumber() && adds && step && std::abs(step) <= size)
    emit(family::step, size, {target, immediate(step)});
  else if (opcode == Opcode::Xor && source.isNumber(-1))
    emit(family::bitNot, size, {target});
  else if (masksWord && (source.isNumber(0xFF) || source.isNumber(-0x100)))
    emit(number > 0 ? family::clearHigh : family::clearLow, 2, {target});
  else
    emit(usual, size, {target, source});
}

/// Selects a word operation whose second operand can change only one byte of the first.
bool Selector::selectOnOneByte(ir::Instruction &instruction, ir::Value *a, ir::Value *b) {
  const Opcode opcode = instruction.opcode();
  const auto shiftedByByte = [&](Opcode direction, ir::Value *value) {
    const ir::Instruction *shift = foldable(direction, value);
    return shift && numberOf(shift->operand(1)) == 8 ? shift : nullptr;
  };
  const auto isByte = [&](ir::Value *value) {
    const ir::Instruction *extension = foldable(Opcode::ZExt, value);
    return extension ? extension->operand(0)->type().bits() == 8 : shiftedByByte(Opcode::LShr, value) != nullptr;
  };
  if (opcode == Opcode::And || asImmediate(a))
    return false;
  if (const ir::Instruction *shift = shiftedByByte(Opcode::Shl, b)) {
    if (opcode != Opcode::Sub && isByte(a))
      copy(resultOf(instruction), joinBytes(lowByteOf(a), lowByteOf(shift->operand(0)), false));
    else
      emit(*familyOf(opcode), 1, {highByte(modify(fetch(a), resultOf(instruction))), lowByteOf(shift->operand(0))})
          .isOrdered = true;
    return true;
  }
  if ((opcode != Opcode::Or && opcode != Opcode::Xor) || !isByte(b) || shiftedByByte(Opcode::Shl, a))
    return false;
  emit(*familyOf(opcode), 1, {modify(fetch(a), resultOf(instruction)), lowByteOf(b)}).isOrdered = true;
  return true;
}

static bool isLoopCounter(ir::Instruction &step) {
  const ir::Instruction *terminator = step.block()->terminator();
  const ir::Instruction *test =
      terminator->is(Opcode::Branch) ? ir::as(Opcode::Compare, terminator->operand(0)) : nullptr;
  return test && test->operand(0) == &step && numberOf(test->operand(1)) == 0 &&
         ir::isEquality(test->attributes.predicate);
}

void Selector::selectArithmetic(ir::Instruction &instruction) {
  if (wordCount(instruction.type()) > 1)
    return selectWideArithmetic(instruction);
  const Opcode opcode = instruction.opcode();
  const unsigned size = sizeOf(instruction.type());
  const Virtual result = resultOf(instruction);
  ir::Value *a = instruction.operand(0), *b = instruction.operand(1);
  if ((opcode == Opcode::Add || opcode == Opcode::PtrAdd) && size == 2 && selectAccessAndStep(instruction))
    return;
  const bool commutes = opcode != Opcode::Sub;
  if (commutes && (asImmediate(a) || (isFoldableLoad(a) && !asImmediate(b) && !isFoldableLoad(b))))
    std::swap(a, b);

  if (size == 2 && (selectOnOneByte(instruction, a, b) || (commutes && selectOnOneByte(instruction, b, a))))
    return;
  if (!commutes && numberOf(a) == 0)
    change(family::negate, size, fetch(b), {}, result);
  else if (opcode == Opcode::And && size == 2 && numberOf(b) == 0xFF)
    copy(result, widenByte(lowByteOf(a), false));
  else if (opcode == Opcode::And && size == 2 && llvm::isUInt<8>(numberOf(b).value_or(-1)))
    change(family::bitAnd, 2, inByteRegister(lowByteOf(a)), immediate(*numberOf(b)), result);
  else if (opcode == Opcode::Add && size == 2 && numberOf(b) == -1 && isLoopCounter(instruction))
    change(family::countDown, size, fetch(a), immediate(-1), result);
  else {
    const Virtual first = fetch(a);
    operate(opcode, size, modify(first, result), secondOperand(b, size));
  }
}

void Selector::selectWideArithmetic(ir::Instruction &instruction) {
  const Opcode opcode = instruction.opcode();
  unsigned words = wordCount(instruction.type());
  while (words > 1 && !isWanted(instruction, words - 1))
    --words;
  bool isFirst = true;
  for (unsigned index = 0; index < words; ++index) {
    ir::Value *a = wordOf(instruction.operand(0), index), *b = wordOf(instruction.operand(1), index);
    const Virtual result = resultOf(instruction, index);
    if (opcode != Opcode::Sub && (asImmediate(a) || (isFoldableLoad(a) && !asImmediate(b))))
      std::swap(a, b);
    if (isFirst && numberOf(b) == 0)
      copy(result, fetch(a));
    else if (isFirst && numberOf(a) == 0 && opcode == Opcode::Sub)
      change(family::negate, 2, fetch(b), {}, result);
    else {
      const Virtual first = fetch(a);
      change(carryingFamilyOf(opcode, isFirst), 2, first, anyOperand(b), result);
    }
    isFirst &= numberOf(b) == 0;
  }
}

/// Selects a store, with the load and operation before it, as an operation on memory.
bool Selector::selectUpdate(ir::Instruction &store) {
  const std::optional<Update> update = matchUpdate(store);
  if (!update)
    return false;
  const Opcode opcode = update->operation->opcode();
  const unsigned size = sizeOf(update->operation->type());
  const bool isWide = update->stores.size() > 1;
  if (!isWide && (opcode == Opcode::Shl || opcode == Opcode::LShr || opcode == Opcode::AShr) &&
      numberOf(update->operand) == 1)
    emit(opcode == Opcode::Shl    ? family::shiftLeft
         : opcode == Opcode::LShr ? family::shiftRight
                                  : family::shiftSigned,
         size, {memoryAt(store.operand(0)), immediate(1)});
  else if (!familyOf(opcode))
    return false;
  else if (!isWide)
    operate(opcode, size, memoryAt(store.operand(0)), secondOperand(update->operand, size, false));
  else
    for (const auto [index, each] : llvm::enumerate(update->stores))
      emit(carryingFamilyOf(opcode, index == 0), 2,
           {memoryAt(each->operand(0)), registerOrImmediate(wordOf(update->operand, index))});
  absorb(*update);
  return true;
}

void Selector::selectMultiply(ir::Instruction &instruction) {
  ir::Value *a = instruction.operand(0), *b = instruction.operand(1);
  if (asImmediate(b) || (isFoldableLoad(a) && !isFoldableLoad(b)))
    std::swap(a, b);
  const bool isWide = !instruction.is(Opcode::Mul);
  const Virtual low = resultOf(instruction);
  if (!isWide && options_.has186() && numberOf(a)) {
    emit(family::multiplyImmediate, 2, {write(low), registerOrMemory(b), immediate(*numberOf(a))});
    return;
  }
  if (!isWide && context_.optimizes()) { // Bytes multiply in little more than half the time.
    const ir::Range first = ir::quickRange(a), second = ir::quickRange(b);
    const bool areUnsigned = first.fitsUnsigned(8) && second.fitsUnsigned(8);
    if (areUnsigned || (first.fitsSigned(8) && second.fitsSigned(8))) {
      const Virtual multiplicand = inByteRegister(lowByteOf(a));
      const Operand multiplier = lowByteOf(b);
      change(areUnsigned ? family::multiply : family::multiplySigned, 1, multiplicand,
             multiplier.isImmediate() ? read(inByteRegister(multiplier)) : multiplier, low);
      return;
    }
  }
  const Virtual multiplicand = fetch(a);
  emit(instruction.is(Opcode::SMulWide) ? family::multiplySigned : family::multiply, 2,
       {modify(multiplicand, low), registerOrMemory(b), write(isWide ? resultOf(instruction, 1) : temporary())});
}

void Selector::selectDivide(ir::Instruction &instruction) {
  const auto isAny = [&](auto... opcodes) { return (instruction.is(opcodes) || ...); };
  const bool isSigned = isAny(Opcode::SDiv, Opcode::SRem, Opcode::SDivWide, Opcode::SRemWide);
  const bool isRemainder = isAny(Opcode::SRem, Opcode::URem, Opcode::SRemWide, Opcode::URemWide);
  ir::Instruction *other = otherHalfOfDivision(instruction);
  Virtual quotient = resultOf(instruction), remainder = other ? resultOf(*other) : temporary();
  if (isRemainder)
    std::swap(quotient, remainder);
  if (other)
    absorb(*other);

  ir::Value *dividend = instruction.operand(0), *divisor = instruction.operand(1);
  const bool isWide = wordCount(dividend->type()) > 1;
  if (!isWide && !isSigned && context_.optimizes() && !context_.forSize()) {
    const ir::Range range = ir::quickRange(divisor);
    if (range.fitsUnsigned(8) &&
        ir::quickRange(dividend).unsignedMax() < 256 * std::max<uint64_t>(range.unsignedMin(), 1)) {
      const Virtual word = fetch(dividend);
      const Virtual both = change(family::divide, 1, word, read(inByteRegister(lowByteOf(divisor))));
      if (isRemainder || other)
        copy(remainder, widenByte(highByte(read(both)), false));
      if (!isRemainder || other)
        copy(quotient, widenByte(read(both), false));
      return;
    }
  }
  const Virtual low = fetch(wordOf(dividend, 0));
  const Virtual high = isWide ? fetch(wordOf(dividend, 1)) : isSigned ? signOf(low) : inRegister(immediate(0));
  emit(isSigned ? family::divideSigned : family::divide, 2,
       {modify(low, quotient), modify(high, remainder), registerOrMemory(divisor)});
}

} // namespace segue::i8086
