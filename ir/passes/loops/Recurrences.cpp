#include "ir/passes/loops/Recurrences.h"

#include "ir/Match.h"

namespace segue::ir {

namespace {

using namespace pattern;

/// These keep the time linear.
constexpr size_t mostTerms = 6, mostAvailable = 64, longestStepChain = 64;

bool canStep(Type type) {
  return type.isPointer() ? type.space() != AddressSpace::Huge
                          : type.isInteger() && type.bits() >= 8 && type.bits() <= 64;
}

bool promises(const Instruction &instruction, bool isSigned) {
  return isSigned ? instruction.attributes.noSignedWrap : instruction.attributes.noUnsignedWrap;
}

} // namespace

Recurrences::Recurrences(const Loop &loop, const Dominators &dominators, const Ranges &ranges)
    : loop_(loop),
      dominators_(dominators),
      ranges_(ranges),
      preheader_(loop.preheader()),
      latch_(loop.latch()),
      builder_(preheader_->terminator()) {
  for (Block *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (!canStep(instruction.type()))
        continue;
      const std::optional<Recurrence> found = derive(instruction);
      if (found && found->start.terms.size() + found->step.terms.size() <= mostTerms)
        recurrences_[&instruction] = *found;
    }
  findLatchTest();
  count_ = countTrips();
}

const Recurrence *Recurrences::find(const Value *value) const {
  const auto found = recurrences_.find(value);
  return found == recurrences_.end() || found->second.isInvariant() ? nullptr : &found->second;
}

Linear Recurrences::linear(Value *invariant, unsigned depth) {
  const unsigned bits = bitsOf(invariant->type());
  Value *a = nullptr, *b = nullptr;
  Linear sum = Linear::of(invariant, bits);
  if (depth == 0)
    return sum;
  if (match(invariant, either(add(bind(a), bind(b)), ptrAdd(bind(a), bind(b)))))
    sum = linear(a, depth - 1) + linear(b, depth - 1);
  else if (match(invariant, sub(bind(a), bind(b))))
    sum = linear(a, depth - 1) - linear(b, depth - 1);
  else
    return sum;
  if (available_.size() < mostAvailable &&
      llvm::none_of(available_, [&](const auto &each) { return each.second == invariant; }))
    available_.emplace_back(sum, invariant);
  return sum;
}

Value *Recurrences::expand(const Linear &sum) {
  const Type type = Type::integer(sum.bits);
  // Start from whatever is at hand and leaves the least to add.
  const auto work = [](const Linear &rest) { return (2 * rest.terms.size()) + size_t(rest.constant != 0); };
  Value *result = sum.base;
  Linear rest = sum.withoutBase();
  for (const auto &[known, value] : available_)
    if (known.bits == sum.bits && (!known.base || known.base == sum.base) &&
        work((sum - known).withoutBase()) + size_t(!known.base && sum.base) * 2 < work(rest)) {
      rest = (sum - known).withoutBase();
      result = value;
    }
  if (sum.base && result && !result->type().isPointer()) {
    rest.terms.push_back({result, 1});
    result = sum.base;
  }

  llvm::stable_sort(rest.terms, [](const auto &a, const auto &b) { return a.factor > 0 && b.factor < 0; });
  Value *number = result && !sum.base ? result : builder_.constant(type, 0);
  if (!sum.base && !result && !rest.terms.empty() && rest.terms.front().factor < 0)
    number = builder_.constant(type, std::exchange(rest.constant, 0));
  for (const auto &[value, factor] : rest.terms) {
    Value *multiple = builder_.binary(Opcode::Mul, value, factor < 0 ? int64_t(-uint64_t(factor)) : factor);
    number = builder_.binary(factor < 0 ? Opcode::Sub : Opcode::Add, number, multiple);
  }
  return sum.base ? builder_.ptrAdd(builder_.ptrAdd(result, number), rest.constant)
                  : builder_.binary(Opcode::Add, number, rest.constant);
}

std::optional<Recurrence> Recurrences::operand(Value *value) {
  if (!canStep(value->type()))
    return std::nullopt;
  if (loop_.isInvariant(value))
    return Recurrence{linear(value), Linear::number(bitsOf(value->type()), 0)};
  const auto found = recurrences_.find(value);
  return found == recurrences_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Recurrence> Recurrences::ofPhi(Instruction &phi) {
  if (phi.block() != loop_.header())
    return std::nullopt;
  Linear step = Linear::number(bitsOf(phi.type()), 0);
  Value *next = phi.incoming(latch_), *amount = nullptr;
  const auto invariant = both(bind(amount), [&](const Value *value) { return loop_.isInvariant(value); });
  for (size_t length = 0; next != &phi; ++length) {
    Value *earlier = nullptr;
    if (length == longestStepChain || loop_.isInvariant(next))
      return std::nullopt;
    if (match(next, either(add(bind(earlier), invariant), ptrAdd(bind(earlier), invariant))))
      step = step + linear(amount, 0);
    else if (match(next, sub(bind(earlier), invariant)))
      step = step - linear(amount, 0);
    else
      return std::nullopt;
    next = earlier;
  }
  return Recurrence{linear(phi.incoming(preheader_)), step};
}

std::optional<Recurrence> Recurrences::product(const std::optional<Recurrence> &a, const std::optional<Recurrence> &b) {
  if (!a || !b || (!a->isInvariant() && !b->isInvariant()))
    return std::nullopt;
  const Recurrence &varying = a->isInvariant() ? *b : *a;
  const Linear &factor = a->isInvariant() ? a->start : b->start;
  const auto times = [&](const Linear &sum) {
    if (factor.isConstant())
      return sum * factor.constant;
    Value *value = expand(factor);
    return sum.isConstant() ? Linear::of(value, sum.bits) * sum.constant
                            : Linear::of(builder_.binary(Opcode::Mul, expand(sum), value), sum.bits);
  };
  return Recurrence{times(varying.start), times(varying.step)};
}

Linear Recurrences::resized(const Linear &sum, unsigned bits, bool isSigned) {
  return sum.bits == bits ? sum : Linear::of(builder_.resize(expand(sum), Type::integer(bits), isSigned), bits);
}

/// Whether adding its constant step to `value` always gives the mathematical result.
bool Recurrences::neverWraps(Value *value, bool isSigned) const {
  if (value->type().isPointer())
    return true;
  if (!dominators_.dominates(cast<Instruction>(value)->block(), latch_))
    return false; // Its range says nothing of the trips that skip it.
  const int64_t step = find(value)->step.constant;
  const Range range = ranges_.of(value);
  const auto size = Range::ofUnsigned(range.bits(), std::abs(step), std::abs(step));
  return (size.isNonNegative() && ir::neverWraps(step > 0 ? Opcode::Add : Opcode::Sub, range, size, isSigned)) ||
         promisesNoWrap(value, isSigned);
}

/// Whether it is a phi or its next value, and overflow in the step between them is undefined.
bool Recurrences::promisesNoWrap(const Value *value, bool isSigned) const {
  for (Instruction &phi : loop_.header()->phis()) {
    const Instruction *next = as(Opcode::Add, phi.incoming(latch_));
    if (next && (value == &phi || value == next) && next->operand(0) == &phi)
      return promises(*next, isSigned) && (isSigned || find(value)->step.constant > 0);
  }
  return false;
}

std::optional<Recurrence> Recurrences::extended(Value *value, unsigned bits, bool isSigned, unsigned depth) {
  const std::optional<Recurrence> narrow = operand(value);
  if (!narrow)
    return std::nullopt;
  if (narrow->isInvariant())
    return Recurrence{resized(narrow->start, bits, isSigned), Linear::number(bits, 0)};
  if (narrow->step.isConstant() && neverWraps(value, isSigned))
    return Recurrence{resized(narrow->start, bits, isSigned), Linear::number(bits, narrow->step.constant)};
  const auto *instruction = cast<Instruction>(value);
  isSigned |= instruction->attributes.noSignedWrap && ranges_.of(value).isNonNegative();
  if (depth == 0 || !instruction->has(trait::Binary) || !promises(*instruction, isSigned))
    return std::nullopt;
  const auto a = extended(instruction->operand(0), bits, isSigned, depth - 1);
  const auto b = extended(instruction->operand(1), bits, isSigned, depth - 1);
  return a && b ? combine(instruction->opcode(), *a, *b) : std::nullopt;
}

std::optional<Recurrence> Recurrences::combine(Opcode opcode, const Recurrence &a, const Recurrence &b) {
  switch (opcode) {
  case Opcode::Add:
  case Opcode::PtrAdd: return Recurrence{a.start + b.start, a.step + b.step};
  case Opcode::Sub: return Recurrence{a.start - b.start, a.step - b.step};
  case Opcode::Mul: return product(a, b);
  case Opcode::Shl:
    if (!b.isInvariant() || !b.start.isConstant() || uint64_t(b.start.constant) >= a.start.bits)
      return std::nullopt;
    return Recurrence{a.start * (int64_t(1) << b.start.constant), a.step * (int64_t(1) << b.start.constant)};
  default: return std::nullopt;
  }
}

std::optional<Recurrence> Recurrences::derive(Instruction &instruction) {
  using enum Opcode;
  if (instruction.is(Phi))
    return ofPhi(instruction);
  const unsigned bits = bitsOf(instruction.type()), wordBits = builder_.layout().wordBits;
  if (instruction.is(ZExt) || instruction.is(SExt))
    return bits <= wordBits ? extended(instruction.operand(0), bits, instruction.is(SExt)) : std::nullopt;
  if ((instruction.is(UMulWide) || instruction.is(SMulWide)) && bits <= wordBits) {
    const auto a = extended(instruction.operand(0), bits, instruction.is(SMulWide));
    return product(a, extended(instruction.operand(1), bits, instruction.is(SMulWide)));
  }
  if (instruction.is(Trunc) && bits == wordBits) {
    const std::optional<Recurrence> wide = operand(instruction.operand(0));
    return wide ? std::optional(Recurrence{resized(wide->start, bits, false), resized(wide->step, bits, false)})
                : std::nullopt;
  }
  if (!llvm::is_contained({Add, Sub, Mul, Shl, PtrAdd, Or, Xor}, instruction.opcode()))
    return std::nullopt;
  const auto a = operand(instruction.operand(0));
  const auto b = a ? operand(instruction.operand(1)) : std::nullopt;
  if (!b)
    return std::nullopt;
  if (match(&instruction, bitNot(any())))
    return Recurrence{(a->start * -1) + -1, a->step * -1};
  const bool adds = instruction.is(Or) && (ranges_.of(instruction.operand(0)).possibleOnes() &
                                           ranges_.of(instruction.operand(1)).possibleOnes()) == 0;
  return combine(adds ? Add : instruction.opcode(), *a, *b);
}

} // namespace segue::ir
