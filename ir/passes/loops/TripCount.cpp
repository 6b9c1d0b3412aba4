// How many trips a loop makes, from the test in its latch.
#include "ir/Match.h"
#include "ir/passes/loops/Recurrences.h"

namespace segue::ir {

using namespace pattern;

void Recurrences::findLatchTest() {
  const Instruction *branch = as(Opcode::Branch, latch_->terminator());
  Instruction *compare = branch ? as(Opcode::Compare, branch->operand(0)) : nullptr;
  if (!compare || llvm::all_of(branch->blocks(), [&](const Block *next) { return loop_.contains(next); }))
    return;
  const bool staysIfTrue = branch->blocks()[0] == loop_.header();
  const Predicate predicate = staysIfTrue ? compare->attributes.predicate : inverse(compare->attributes.predicate);
  Value *a = compare->operand(0), *b = compare->operand(1);
  if (find(a) && loop_.isInvariant(b))
    test_ = {compare, predicate, a, b, branch->blocks()[staysIfTrue]};
  else if (find(b) && loop_.isInvariant(a))
    test_ = {compare, swapped(predicate), b, a, branch->blocks()[staysIfTrue]};
}

Linear Recurrences::difference(const Linear &a, const Linear &b) {
  if (a.base == b.base)
    return a - b;
  Value *from = expand(b);
  return Linear::of(builder_.compute(Opcode::PtrDiff, Type::integer(a.bits), {expand(a), from}), a.bits);
}

/// What the counter would have been one trip before the first: the value that a rotated loop's guard has tested.
Value *Recurrences::valueBeforeLoop(Value *counter) {
  for (Instruction &phi : loop_.header()->phis())
    if (phi.incoming(latch_) == counter)
      return phi.incoming(preheader_);
  const Recurrence &values = *find(counter);
  return expand(values.start - values.step);
}

/// The counter passes the test until it has gone more than `reach` from its value before the loop.
std::optional<TripCount> Recurrences::countStrides(const Linear &reach, uint64_t stride, uint64_t mostReach) {
  const uint64_t mask = llvm::maxUIntN(reach.bits);
  if (reach.isConstant()) {
    const uint64_t trips = llvm::SaturatingAdd<uint64_t>((uint64_t(reach.constant) & mask) / stride, 1);
    return trips == UINT64_MAX ? std::nullopt
                               : std::optional(TripCount{Linear::number(reach.bits, int64_t(trips)), trips});
  }
  if (!std::has_single_bit(stride))
    return std::nullopt;
  const uint64_t most = llvm::SaturatingAdd<uint64_t>(std::min(mostReach, mask) / stride, 1);
  if (stride == 1)
    return TripCount{reach + 1, most};
  return TripCount{Linear::of(builder_.binary(Opcode::LShr, expand(reach), llvm::Log2_64(stride)), reach.bits) + 1,
                   most};
}

std::optional<TripCount> Recurrences::countToEquality(const Linear &distance, uint64_t stride) {
  // A counter that misses its bound goes on for ever, unless there is another way out.
  const bool mustHit = loop_.exits().size() == 1 && std::has_single_bit(stride) && test_->counter->type().isPointer();
  const uint64_t mask = llvm::maxUIntN(distance.bits);
  const bool hits = stride == 1 || (distance.isConstant() && distance.constant != 0 &&
                                    (uint64_t(distance.constant) & mask) % stride == 0);
  if (!mustHit && (!hits || (test_->counter->type().hasSegment() && !distance.isConstant())))
    return std::nullopt;
  uint64_t mostReach = mask;
  if (test_->counter->type().isInteger()) {
    const Range before = ranges_.at(valueBeforeLoop(test_->counter), preheader_),
                bound = ranges_.at(test_->bound, preheader_);
    const bool rises = find(test_->counter)->step.constant > 0;
    const Range range = resultRange(Opcode::Sub, distance.bits, {rises ? bound : before, rises ? before : bound});
    mostReach = range.isNonZero() ? range.unsignedMax() - 1 : mask;
  }
  return countStrides(distance + -1, stride, mostReach);
}

std::optional<TripCount> Recurrences::countToBound(const Linear &distance, uint64_t stride) {
  const Predicate predicate = test_->predicate;
  const bool rises = find(test_->counter)->step.constant > 0, isInclusive = includes(predicate, Predicate::Equal);
  if (includes(predicate, Predicate::Less) != rises)
    return std::nullopt;
  Value *before = valueBeforeLoop(test_->counter);
  const bool isPointer = before->type().isPointer(), isSigned = ir::isSigned(predicate);
  const bool enters =
      (isPointer && distance.isConstant() && distance.constant > 0) || holdsOnEntry(predicate, before, test_->bound);
  uint64_t mostReach = llvm::maxUIntN(distance.bits);
  if (!isPointer) {
    const Range from = ranges_.at(before, preheader_), to = ranges_.at(test_->bound, preheader_);
    const auto staysInType = [&](const Range &range, uint64_t further) {
      return ir::neverWraps(rises ? Opcode::Add : Opcode::Sub, range,
                            Range::ofUnsigned(distance.bits, further, further), isSigned);
    };
    const bool isPromised = promisesNoWrap(test_->counter, isSigned);
    if (!staysInType(to, stride - uint64_t(!isInclusive)) && !neverWraps(test_->counter, isSigned))
      return std::nullopt;
    if (!enters && !staysInType(from, stride) && !(isPromised && !as(Opcode::Phi, test_->counter)))
      return std::nullopt;
    const Range &low = rises ? from : to, &high = rises ? to : from;
    mostReach = std::min(mostReach, isSigned ? uint64_t(high.signedMax()) - uint64_t(low.signedMin())
                                             : high.unsignedMax() - low.unsignedMin());
    mostReach -= uint64_t(!isInclusive && mostReach != 0);
  }
  Linear reach = isInclusive ? distance : distance + -1;
  if (!enters) { // A loop that starts beyond its bound makes one trip.
    if (isPointer || !std::has_single_bit(stride))
      return std::nullopt;
    Value *far = expand(reach);
    Value *within = builder_.compare(predicate, before, test_->bound);
    reach = Linear::of(builder_.select(within, far, builder_.constant(far->type(), 0)), reach.bits);
  }
  return countStrides(reach, stride, mostReach);
}

/// The scalar passes make a comparison unsigned in one place and not in another, so both forms are tried.
bool Recurrences::holdsOnEntry(Predicate predicate, Value *a, Value *b) const {
  if (ranges_.decide(predicate, a, b, preheader_) == true)
    return true;
  const auto isNatural = [&](Value *value) {
    return value->type().isInteger() && ranges_.at(value, preheader_).isNonNegative();
  };
  const auto other = Predicate(uint8_t(predicate) ^ uint8_t(Predicate::Signed));
  return isNatural(a) && isNatural(b) && ranges_.decide(other, a, b, preheader_) == true;
}

std::optional<TripCount> Recurrences::countTrips() {
  if (!test_ || test_->predicate == Predicate::Eq)
    return std::nullopt;
  const Recurrence counter = *find(test_->counter);
  const int64_t step = counter.step.constant;
  if (!counter.step.isConstant() || step == llvm::minIntN(counter.step.bits))
    return std::nullopt;
  const Linear before = counter.start - counter.step, bound = linear(test_->bound);
  const Linear distance = step > 0 ? difference(bound, before) : difference(before, bound);
  return test_->predicate == Predicate::Ne ? countToEquality(distance, std::abs(step))
                                           : countToBound(distance, std::abs(step));
}

Linear Recurrences::trips(unsigned bits) {
  const auto &[trips, most] = *count_;
  if (trips.isConstant())
    return Linear::number(bits, int64_t(most));
  return llvm::isUIntN(trips.bits, most) || bits <= trips.bits ? resized(trips, bits, false)
                                                               : resized(trips + -1, bits, false) + 1;
}

void Recurrences::settleLastValues(bool evenIfVariable) {
  if (!count_)
    return;
  for (Instruction *phi : llvm::to_vector(llvm::make_pointer_range(test_->exit->phis()))) {
    const Recurrence *values = find(phi->operand(0));
    if (!values || !values->step.isConstant())
      continue;
    const Linear last = values->start + ((trips(values->step.bits) + -1) * values->step.constant);
    if (evenIfVariable || (last.terms.empty() && !llvm::isa_and_present<Instruction, Argument>(last.base)))
      phi->replaceAndErase(expand(last));
  }
}

} // namespace segue::ir
