// Multiplications: by a chain of shifts, by the CPU, from the products of their halves, or by a helper.
#include "ir/passes/lowering/Lowerer.h"
#include "ir/passes/lowering/MultiplyPlan.h"

namespace segue::ir::lowering {

namespace {

bool multipliesHalves(const Lowerer &lowerer, Type type) {
  return lowerer.model.selects({Opcode::UMulWide, type.bits() / 2});
}

/// What multiplying `value` by `factor` costs without a chain.
Cost costWithoutChain(Lowerer &lowerer, Value *value, const llvm::APInt &factor) {
  const MachineModel &model = lowerer.model;
  const unsigned bits = factor.getBitWidth(), half = bits / 2;
  for (unsigned wider = bits; wider <= lowerer.word().bits(); wider *= 2)
    if (model.selects({Opcode::Mul, wider}))
      return model.cost({Opcode::Mul, wider, factor.getSExtValue()});
  if (!multipliesHalves(lowerer, value->type()))
    return model.cost({Opcode::Call, bits}) * 4 + Cost{8 * model.cost({Opcode::UMulWide, model.fastestBits}).cycles, 0};
  const int64_t low = factor.trunc(half).getSExtValue(), high = factor.extractBits(half, half).getSExtValue();
  const Cost add = model.cost({Opcode::Add, half});
  Cost cost = model.cost({Opcode::UMulWide, half, low});
  if (factor.isSignedIntN(half) && lowerer.fitsHalf(value, true))
    return cost;
  MultiplyPlan plan(model, half, lowerer.forSize());
  if (!lowerer.fitsHalf(value, false))
    cost += plan.bestCost(low) + (add * 3);
  return high ? cost + plan.bestCost(high) + (add * 2) : cost;
}

Value *multiplyByChain(Lowerer &lowerer, Value *value, const llvm::APInt &factor, Cost otherwise) {
  MultiplyPlan plan(lowerer.model, factor.getBitWidth(), lowerer.forSize());
  const bool pays = lowerer.weigh(plan.chainCost(factor.getSExtValue())) <= lowerer.weigh(otherwise);
  return pays ? plan.emit(lowerer, value, factor.getSExtValue()) : nullptr;
}

Value *multiplyByConstant(Lowerer &lowerer, Value *value, const llvm::APInt &factor) {
  if (factor.isZero())
    return lowerer.constant(value->type(), 0);
  if (factor.isPowerOf2())
    return lowerer.shift(Opcode::Shl, value, factor.logBase2());
  const bool isWide = lowerer.isWide(value->type());
  if (isWide && factor.countr_zero() >= factor.getBitWidth() / 2) {
    Value *high = lowerer.high(lowerer.module().constant(value->type(), factor));
    return lowerer.pair(lowerer.constant(high->type(), 0), lowerer.binary(Opcode::Mul, lowerer.low(value), high));
  }
  if (lowerer.level == Level::O0 || factor.getBitWidth() > 64 || (!lowerer.isFinal && !isWide))
    return nullptr;
  return multiplyByChain(lowerer, value, factor, costWithoutChain(lowerer, value, factor));
}

/// The high half of `a` times the low half of `b`.
Value *crossProduct(Lowerer &lowerer, Value *a, Value *b) {
  if (lowerer.fitsHalf(a, false) || !lowerer.fitsHalf(a, true) || isa<Constant>(a))
    return lowerer.binary(Opcode::Mul, lowerer.high(a), lowerer.low(b));
  return lowerer.negate(lowerer.binary(Opcode::And, lowerer.signOf(lowerer.low(a)), lowerer.low(b)));
}

Value *multiplyHalves(Lowerer &lowerer, Value *a, Value *b) {
  const Type type = a->type();
  const auto bothFit = [&](bool isSigned) { return lowerer.fitsHalf(a, isSigned) && lowerer.fitsHalf(b, isSigned); };
  if (!bothFit(false) && bothFit(true))
    return lowerer.compute(Opcode::SMulWide, type, {lowerer.low(a), lowerer.low(b)});
  Value *first = crossProduct(lowerer, a, b);
  Value *cross = lowerer.binary(Opcode::Add, first, crossProduct(lowerer, b, a));
  Value *product = lowerer.compute(Opcode::UMulWide, type, {lowerer.low(a), lowerer.low(b)});
  return lowerer.binary(Opcode::Add, product, lowerer.pair(lowerer.constant(halfOf(type), 0), cross));
}

} // namespace

Value *lowerMultiply(Lowerer &lowerer, Instruction &multiply) {
  const Type type = multiply.type();
  Value *a = multiply.operand(0), *b = multiply.operand(1);
  if (isa<Constant>(a))
    std::swap(a, b);
  if (const auto *factor = dyn_cast<Constant>(b))
    if (Value *product = multiplyByConstant(lowerer, a, factor->bits()))
      return product;
  if (lowerer.model.selects(operationOf(multiply)) || (!lowerer.isFinal && !lowerer.isWide(type)))
    return nullptr;
  if (type.bits() < lowerer.model.fastestBits) {
    Value *x = lowerer.resize(a, twiceOf(type), false), *y = lowerer.resize(b, twiceOf(type), false);
    return lowerer.resize(lowerer.binary(Opcode::Mul, x, y), type, false);
  }
  const bool isLong = !lowerer.fitsHalf(a, false) && !lowerer.fitsHalf(b, false) &&
                      !(lowerer.fitsHalf(a, true) && lowerer.fitsHalf(b, true));
  if (multipliesHalves(lowerer, type) && !(isLong && lowerer.forSize()))
    return multiplyHalves(lowerer, a, b);
  return lowerer.isFinal ? lowerer.callHelper("mul" + Lowerer::modeOf(type) + "3", type, {a, b}) : nullptr;
}

Value *lowerWideMultiply(Lowerer &lowerer, Instruction &multiply) {
  const Type type = multiply.type();
  const auto extend = [&](Value *value) { return lowerer.resize(value, type, multiply.is(Opcode::SMulWide)); };
  Value *a = multiply.operand(0), *b = multiply.operand(1);
  if (isa<Constant>(a))
    std::swap(a, b);
  if (!lowerer.model.selects(operationOf(multiply))) {
    Value *x = extend(a);
    return lowerer.binary(Opcode::Mul, x, extend(b));
  }
  if (lowerer.isWide(type) && onlyLowHalfIsUsed(lowerer, multiply))
    return lowerer.pair(lowerer.binary(Opcode::Mul, a, b), lowerer.constant(a->type(), 0));
  if (!isa<Constant>(b) || lowerer.level == Level::O0 || type.bits() > 64)
    return nullptr;
  const int64_t factor = cast<Constant>(extend(b))->signedValue();
  if (factor == 0)
    return lowerer.constant(type, 0);
  MultiplyPlan plan(lowerer.model, type.bits(), lowerer.forSize());
  const Cost chain = plan.chainCost(factor) + lowerer.model.cost({Opcode::ZExt, type.bits() / 2});
  const bool pays = lowerer.weigh(chain) < lowerer.weigh(lowerer.model.cost(operationOf(multiply)));
  return pays && (lowerer.isFinal || lowerer.isWide(type)) ? plan.emit(lowerer, extend(a), factor) : nullptr;
}

} // namespace segue::ir::lowering
