// Bernstein's search: an even factor is a shift of a smaller one, and an odd one is next to an even one or has a
// divisor next to a power of two.
#include "ir/passes/lowering/MultiplyPlan.h"

namespace segue::ir {

namespace {

/// Beyond this, trying divisors would take long and rarely pay.
constexpr unsigned longestFactoredBits = 20;

} // namespace

/// A shift that is not selected is done by halves.
Cost MultiplyPlan::shiftCost(unsigned count) const {
  unsigned times = 1;
  for (unsigned bits = bits_; count != 0; bits /= 2) {
    if (model_.selects({Opcode::Shl, bits, count}))
      return model_.cost({Opcode::Shl, bits, count}) * times;
    if (count >= bits / 2)
      count -= bits / 2;
    else
      times *= 3;
  }
  return addCost();
}

MultiplyPlan::Step MultiplyPlan::planOdd(int64_t factor) {
  using enum Step::Kind;
  std::optional<Step> best;
  const auto consider = [&](Step::Kind kind, int64_t previous, unsigned count, Cost cost) {
    cost += plan(previous).cost;
    if (!best || cost.weight(forSize_) < best->cost.weight(forSize_))
      best = {kind, previous, count, cost};
  };
  consider(Add, factor - 1, 0, addCost());
  if (factor != llvm::maxIntN(bits_))
    consider(Subtract, factor + 1, 0, addCost());
  if (factor < 0 && factor - 1 != llvm::minIntN(bits_))
    consider(SubtractFrom, 1 - factor, 0, addCost());
  if (!llvm::isIntN(longestFactoredBits, factor))
    return *best;
  for (unsigned count = 1; (int64_t(2) << count) < std::abs(factor); ++count) {
    const int64_t power = int64_t(1) << count;
    const Cost cost = shiftCost(count) + (addCost() * 2); // With the copy of `t`.
    if (factor % (power + 1) == 0)
      consider(ShiftAdd, factor / (power + 1), count, cost);
    if (count > 2 && factor % (power - 1) == 0)
      consider(ShiftSubtract, factor / (power - 1), count, cost);
  }
  return *best;
}

MultiplyPlan::Step MultiplyPlan::plan(int64_t factor) {
  if (factor == 1)
    return {Step::Kind::Itself};
  if (factor == -1)
    return {.kind = Step::Kind::Negate, .cost = addCost()};
  if (const auto known = steps_.find(factor); known != steps_.end())
    return known->second;
  const unsigned count = std::countr_zero(uint64_t(factor));
  const int64_t odd = count + 1 == bits_ ? 1 : factor >> count;
  const Step step = count ? Step{Step::Kind::Shift, odd, count, plan(odd).cost + shiftCost(count)} : planOdd(factor);
  return steps_[factor] = step;
}

Cost MultiplyPlan::chainCost(int64_t factor) {
  const bool keepsCopy = !std::has_single_bit(uint64_t(factor)) && factor != -1;
  return plan(factor).cost + (keepsCopy ? addCost() : Cost{});
}

Cost MultiplyPlan::bestCost(int64_t factor) {
  if (factor == 0)
    return {};
  const Cost chain = chainCost(factor), whole = model_.cost({Opcode::Mul, bits_, factor});
  return chain.weight(forSize_) <= whole.weight(forSize_) ? chain : whole;
}

Value *MultiplyPlan::emit(Builder &builder, Value *value, int64_t factor) {
  using enum Step::Kind;
  const Step step = plan(factor);
  if (step.kind == Itself)
    return value;
  Value *t = emit(builder, value, step.previous);
  Value *shifted = builder.binary(Opcode::Shl, t, builder.constant(builder.layout().word(), step.count));
  switch (step.kind) {
  case Negate: return builder.binary(Opcode::Sub, builder.constant(value->type(), 0), value);
  case Add: return builder.binary(Opcode::Add, t, value);
  case Subtract: return builder.binary(Opcode::Sub, t, value);
  case SubtractFrom: return builder.binary(Opcode::Sub, value, t);
  case ShiftAdd: return builder.binary(Opcode::Add, shifted, t);
  case ShiftSubtract: return builder.binary(Opcode::Sub, shifted, t);
  default: return shifted;
  }
}

} // namespace segue::ir
