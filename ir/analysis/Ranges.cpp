// Optimistic abstract interpretation. Sweeps over the blocks start from "nothing runs" and widen the phis that close
// cycles until they hold; one more sweep then takes back what the widening overshot.
#include "ir/analysis/Ranges.h"

#include <bit>

#include "ir/Match.h"
#include "ir/analysis/Aliases.h"

namespace segue::ir {
namespace {

using namespace pattern;

constexpr unsigned sweepsWithLimits = 4, mostSweeps = 14;
/// How many of a value's facts or uses are looked at, which keeps the time linear.
constexpr unsigned searchLimit = 24;

bool isIntegerOperation(const Instruction &instruction) {
  return instruction.isPure() &&
         llvm::all_of(instruction.operands(), [](const Value *operand) { return operand->type().isInteger(); });
}

Range outcome(std::optional<bool> known) { return known ? Range::exactly(llvm::APInt(1, *known)) : Range(1); }
Range orAny(const Range &range) { return range.isEmpty() ? Range(range.bits()) : range; }

Range fromOperands(const Instruction &instruction, const Attributes &attributes,
                   llvm::function_ref<Range(Value *)> rangeOf) {
  if (!isIntegerOperation(instruction))
    return Range(instruction.type().bits());
  if (instruction.is(Opcode::Select))
    return rangeOf(instruction.operand(1)).unite(rangeOf(instruction.operand(2)));
  llvm::SmallVector<Range, 2> operands;
  for (Value *operand : instruction.operands())
    operands.push_back(rangeOf(operand));
  if (instruction.is(Opcode::Compare))
    return outcome(operands[0].compare(attributes.predicate, operands[1]));
  return resultRange(instruction.opcode(), instruction.type().bits(), operands, attributes);
}

/// The numbers next to those that a phi or its next value is compared with: its likely bounds.
llvm::SmallVector<llvm::APInt, 8> likelyLimits(Instruction &phi) {
  llvm::SmallVector<llvm::APInt, 8> limits;
  const auto collect = [&](const Value *value) {
    unsigned seen = 0;
    for (const Instruction *user : value->users()) {
      if (++seen > searchLimit)
        break;
      if (const auto *limit = user->is(Opcode::Compare) ? dyn_cast<Constant>(user->operand(1)) : nullptr)
        limits.append({limit->bits() - 1, limit->bits(), limit->bits() + 1});
    }
  };
  collect(&phi);
  for (const Value *incoming : phi.operands())
    collect(incoming);
  return limits;
}

/// Moves each bound that has grown out to the nearest of `limits`, the sign's boundary or the type's.
Range widen(const Range &old, const Range &grown, llvm::SmallVector<llvm::APInt, 8> limits) {
  const unsigned bits = old.bits();
  limits.append({llvm::APInt::getZero(bits), llvm::APInt::getSignedMaxValue(bits)});
  const Range any(bits);
  uint64_t unsignedMin = 0, unsignedMax = any.unsignedMax();
  int64_t signedMin = any.signedMin(), signedMax = any.signedMax();
  for (const llvm::APInt &limit : limits) {
    if (limit.ule(grown.unsignedMin()))
      unsignedMin = std::max(unsignedMin, limit.getZExtValue());
    if (limit.uge(grown.unsignedMax()))
      unsignedMax = std::min(unsignedMax, limit.getZExtValue());
    if (limit.getSExtValue() <= grown.signedMin())
      signedMin = std::max(signedMin, limit.getSExtValue());
    if (limit.getSExtValue() >= grown.signedMax())
      signedMax = std::min(signedMax, limit.getSExtValue());
  }
  const auto pick = [](auto before, auto now, auto widened) { return before == now ? now : widened; };
  llvm::KnownBits known = grown.knownBits();
  const llvm::APInt low = llvm::APInt::getLowBitsSet(bits, std::countr_one(grown.zeros() | grown.ones()));
  known.Zero &= low;
  known.One &= low;
  return Range::ofUnsigned(bits, pick(old.unsignedMin(), grown.unsignedMin(), unsignedMin),
                           pick(old.unsignedMax(), grown.unsignedMax(), unsignedMax))
      .intersect(Range::ofSigned(bits, pick(old.signedMin(), grown.signedMin(), signedMin),
                                 pick(old.signedMax(), grown.signedMax(), signedMax)))
      .intersect(Range::ofBits(known));
}

/// Works out one comparison of two operands from others of the same two.
class Deduction {
public:
  Deduction(Predicate question, Type type)
      : question_(question),
        possible_(outcomes(question) | outcomes(inverse(question))),
        combines_(!type.hasSegment()) {}

  void learn(Predicate fact) {
    if (!isEquality(fact) && !isEquality(question_) && isSigned(fact) != isSigned(question_))
      return;
    // Far pointers are ordered by their offsets but equal only as a whole; and signed and unsigned orders do not mix.
    const bool combines = combines_ && (!isEquality(question_) || isEquality(fact));
    const unsigned possible = possible_ & outcomes(fact);
    if (combines)
      possible_ = possible;
    if ((possible & outcomes(question_)) == 0)
      answer_ = false;
    else if ((possible & ~outcomes(question_)) == 0)
      answer_ = true;
  }
  std::optional<bool> answer() const { return answer_; }

private:
  static unsigned outcomes(Predicate predicate) { return uint8_t(predicate) % uint8_t(Predicate::Signed); }

  Predicate question_;
  unsigned possible_;
  bool combines_;
  std::optional<bool> answer_;
};

} // namespace

Range quickRange(Value *value, unsigned depth) {
  if (const auto *constant = dyn_cast<Constant>(value))
    return Range::exactly(constant->bits());
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || depth == 0 || !value->type().isInteger())
    return Range(value->type().bits());
  if (instruction->is(Opcode::Phi) && instruction->operandCount() <= 4) {
    Range all = Range::none(value->type().bits());
    for (Value *incoming : instruction->operands())
      all = all.unite(quickRange(incoming, std::min(depth - 1, 1U)));
    return orAny(all);
  }
  return orAny(fromOperands(*instruction, instruction->attributes,
                            [&](Value *operand) { return quickRange(operand, depth - 1); }));
}

Ranges::Ranges(const Dominators &dominators) : dominators_(dominators) {
  for (const Block *block : dominators.order())
    if (Block *parent = dominators.parent(block); parent && dominators.edgeDominates(parent, block))
      factsOfEdge(parent, block, [&](Value *value, const Fact &fact) { facts_[value].push_back(fact); });
}

Ranges::Ranges(Function &function, const Dominators &dominators) : Ranges(dominators) {
  ranges_.resize(function.instructionLimit());
  runs_.resize(function.blockLimit());
  for (Block *block : dominators.order())
    for (const Instruction &instruction : *block)
      if (instruction.type().isInteger())
        ranges_[instruction.id()] = Range::none(instruction.type().bits());
  unsigned sweeps = 0;
  // A cycle with several entries may be entered only by an edge that the first sweep meets too late.
  const bool hasCycle = llvm::any_of(dominators.order(), [&](const Block *block) { return closesCycle(block); });
  while (sweep(sweeps < mostSweeps ? Phase::Widen : Phase::GiveUp, sweeps < sweepsWithLimits) ||
         (sweeps == 0 && hasCycle))
    ++sweeps;
  if (sweeps > 1)
    sweep(Phase::Narrow, false);
}

bool Ranges::closesCycle(const Block *block) const {
  return llvm::any_of(block->predecessors(), [&](const Block *predecessor) {
    return dominators_.position(predecessor) >= dominators_.position(block);
  });
}

bool Ranges::isTaken(Block *from, const Block *to) const {
  if (from->id() >= runs_.size() || to->id() >= runs_.size())
    return true;
  if (!runs_[from->id()])
    return false;
  const Instruction *branch = as(Opcode::Branch, from->terminator());
  const std::optional<uint64_t> condition = branch ? stored(branch->operand(0)).single() : std::nullopt;
  return !condition || branch->blocks()[1 - *condition] == to;
}

/// Returns whether another sweep is needed.
bool Ranges::sweep(Phase phase, bool useLimits) {
  bool changed = false;
  for (Block *block : dominators_.order()) {
    const bool cyclic = closesCycle(block);
    if (!runs_[block->id()]) {
      if (block != dominators_.order().front() && phase != Phase::GiveUp &&
          llvm::none_of(block->predecessors(), [&](Block *from) { return isTaken(from, block); }))
        continue;
      runs_[block->id()] = true;
      changed |= cyclic;
    }
    for (Instruction &instruction : *block) {
      std::optional<Range> &known = ranges_[instruction.id()];
      if (!known)
        continue;
      Range range = evaluate(instruction);
      if (cyclic && instruction.is(Opcode::Phi) && phase != Phase::Narrow) {
        range = phase == Phase::GiveUp ? Range(range.bits()) : range.unite(*known);
        if (range == *known)
          continue;
        if (!known->isEmpty() && phase == Phase::Widen)
          range = widen(*known, range, useLimits ? likelyLimits(instruction) : llvm::SmallVector<llvm::APInt, 8>())
                      .unite(range);
        changed = true;
      }
      known = phase == Phase::Narrow ? range.intersect(*known) : range;
    }
  }
  return changed;
}

void Ranges::factsOfCondition(Value *condition, bool holds, const Block *scope, FactSink sink, unsigned depth) {
  Value *a = nullptr, *b = nullptr;
  if (depth != 0 && match(condition, operation(holds ? Opcode::And : Opcode::Or, bind(a), bind(b)))) {
    factsOfCondition(a, holds, scope, sink, depth - 1);
    factsOfCondition(b, holds, scope, sink, depth - 1);
  }
  if (!condition->tracksUses())
    return;
  sink(condition, {scope, Predicate::Eq, scope->function().module().constant(Type::boolean(), holds)});
  Predicate predicate{};
  if (!match(condition, compare(predicate, bind(a), bind(b))))
    return;
  predicate = holds ? predicate : inverse(predicate);
  if (a->tracksUses())
    sink(a, {scope, predicate, b});
  if (b->tracksUses())
    sink(b, {scope, swapped(predicate), a});
  Value *term = nullptr;
  if (Constant *addend = nullptr; match(a, add(bind(term), bind(addend))) && term->tracksUses())
    sink(term, {scope, predicate, b, addend});
}

void Ranges::factsOfEdge(Block *from, const Block *to, FactSink sink) {
  const Instruction &terminator = *from->terminator();
  const llvm::ArrayRef<Block *> targets = terminator.blocks();
  if (terminator.is(Opcode::Branch) && targets[0] != targets[1] && llvm::is_contained(targets, to))
    factsOfCondition(terminator.operand(0), targets[0] == to, to, sink);
  else if (terminator.is(Opcode::Switch) && targets.size() <= 4 * searchLimit && targets[0] != to &&
           llvm::count(targets, to) == 1)
    sink(terminator.operand(0), {to, Predicate::Eq, terminator.operand(llvm::find(targets, to) - targets.begin())});
}

llvm::SmallVector<const Ranges::Fact *, 4> Ranges::factsAt(const Value *value, const Block *block) const {
  llvm::SmallVector<const Fact *, 4> result;
  const auto found = value->tracksUses() ? facts_.find(value) : facts_.end();
  if (found == facts_.end() || !dominators_.isReachable(block))
    return result;
  const auto earlier =
      llvm::ArrayRef(found->second.begin(), llvm::partition_point(found->second, [&](const Fact &fact) {
                       return dominators_.position(fact.scope) <= dominators_.position(block);
                     }));
  for (const Fact &fact : earlier.take_back(searchLimit))
    if (dominators_.dominates(fact.scope, block))
      result.push_back(&fact);
  return result;
}

Range Ranges::apply(const Fact &fact, const Range &range) const {
  if (!fact.other->type().isInteger() || fact.other->type().bits() != range.bits())
    return range;
  if (!fact.addend)
    return range.satisfying(fact.predicate, stored(fact.other));
  const Range addend = Range::exactly(fact.addend->bits());
  const Range sum = resultRange(Opcode::Add, range.bits(), {range, addend});
  return range.intersect(
      resultRange(Opcode::Sub, range.bits(), {sum.satisfying(fact.predicate, stored(fact.other)), addend}));
}

Range Ranges::stored(Value *value, unsigned depth) const {
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || !value->type().isInteger())
    return quickRange(value);
  if (instruction->id() < ranges_.size())
    if (const std::optional<Range> &known = ranges_[instruction->id()]; known && known->bits() == value->type().bits())
      return *known;
  if (depth == 0)
    return Range(value->type().bits());
  return fromOperands(*instruction, instruction->attributes,
                      [&](Value *operand) { return stored(operand, depth - 1); });
}

Range Ranges::refined(Value *value, const Block *block) const {
  Range range = stored(value);
  for (const Fact *fact : factsAt(value, block))
    range = apply(*fact, range);
  if (Instruction *extension = nullptr; match(value, both(bind(extension), either(zext(any()), sext(any())))))
    range = range.intersect(resultRange(extension->opcode(), range.bits(), refined(extension->operand(0), block)));
  return range;
}

Range Ranges::refinedOnEdge(Value *value, Block *from, const Block *to) const {
  Range range = refined(value, from);
  if (value->tracksUses())
    factsOfEdge(from, to, [&](const Value *subject, const Fact &fact) {
      if (subject == value)
        range = apply(fact, range);
    });
  return range;
}

Range Ranges::evaluateSelect(const Instruction &select) const {
  const std::optional<uint64_t> condition = refined(select.operand(0), select.block()).single();
  Range all = Range::none(select.type().bits());
  for (const bool holds : {true, false}) {
    if (condition == uint64_t(!holds))
      continue;
    Value *arm = select.operand(holds ? 1 : 2), *negated = nullptr;
    const bool isNegation = match(arm, negation(bind(negated)));
    Value *subject = isNegation ? negated : arm;
    Range range = refined(subject, select.block());
    factsOfCondition(select.operand(0), holds, select.block(), [&](const Value *value, const Fact &fact) {
      if (value == subject)
        range = apply(fact, range);
    });
    if (isNegation)
      range = resultRange(Opcode::Sub, range.bits(), {Range::ofUnsigned(range.bits(), 0, 0), range},
                          cast<Instruction>(arm)->attributes);
    all = all.unite(range);
  }
  return all;
}

Range Ranges::evaluate(Instruction &instruction) const {
  const Block *block = instruction.block();
  if (instruction.is(Opcode::Phi)) {
    Range all = Range::none(instruction.type().bits());
    for (auto [incoming, from] : llvm::zip(instruction.operands(), instruction.blocks()))
      if (isTaken(from, block))
        all = all.unite(refinedOnEdge(incoming, from, block));
    return all;
  }
  if (instruction.is(Opcode::Select))
    return evaluateSelect(instruction);
  Attributes attributes = instruction.attributes;
  if (instruction.is(Opcode::Compare))
    if (const auto known = implied(attributes.predicate, instruction.operand(0), instruction.operand(1), block))
      return outcome(known);
  if (instruction.is(Opcode::Sub)) {
    const auto holds = [&](Predicate predicate) {
      return implied(predicate, instruction.operand(0), instruction.operand(1), block) == true;
    };
    attributes.noUnsignedWrap |= holds(Predicate::Uge);
    const Range range = fromOperands(instruction, attributes, [&](Value *each) { return refined(each, block); });
    if (attributes.noSignedWrap && holds(Predicate::Sge))
      return range.intersect(Range::ofSigned(range.bits(), holds(Predicate::Sgt), INT64_MAX));
    return range;
  }
  return fromOperands(instruction, attributes, [&](Value *operand) { return refined(operand, block); });
}

std::optional<bool> Ranges::implied(Predicate predicate, const Value *a, const Value *b, const Block *block) const {
  Deduction deduction(predicate, a->type());
  for (const Fact *fact : factsAt(a, block))
    if (fact->other == b && !fact->addend)
      deduction.learn(fact->predicate);
  return deduction.answer();
}

Range Ranges::of(Value *value) const { return orAny(stored(value)); }
Range Ranges::at(Value *value, const Block *block) const { return orAny(refined(value, block)); }
Range Ranges::onEdge(Value *value, Block *from, const Block *to) const { return orAny(refinedOnEdge(value, from, to)); }

std::optional<bool> Ranges::decide(Predicate predicate, Value *a, Value *b, const Block *block) const {
  if (a->type().isFloat())
    return implied(predicate, a, b, block);
  if (a == b)
    return includes(predicate, Predicate::Equal);
  if (const std::optional<bool> known = implied(predicate, a, b, block))
    return known;
  return a->type().isInteger() ? at(a, block).compare(predicate, at(b, block)) : compareAddresses(predicate, a, b);
}

std::optional<bool> Ranges::decideOnEdge(Predicate predicate, Value *a, Value *b, Block *from, const Block *to) const {
  Deduction deduction(predicate, a->type());
  factsOfEdge(from, to, [&](const Value *subject, const Fact &fact) {
    if (subject == a && fact.other == b && !fact.addend)
      deduction.learn(fact.predicate);
  });
  const std::optional<bool> known = deduction.answer() ? deduction.answer() : decide(predicate, a, b, from);
  return known || !a->type().isInteger() ? known : onEdge(a, from, to).compare(predicate, onEdge(b, from, to));
}

} // namespace segue::ir
