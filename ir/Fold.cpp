#include "ir/Fold.h"

#include <llvm/ADT/APSInt.h>

namespace segue::ir {
namespace {

using llvm::APFloat;
using llvm::APInt;

constexpr auto toNearest = llvm::RoundingMode::NearestTiesToEven;

APFloat asFloat(const TypedBits &value) { return {floatSemantics(value.type), value.bits}; }

APInt linearAddress(const DataLayout &layout, const APInt &pointer) {
  return pointer.lshr(layout.wordBits).shl(layout.segmentShift) + pointer.getLoBits(layout.wordBits);
}

/// The number by which pointers are ordered and subtracted.
APInt position(const DataLayout &layout, const TypedBits &pointer) {
  if (pointer.type.space() == AddressSpace::Huge)
    return linearAddress(layout, pointer.bits);
  return pointer.type.hasSegment() ? pointer.bits.getLoBits(layout.wordBits) : pointer.bits;
}

APInt addToPointer(const DataLayout &layout, const TypedBits &pointer, const APInt &bytes) {
  APInt result = pointer.bits;
  if (pointer.type.space() == AddressSpace::Huge) {
    const APInt linear = linearAddress(layout, result) + bytes;
    return linear.lshr(layout.segmentShift).shl(layout.wordBits) | linear.getLoBits(layout.segmentShift);
  }
  result.insertBits(result.trunc(bytes.getBitWidth()) + bytes, 0);
  return result;
}

template <class Number> Predicate order(const Number &a, const Number &b, bool isSigned) {
  if (a == b)
    return Predicate::Equal;
  return (isSigned ? a.slt(b) : a.ult(b)) ? Predicate::Less : Predicate::Greater;
}

bool compare(const DataLayout &layout, Predicate predicate, const TypedBits &a, const TypedBits &b) {
  if (a.type.isFloat()) {
    constexpr std::array outcomes{Predicate::Less, Predicate::Equal, Predicate::Greater, Predicate::Unordered};
    return includes(predicate, outcomes[asFloat(a).compare(asFloat(b))]);
  }
  if (a.type.hasSegment() && (!isEquality(predicate) || a.type.space() == AddressSpace::Huge))
    return includes(predicate, order(position(layout, a), position(layout, b), false));
  return includes(predicate, order(a.bits, b.bits, isSigned(predicate)));
}

std::optional<APInt> divide(const APInt &dividend, const APInt &divisor, bool isSigned, bool wantsRemainder) {
  if (divisor.isZero())
    return std::nullopt;
  const unsigned bits = divisor.getBitWidth(), wide = dividend.getBitWidth();
  APInt quotient, remainder;
  if (isSigned)
    APInt::sdivrem(dividend, divisor.sext(wide), quotient, remainder);
  else
    APInt::udivrem(dividend, divisor.zext(wide), quotient, remainder);
  if (isSigned ? !quotient.isSignedIntN(bits) : !quotient.isIntN(bits))
    return std::nullopt;
  return (wantsRemainder ? remainder : quotient).trunc(bits);
}

APInt roundedTo(Type type, APFloat value) {
  bool inexact = false;
  value.convert(floatSemantics(type), toNearest, &inexact);
  return value.bitcastToAPInt();
}

APInt integerToFloat(Type type, const APInt &value, bool isSigned) {
  APFloat result(floatSemantics(type));
  result.convertFromAPInt(value, isSigned, toNearest);
  return result.bitcastToAPInt();
}

APInt floatToInteger(Type type, const APFloat &value, bool isSigned) {
  llvm::APSInt result(type.bits(), !isSigned);
  bool exact = false;
  value.convertToInteger(result, llvm::RoundingMode::TowardZero, &exact);
  return result.extractBits(type.bits(), 0);
}

APInt joined(Type type, llvm::ArrayRef<TypedBits> words) {
  APInt result(type.bits(), 0);
  for (const TypedBits &word : llvm::reverse(words))
    result = result.shl(std::min(word.type.bits(), type.bits())) | word.bits.zextOrTrunc(type.bits());
  return result;
}

/// Rules for an operation whose second operand is a constant.
Value *foldWithConstant(Module &module, Opcode opcode, Value *value, Constant *constant) {
  const APInt &bits = constant->bits();
  switch (opcode) {
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Xor:
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
  case Opcode::RotateLeft:
  case Opcode::PtrAdd: return bits.isZero() ? value : nullptr;
  case Opcode::SDiv:
  case Opcode::UDiv: return bits.isOne() ? value : nullptr;
  case Opcode::SRem:
  case Opcode::URem: return bits.isOne() ? module.constant(value->type(), 0) : nullptr;
  case Opcode::Mul:
  case Opcode::And:
    if (bits.isZero())
      return constant;
    return (opcode == Opcode::Mul ? bits.isOne() : bits.isAllOnes()) ? value : nullptr;
  case Opcode::Or:
    if (bits.isAllOnes())
      return constant;
    return bits.isZero() ? value : nullptr;
  default: return nullptr;
  }
}

Value *foldWithItself(Module &module, Opcode opcode, Type type, Value *value, Predicate predicate) {
  if (opcode == Opcode::And || opcode == Opcode::Or)
    return value;
  if (opcode == Opcode::Sub || opcode == Opcode::Xor || opcode == Opcode::PtrDiff)
    return module.constant(type, 0);
  if (opcode == Opcode::Compare && !value->type().isFloat())
    return module.constant(type, includes(predicate, Predicate::Equal));
  return nullptr;
}

/// A cast that undoes another.
Value *foldCast(Opcode opcode, Type type, Value *value) {
  if (value->type() == type)
    return value;
  const auto *inner = dyn_cast<Instruction>(value);
  if (!inner || !inner->has(trait::Cast) || inner->operand(0)->type() != type)
    return nullptr;
  const bool undoes = (opcode == Opcode::Trunc && (inner->is(Opcode::ZExt) || inner->is(Opcode::SExt))) ||
                      (opcode == Opcode::Bitcast && inner->is(Opcode::Bitcast)) ||
                      (opcode == Opcode::PtrToInt && inner->is(Opcode::IntToPtr)) ||
                      (opcode == Opcode::PointerCast && inner->is(opcode) && value->type().bits() >= type.bits());
  return undoes ? inner->operand(0) : nullptr;
}

Value *foldConstants(Module &module, Opcode opcode, Type type, llvm::ArrayRef<Value *> operands,
                     const Attributes &attributes) {
  if (operands.empty() || opcode == Opcode::Join || !llvm::all_of(operands, llvm::IsaPred<Constant>))
    return nullptr;
  llvm::SmallVector<TypedBits, 3> values;
  for (Value *operand : operands)
    values.push_back({operand->type(), cast<Constant>(operand)->bits()});
  const std::optional<APInt> result = evaluate(module.layout(), opcode, type, values, attributes);
  return result ? module.constant(type, *result) : nullptr;
}

} // namespace

const llvm::fltSemantics &floatSemantics(Type type) {
  switch (type.bits()) {
  case 32: return APFloat::IEEEsingle();
  case 64: return APFloat::IEEEdouble();
  case 80: return APFloat::x87DoubleExtended();
  default: return APFloat::IEEEquad();
  }
}

std::optional<APInt> evaluate(const DataLayout &layout, Opcode opcode, Type type, llvm::ArrayRef<TypedBits> operands,
                              const Attributes &attributes) {
  if (operands.empty())
    return std::nullopt;
  const TypedBits &first = operands.front(), &last = operands.back();
  const APInt &a = first.bits, &b = last.bits;
  const unsigned bits = type.bits();
  switch (opcode) {
  case Opcode::Add: return a + b;
  case Opcode::Sub: return a - b;
  case Opcode::Mul: return a * b;
  case Opcode::SDiv:
  case Opcode::SDivWide: return divide(a, b, true, false);
  case Opcode::UDiv:
  case Opcode::UDivWide: return divide(a, b, false, false);
  case Opcode::SRem:
  case Opcode::SRemWide: return divide(a, b, true, true);
  case Opcode::URem:
  case Opcode::URemWide: return divide(a, b, false, true);
  case Opcode::And: return a & b;
  case Opcode::Or: return a | b;
  case Opcode::Xor: return a ^ b;
  case Opcode::Shl: return a.shl(b);
  case Opcode::LShr: return a.lshr(b);
  case Opcode::AShr: return a.ashr(b);
  case Opcode::RotateLeft: return a.rotl(b);
  case Opcode::SMulWide: return a.sext(bits) * b.sext(bits);
  case Opcode::UMulWide: return a.zext(bits) * b.zext(bits);
  case Opcode::FAdd: return (asFloat(first) + asFloat(last)).bitcastToAPInt();
  case Opcode::FSub: return (asFloat(first) - asFloat(last)).bitcastToAPInt();
  case Opcode::FMul: return (asFloat(first) * asFloat(last)).bitcastToAPInt();
  case Opcode::FDiv: return (asFloat(first) / asFloat(last)).bitcastToAPInt();
  case Opcode::FNeg: return a ^ APInt::getSignMask(bits);
  case Opcode::Compare: return APInt(1, compare(layout, attributes.predicate, first, last));
  case Opcode::Select: return a.isOne() ? operands[1].bits : b;
  case Opcode::Trunc:
  case Opcode::ZExt:
  case Opcode::Bitcast:
  case Opcode::PtrToInt:
  case Opcode::IntToPtr: return a.zextOrTrunc(bits);
  case Opcode::SExt: return a.sext(bits);
  case Opcode::FloatCast: return roundedTo(type, asFloat(first));
  case Opcode::SIntToFloat: return integerToFloat(type, a, true);
  case Opcode::UIntToFloat: return integerToFloat(type, a, false);
  case Opcode::FloatToSInt: return floatToInteger(type, asFloat(first), true);
  case Opcode::FloatToUInt: return floatToInteger(type, asFloat(first), false);
  case Opcode::PointerCast: return bits <= a.getBitWidth() ? std::optional(a.trunc(bits)) : std::nullopt;
  case Opcode::PtrAdd: return addToPointer(layout, first, b);
  case Opcode::PtrDiff: return position(layout, first).zextOrTrunc(bits) - position(layout, last).zextOrTrunc(bits);
  case Opcode::Join: return joined(type, operands);
  case Opcode::Part: return a.lshr(attributes.immediate * layout.wordBits).zextOrTrunc(bits);
  default: return std::nullopt;
  }
}

Value *fold(Module &module, Opcode opcode, Type type, llvm::ArrayRef<Value *> operands, const Attributes &attributes) {
  if (operands.empty() || has(opcode, trait::Reads | trait::Writes | trait::Pinned | trait::Terminator))
    return nullptr;
  if (Value *constant = foldConstants(module, opcode, type, operands, attributes))
    return constant;
  Value *first = operands.front(), *last = operands.back();
  if (has(opcode, trait::Cast))
    return foldCast(opcode, type, first);
  if (opcode == Opcode::Select) {
    if (const auto *condition = dyn_cast<Constant>(first))
      return condition->isZero() ? last : operands[1];
    return operands[1] == last ? last : nullptr;
  }
  if (opcode == Opcode::Part) {
    const Instruction *whole = as(Opcode::Join, first);
    Value *word =
        whole && attributes.immediate < whole->operandCount() ? whole->operand(attributes.immediate) : nullptr;
    return word && word->type() == type ? word : nullptr;
  }
  if (operands.size() != 2)
    return nullptr;
  if (first == last)
    return foldWithItself(module, opcode, type, first, attributes.predicate);
  if (has(opcode, trait::Commutative) && isa<Constant>(first))
    std::swap(first, last);
  if (auto *constant = dyn_cast<Constant>(last))
    return foldWithConstant(module, opcode, first, constant);
  return has(opcode, trait::Shift) && isa<Constant>(first) && cast<Constant>(first)->isZero() ? first : nullptr;
}

Value *fold(const Instruction &instruction) {
  const llvm::SmallVector<Value *, 4> operands(instruction.operands());
  return fold(instruction.function().module(), instruction.opcode(), instruction.type(), operands,
              instruction.attributes);
}

} // namespace segue::ir
