// Divisions: by shifts, by multiplying with a reciprocal, by the CPU, in two steps, or by a helper.
#include <llvm/Support/DivisionByConstantInfo.h>

#include "ir/analysis/Ranges.h"
#include "ir/passes/lowering/Division.h"
#include "ir/passes/lowering/Lowerer.h"
#include "ir/passes/lowering/MultiplyPlan.h"

namespace segue::ir::lowering {

namespace {

/// A shift rounds down, so a negative dividend is first moved up by all but one of the divisor.
Value *divideByPowerOfTwo(Lowerer &lowerer, Division kind, Value *value, const llvm::APInt &divisor) {
  const llvm::APInt size = kind.isSigned ? divisor.abs() : divisor;
  Value *mask = lowerer.module().constant(value->type(), size - 1);
  if (!kind.isSigned)
    return kind.givesRemainder ? lowerer.binary(Opcode::And, value, mask)
                               : lowerer.shift(Opcode::LShr, value, size.logBase2());
  Value *sign = lowerer.signOf(value);
  Value *bias = size == 2 && !kind.givesRemainder ? nullptr : lowerer.binary(Opcode::And, sign, mask);
  Value *biased = bias ? lowerer.binary(Opcode::Add, value, bias) : lowerer.binary(Opcode::Sub, value, sign);
  if (kind.givesRemainder)
    return lowerer.binary(Opcode::Sub, lowerer.binary(Opcode::And, biased, mask), bias);
  Value *quotient = lowerer.shift(Opcode::AShr, biased, size.logBase2());
  return divisor.isNegative() ? lowerer.negate(quotient) : quotient;
}

/// With no remainder, dividing by an odd number is multiplying by its inverse.
Value *divideExactly(Lowerer &lowerer, bool isSigned, Value *value, const llvm::APInt &divisor) {
  const unsigned twos = divisor.countr_zero();
  const llvm::APInt odd = isSigned ? divisor.ashr(twos) : divisor.lshr(twos);
  Value *shifted = lowerer.shift(isSigned ? Opcode::AShr : Opcode::LShr, value, twos);
  return lowerer.binary(Opcode::Mul, shifted, lowerer.module().constant(value->type(), odd.multiplicativeInverse()));
}

/// Division as the high half of a product: see Warren, Hacker's Delight, chapter 10.
class Reciprocal {
public:
  Reciprocal(Lowerer &lowerer, bool isSigned, Value *value, const llvm::APInt &divisor)
      : lowerer_(lowerer), value_(value), isSigned_(isSigned) {
    if (isSigned) {
      const auto info = llvm::SignedDivisionByConstantInfo::get(divisor);
      magic_ = info.Magic;
      after_ = info.ShiftAmount;
      corrects_ = magic_.isNegative() != divisor.isNegative();
      return;
    }
    const unsigned zeros = std::min(quickRange(value).knownBits().countMinLeadingZeros(), divisor.countl_zero());
    const auto info = llvm::UnsignedDivisionByConstantInfo::get(divisor, zeros);
    magic_ = info.Magic;
    before_ = info.PreShift;
    after_ = info.PostShift;
    corrects_ = info.IsAdd;
  }

  Opcode multiply() const { return isSigned_ ? Opcode::SMulWide : Opcode::UMulWide; }

  Cost cost() const {
    const MachineModel &model = lowerer_.model;
    const unsigned bits = value_->type().bits();
    const auto shift = [&](unsigned count) { return count ? model.cost({Opcode::LShr, bits, count}) : Cost{}; };
    const unsigned others = isSigned_ ? 3 + unsigned(corrects_) : 4 * unsigned(corrects_);
    return model.cost({multiply(), bits, magic_.getSExtValue()}) + shift(before_) + shift(after_) +
           (model.cost({Opcode::Add, bits}) * others);
  }

  Value *quotient() const {
    Lowerer &l = lowerer_;
    const Type type = value_->type();
    Value *factor = l.module().constant(type, magic_);
    Value *high = l.high(l.compute(multiply(), twiceOf(type), {l.shift(Opcode::LShr, value_, before_), factor}));
    if (!isSigned_) {
      if (corrects_)
        high = l.binary(Opcode::Add, l.shift(Opcode::LShr, l.binary(Opcode::Sub, value_, high), 1), high);
      return l.shift(Opcode::LShr, high, after_);
    }
    if (corrects_)
      high = l.binary(magic_.isNegative() ? Opcode::Add : Opcode::Sub, high, value_);
    high = l.shift(Opcode::AShr, high, after_);
    return l.binary(Opcode::Sub, high, l.signOf(high));
  }

private:
  Lowerer &lowerer_;
  Value *value_;
  bool isSigned_;
  llvm::APInt magic_;
  unsigned before_ = 0, after_ = 0;
  bool corrects_ = false;
};

Value *divideByReciprocal(Lowerer &lowerer, Instruction &divide, Constant *divisor) {
  const Division kind = Division::of(divide);
  const unsigned bits = divide.type().bits();
  const Reciprocal reciprocal(lowerer, kind.isSigned, divide.operand(0), divisor->bits());
  if (!lowerer.model.selects({reciprocal.multiply(), bits}))
    return nullptr;
  Cost cost = reciprocal.cost();
  if (kind.givesRemainder || arePartners(divide, divide.next()) || arePartners(divide, divide.previous()))
    cost += MultiplyPlan(lowerer.model, bits, lowerer.forSize()).bestCost(divisor->signedValue()) +
            (lowerer.model.cost({Opcode::Sub, bits}) * 2);
  if (lowerer.weigh(cost) >= lowerer.weigh(lowerer.model.cost(operationOf(divide))))
    return nullptr;
  Value *quotient = reciprocal.quotient();
  if (!kind.givesRemainder)
    return quotient;
  return lowerer.binary(Opcode::Sub, divide.operand(0), lowerer.binary(Opcode::Mul, quotient, divisor));
}

Value *divideByConstant(Lowerer &lowerer, Instruction &divide, Constant *divisor, bool isSelected) {
  const Division kind = Division::of(divide);
  const llvm::APInt &bits = divisor->bits();
  const bool isShortest = isSelected && lowerer.forSize();
  const bool isPower = (kind.isSigned ? bits.abs() : bits).isPowerOf2();
  if (divide.attributes.exact && !kind.givesRemainder && (isPower || !isShortest))
    return divideExactly(lowerer, kind.isSigned, divide.operand(0), bits);
  if (isPower && (!kind.isSigned || !isShortest || bits.abs().ule(2)))
    return divideByPowerOfTwo(lowerer, kind, divide.operand(0), bits);
  if (isSelected && !isPower && lowerer.isFinal && lowerer.level != Level::O0)
    return divideByReciprocal(lowerer, divide, divisor);
  return nullptr;
}

/// Long division with two digits. The first remainder is below the divisor, so the second quotient fits.
Value *divideInTwoSteps(Lowerer &lowerer, bool givesRemainder, Value *dividend, Value *divisor) {
  Value *high = lowerer.high(dividend), *low = lowerer.low(dividend);
  Value *upper = givesRemainder ? lowerer.constant(high->type(), 0) : lowerer.binary(Opcode::UDiv, high, divisor);
  Value *rest = lowerer.pair(low, lowerer.binary(Opcode::URem, high, divisor));
  const Opcode opcode = givesRemainder ? Opcode::URemWide : Opcode::UDivWide;
  return lowerer.pair(lowerer.compute(opcode, high->type(), {rest, divisor}), upper);
}

Value *divideInType(Lowerer &lowerer, Division kind, Value *a, Value *b, Type type, Type result) {
  a = lowerer.resize(a, type, kind.isSigned);
  b = lowerer.resize(b, type, kind.isSigned);
  kind.isWide = false;
  return lowerer.resize(lowerer.binary(kind.opcode(), a, b), result, kind.isSigned);
}

} // namespace

Value *lowerDivide(Lowerer &lowerer, Instruction &divide) {
  const Type type = divide.type();
  const Division kind = Division::of(divide);
  Value *a = divide.operand(0), *b = divide.operand(1);
  const bool isSelected = lowerer.model.selects(operationOf(divide));
  if (auto *divisor = dyn_cast<Constant>(b); divisor && !divisor->isZero())
    if (Value *result = divideByConstant(lowerer, divide, divisor, isSelected))
      return result;
  if (isSelected)
    return nullptr;
  if (type.bits() < lowerer.model.fastestBits)
    return lowerer.isFinal ? divideInType(lowerer, kind, a, b, twiceOf(type), type) : nullptr;
  if (lowerer.fitsHalf(a, false) && lowerer.fitsHalf(b, false))
    return divideInType(lowerer, {.givesRemainder = kind.givesRemainder}, a, b, halfOf(type), type);
  if (!kind.isSigned && lowerer.fitsHalf(b, false) && lowerer.model.selects({Opcode::UDivWide, type.bits() / 2}))
    return divideInTwoSteps(lowerer, kind.givesRemainder, a, lowerer.low(b));
  const std::string name = std::string(kind.isSigned ? "" : "u") + (kind.givesRemainder ? "mod" : "div");
  return lowerer.isFinal ? lowerer.callHelper(name + Lowerer::modeOf(type) + "3", type, {a, b}) : nullptr;
}

Value *lowerWideDivide(Lowerer &lowerer, Instruction &divide) {
  const Division kind = Division::of(divide);
  Value *a = divide.operand(0), *b = divide.operand(1);
  if (!lowerer.model.selects(operationOf(divide)))
    return divideInType(lowerer, kind, a, b, a->type(), divide.type());
  if (lowerer.isWide(a->type()) && lowerer.fitsHalf(a, kind.isSigned))
    return divideInType(lowerer, kind, a, b, divide.type(), divide.type());
  return nullptr;
}

} // namespace segue::ir::lowering
