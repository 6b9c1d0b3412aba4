// Selection of arithmetic. A shift takes two cycles for each bit, so long ones go by way of SWAP and rotations.
#include "targets/m68k/codegen/Selector.h"

namespace segue::m68k {

using codegen::immediate;
using codegen::modify;
using codegen::numberOf;
using codegen::read;
using codegen::strip;
using codegen::wordOf;
using codegen::write;
using ir::Opcode;

codegen::Virtual Selector::change(const Family &family, unsigned size, Virtual value, std::optional<Operand> source) {
  const bool widens = &family == &family::mulu || &family == &family::muls;
  const Virtual result = temporary(widens ? 4 : std::max<unsigned>(size, function_.virtuals[value].bytes));
  codegen::Instruction &made = emit(family, size, {modify(value, result)});
  if (source)
    made.operands.push_back(*source);
  return result;
}

unsigned Selector::neededBytes(const ir::Instruction &instruction) {
  unsigned bytes = 1;
  for (const ir::Instruction *user : instruction.users()) {
    if (!user->is(Opcode::Trunc))
      return instruction.type().bytes();
    bytes = std::max(bytes, user->type().bytes());
  }
  return bytes;
}

/// The operands, with a constant or a load last if they commute.
std::pair<ir::Value *, ir::Value *> Selector::ordered(ir::Instruction &instruction) {
  ir::Value *a = instruction.operand(0);
  ir::Value *b = instruction.operand(1);
  const auto rank = [&](ir::Value *value) { return asImmediate(value) ? 2 : int(isFoldableLoad(value)); };
  const bool commutes = instruction.has(ir::trait::Commutative) || instruction.is(Opcode::PtrAdd);
  return commutes && rank(a) > rank(b) ? std::pair(b, a) : std::pair(a, b);
}

void Selector::selectSum(ir::Instruction &sum) {
  const unsigned size = sizeOf(sum.type());
  const bool subtracts = sum.is(Opcode::Sub);
  if (subtracts && numberOf(sum.operand(0)) == 0)
    return finish(sum, change(family::negate, size, inRegister(sum.operand(1))));
  if (ir::Value *word = sum.type().isPointer() ? extendedWord(sum.operand(1)) : nullptr) {
    const std::optional<Operand> object = asImmediate(sum.operand(0));
    const Virtual base =
        object && isInLoop() && !context_.forSize() ? shared(object->constant) : inRegister(sum.operand(0));
    const Operand offset = foldable(Opcode::SExt, sum.operand(1)) ? registerOrMemory(word) : read(inRegister(word));
    emit(family::addWord, 2, {modify(base, resultOf(sum)), offset});
    return;
  }
  const auto [a, b] = ordered(sum);
  const Virtual first = inRegister(a);
  emitSum(subtracts, size, modify(first, resultOf(sum)), anyOperand(b));
}

void Selector::emitSum(bool subtracts, unsigned size, const Operand &destination, const Operand &source) {
  if (!source.isNumber()) {
    emit(subtracts ? family::subtract.any : family::add.any, size, {destination, economical(source, size)});
    return;
  }
  const int64_t amount = llvm::SignExtend64(subtracts ? -source.constant.addend : source.constant.addend, 8 * size);
  const bool mayBeAddress = destination.isValue() && current().type().isPointer();
  if (amount != 0 && std::abs(amount) <= 8)
    emit(amount < 0 ? family::subtract.quick : family::add.quick, size, {destination, immediate(std::abs(amount))});
  else if (llvm::isInt<16>(amount) && (size < 4 || mayBeAddress))
    emit(family::add.word, size, {destination, immediate(amount)});
  else
    emit(family::add.any, size, {destination, economical(immediate(amount), size)});
}

void Selector::selectWideSum(ir::Instruction &sum) {
  const auto word = [&](unsigned operand, unsigned index) { return inRegister(wordOf(sum.operand(operand), index)); };
  emit(
      sum.is(Opcode::Sub) ? family::subtractWide : family::addWide, 4,
      {modify(word(0, 0), resultOf(sum, 0)), modify(word(0, 1), resultOf(sum, 1)), read(word(1, 0)), read(word(1, 1))});
}

void Selector::selectBitwise(ir::Instruction &operation) {
  if (selectPair(operation))
    return;
  const unsigned size = sizeOf(operation.type());
  const auto [a, b] = ordered(operation);
  const std::optional<int64_t> mask = operation.is(Opcode::And) && size == 4 ? numberOf(b) : std::nullopt;
  if (mask == 0xFF || mask == 0xFFFF)
    return finish(operation, zeroExtended(read(inRegister(a)), mask == 0xFF ? 1 : 2, 4));
  const Virtual first = inRegister(a);
  // EOR cannot read from memory.
  const Operand second = operation.is(Opcode::Xor) ? registerOrImmediate(b) : anyOperand(b);
  emitBitwise(operation.opcode(), size, modify(first, resultOf(operation)), second);
}

void Selector::emitBitwise(Opcode opcode, unsigned size, const Operand &destination, const Operand &source) {
  if (opcode == Opcode::Xor && source.isNumber(-1)) {
    emit(family::bitNot, size, {destination});
    return;
  }
  const Family &family = opcode == Opcode::And ? family::bitAnd : opcode == Opcode::Or ? family::bitOr : family::bitXor;
  const int64_t number = source.constant.addend;
  const bool keepsHighWord = source.isNumber() && number >> 16 == (opcode == Opcode::And ? -1 : 0);
  if (size == 4 && keepsHighWord && destination.isValue())
    emit(family, 2, {destination, immediate(int16_t(number))});
  else
    emit(family, size, {destination, economical(source, size)});
}

/// x << 16 | zext y, or the same with bytes in a word: the low part is moved in.
bool Selector::selectPair(ir::Instruction &operation) {
  const unsigned half = operation.type().bytes() / 2;
  for (unsigned side = 0; side < 2 && operation.is(Opcode::Or); ++side) {
    const ir::Instruction *high = ir::as(Opcode::Shl, operation.operand(side));
    const ir::Instruction *low = ir::as(Opcode::ZExt, operation.operand(1 - side));
    if (!high || !low || numberOf(high->operand(1)) != 8 * half || low->operand(0)->type().bits() != 8 * half)
      continue;
    const ir::Instruction *extension = ir::as(Opcode::ZExt, high->operand(0));
    const bool isHalf = extension && extension->operand(0)->type().bits() == 8 * half;
    const Virtual upper = inRegister(isHalf ? extension->operand(0) : high->operand(0));
    const Virtual moved = half == 2 ? change(family::swap, 4, upper) : change(family::lsl, 2, upper, immediate(8));
    const Operand lower = foldable(Opcode::ZExt, operation.operand(1 - side)) ? registerOrMemory(low->operand(0))
                                                                              : read(inRegister(low->operand(0)));
    emit(family::insert, half, {modify(moved, resultOf(operation)), lower});
    return true;
  }
  return false;
}

void Selector::selectExtension(ir::Instruction &extension) {
  ir::Value *value = extension.operand(0);
  const unsigned size = sizeOf(extension.type());
  const bool isSigned = extension.is(Opcode::SExt);
  if (!value->type().isBoolean()) {
    const unsigned from = value->type().bytes();
    return finish(extension, isSigned ? signExtended(value, size) : zeroExtended(registerOrMemory(value), from, size));
  }
  if (ir::Instruction *comparison = foldable(Opcode::Compare, value))
    return selectTruth(*comparison, resultOf(extension), size,
                       isSigned ? truthView::zeroOrMinusOne : truthView::zeroOrOne);
  finish(extension, isSigned ? change(family::negate, size, inRegister(value)) : inRegister(value));
}

codegen::Virtual Selector::zeroExtended(const Operand &source, unsigned from, unsigned to) {
  const Virtual result = temporary(to);
  emit(family::zeroExtend, from, {write(result), source});
  return result;
}

codegen::Virtual Selector::signExtended(ir::Value *value, unsigned to) {
  if (value->type().bytes() == 1) {
    const Virtual word = change(family::extend, 2, inRegister(value));
    return to == 2 ? word : change(family::extend, 4, word);
  }
  const std::optional<Operand> loaded = asMemory(value);
  if (!loaded)
    return change(family::extendWord, 4, inRegister(value));
  const Virtual result = temporary();
  emit(family::loadExtended, 2, {write(result), *loaded});
  return result;
}

void Selector::selectShift(ir::Instruction &shift) {
  const unsigned size = sizeOf(shift.type());
  const std::optional<int64_t> known = numberOf(shift.operand(1));
  const unsigned count = known.value_or(0) & ((8 * size) - 1);
  ir::Value *value = shift.operand(0);
  // What an extension adds is shifted out again.
  if (const auto *source = ir::dyn_cast<ir::Instruction>(value);
      source && (source->is(Opcode::ZExt) || source->is(Opcode::SExt)) && shift.is(Opcode::Shl) &&
      !source->operand(0)->type().isBoolean() && source->operand(0)->type().bits() + count >= 8 * size)
    value = source->operand(0);

  const Virtual first = inRegister(value);
  if (!known) {
    const Family &right = shift.is(Opcode::AShr) ? family::asr : family::lsr;
    const Family &family = shift.is(Opcode::Shl) ? family::lsl : shift.is(Opcode::RotateLeft) ? family::rol : right;
    // Only the count's low six bits matter.
    const ir::Instruction *extension = ir::as(Opcode::ZExt, strip(shift.operand(1)));
    const bool isWidened = extension && !extension->operand(0)->type().isBoolean();
    finish(shift, change(family, size, first, read(inRegister(isWidened ? extension->operand(0) : shift.operand(1)))));
  } else if (shift.is(Opcode::Shl)) {
    finish(shift, shiftedLeft(first, size, count));
  } else if (shift.is(Opcode::RotateLeft)) {
    finish(shift, rotatedLeft(first, size, count));
  } else {
    finish(shift, shiftedRight(first, size, count, shift.is(Opcode::AShr), neededBytes(shift)));
  }
}

codegen::Virtual Selector::shiftedBy(const Family &family, unsigned size, Virtual value, unsigned count) {
  if (count > 8)
    return change(family, size, value, read(inRegister(immediate(count), 2)));
  return count ? change(family, size, value, immediate(count)) : value;
}

codegen::Virtual Selector::shiftedLeft(Virtual value, unsigned size, unsigned count) {
  if (count == 1 || (count == 2 && size < 4 && !context_.forSize()))
    return shiftedLeft(change(family::twice, size, value), size, count - 1);
  if (size == 4 && count >= 16)
    return change(family::clear, 2, change(family::swap, 4, shiftedLeft(value, 2, count - 16)));
  if (size == 2 && count > 9 && !context_.forSize())
    return change(family::bitAnd, 2, rotatedLeft(value, 2, count), immediate(int16_t(0xFFFF << count)));
  return shiftedBy(family::lsl, size, value, count);
}

codegen::Virtual Selector::shiftedRight(Virtual value, unsigned size, unsigned count, bool isSigned, unsigned needed) {
  if (isSigned && count == (8 * size) - 1)
    return change(family::spreadSign, size, value);
  if (size == 4 && count >= 16) {
    const bool isCleared = !isSigned && needed == 4;
    const Virtual high = change(family::swap, 4, isCleared ? change(family::clear, 2, value) : value);
    const Virtual shifted = shiftedRight(high, 2, count - 16, isSigned, 2);
    return isSigned && needed == 4 ? change(family::extend, 4, shifted) : shifted;
  }
  // The bits that are needed can come round the other way.
  const unsigned kept = (8 * size) - count;
  if (size == 4 && count > 8 && needed < 4)
    return change(family::swap, 4, shiftedLeft(value, 4, 16 - count));
  if (!isSigned && size < 4 && kept + 4 <= count && !context_.forSize())
    return change(family::bitAnd, size, rotatedLeft(value, size, kept), immediate((1 << kept) - 1));
  return shiftedBy(isSigned ? family::asr : family::lsr, size, value, count);
}

codegen::Virtual Selector::rotatedLeft(Virtual value, unsigned size, unsigned count) {
  const unsigned bits = 8 * size;
  if (size == 4 && count > 8 && count < 24)
    return rotatedLeft(change(family::swap, 4, value), 4, (count + 16) % 32);
  return count <= bits / 2 ? shiftedBy(family::rol, size, value, count)
                           : shiftedBy(family::ror, size, value, bits - count);
}

void Selector::selectProduct(ir::Instruction &product) {
  const auto [a, b] = ordered(product);
  // Either gives the low word. MULU is quick if its source has few bits set, and MULS if few differ from the next.
  const auto factor = uint16_t(numberOf(b).value_or(0));
  const bool prefersSigned = std::popcount(uint16_t(factor ^ factor << 1)) < std::popcount(factor);
  const bool isSigned = product.is(Opcode::Mul) ? prefersSigned : product.is(Opcode::SMulWide);
  const Virtual first = inRegister(a);
  finish(product, change(isSigned ? family::muls : family::mulu, 2, first, anyOperand(b)));
}

void Selector::selectDivision(ir::Instruction &division) {
  using enum ir::Opcode;
  const bool isSigned = llvm::is_contained({SDiv, SRem, SDivWide, SRemWide}, division.opcode());
  const bool isRemainder = llvm::is_contained({SRem, URem, SRemWide, URemWide}, division.opcode());
  ir::Instruction *other = otherHalfOfDivision(division);
  ir::Value *dividend = division.operand(0);
  Virtual wide = 0;
  if (dividend->type().bytes() == 4)
    wide = inRegister(dividend);
  else
    wide = isSigned ? signExtended(dividend, 4) : zeroExtended(registerOrMemory(dividend), 2, 4);
  const Virtual both = change(isSigned ? family::divs : family::divu, 2, wide, anyOperand(division.operand(1)));
  if (other)
    absorb(*other);
  if (ir::Instruction *quotient = isRemainder ? other : &division)
    finish(*quotient, both);
  if (ir::Instruction *remainder = isRemainder ? &division : other)
    finish(*remainder, change(family::swap, 4, both));
}

} // namespace segue::m68k
