#include "ir/passes/loops/InductionPlan.h"

#include <llvm/ADT/SmallPtrSet.h>

#include "ir/passes/lowering/MultiplyPlan.h"

namespace segue::ir {

std::optional<Derivation> Derivation::find(const Family &family, const Recurrence &variable) {
  const std::optional<int64_t> ratio = family.values.step.ratioTo(variable.step);
  if (!ratio)
    return std::nullopt;
  const Linear start = family.place == Family::Place::Body ? variable.start : variable.next().start;
  if (!start.base)
    return Derivation{*ratio, family.values.start - (start * *ratio), false};
  if (start.base == family.values.start.base && ratio == 1)
    return Derivation{1, family.values.start - start, false};
  return Derivation{*ratio, family.values.start - ((start - variable.start) * *ratio), true};
}

namespace {

using Place = Family::Place;
using Set = uint32_t; ///< Of candidates.

constexpr size_t mostCandidates = 32, mostFamilies = 24;
constexpr double impossible = 1e18;

/// What one choice takes in each trip.
struct Price {
  double work = 0;
  unsigned registers = 0, addressRegisters = 0;
  /// Whether the variable itself must be in an address register.
  bool addressesVariable = false;
};

class Planner {
public:
  Planner(Recurrences &recurrences, const LoopNest &nest, const Frequencies &frequencies, const PassContext &context)
      : recurrences_(recurrences),
        loop_(recurrences.loop()),
        nest_(nest),
        frequencies_(frequencies),
        model_(context.model),
        layout_(loop_.header()->function().module().layout()),
        forSize_(context.forSize()),
        entryWeight_(weightOf(loop_.preheader())) {}

  std::optional<InductionPlan> run();

private:
  double weightOf(const Block *block) const {
    return forSize_ ? 1 : frequencies_.of(block) / frequencies_.of(loop_.header());
  }
  double cost(const Operation &operation) const { return model_.cost(operation).weight(forSize_); }
  double addCost(unsigned bits) const { return cost({Opcode::Add, bits}); }
  unsigned words(unsigned bits) const { return registersFor(Type::integer(bits), layout_); }

  void collectUses();
  void addUse(Use &use, const Recurrence &values);
  void collectCandidates();
  void addCandidate(const Recurrence &candidate);
  void addCounters();

  double setUpCost(const Linear &sum) const;
  double scaleCost(unsigned bits, int64_t ratio) const;
  Price priceOfStepping(const Recurrence &candidate) const;
  Price priceOf(const Family &family, const Recurrence &candidate) const;
  Price priceOfBound(const Linear &bound, bool isEquality) const;
  Price priceOfCounting(const Recurrence &candidate);
  bool takesEachValueOnce(const Recurrence &candidate) const;
  bool stepsForFree(const Recurrence &candidate) const;

  double evaluate(Set set, InductionPlan *plan = nullptr) const;
  Set improve(Set set) const;

  Recurrences &recurrences_;
  const Loop &loop_;
  const LoopNest &nest_;
  const Frequencies &frequencies_;
  const MachineModel &model_;
  const DataLayout &layout_;
  bool forSize_;
  double entryWeight_;
  int spareRegisters_ = 0, spareAddressRegisters_ = 0;
  std::vector<Family> families_;
  std::vector<Recurrence> candidates_;
  // By candidate.
  std::vector<Price> stepping_, counting_;
  std::vector<std::vector<Price>> deriving_; ///< Then by family.
};

bool isAddress(const Use &use) {
  return (use.user()->is(Opcode::Load) || use.user()->is(Opcode::Store)) && use.index() == 0;
}
bool isStatic(const Linear &sum) { return sum.terms.empty() && (!sum.base || !isa<Instruction, Argument>(sum.base)); }
bool isInFrame(const Linear &sum) { return sum.terms.empty() && sum.base && as(Opcode::Alloca, sum.base); }

void Planner::addUse(Use &use, const Recurrence &values) {
  const Instruction *user = use.user();
  const std::optional<LatchTest> &test = recurrences_.latchTest();
  Place place = Place::Body;
  if (test && user == test->compare && user->hasOneUse())
    place = Place::Test;
  else if (!loop_.contains(user->block()) && user->blocks().front() == loop_.latch())
    place = Place::AfterTest;
  auto family = llvm::find_if(families_, [&](const Family &each) {
    return each.place == place && each.values.step == values.step &&
           each.values.start.withoutConstant() == values.start.withoutConstant();
  });
  if (family == families_.end())
    family = families_.insert(family, {values, place});
  // A value that is needed whole is computed once, where it was.
  const bool isWhole = place == Place::Body && !isAddress(use) && loop_.contains(user->block());
  const bool isRepeated = isWhole && llvm::any_of(family->uses, [&](const InductionUse &each) {
                            return !each.isAddress && each.use->get() == use.get();
                          });
  const Block *block = user->is(Opcode::Phi) && isWhole ? user->blocks()[use.index()] : user->block();
  family->uses.push_back(
      {&use, (values.start - family->values.start).constant, isAddress(use), isRepeated ? 0 : weightOf(block)});
}

void Planner::collectUses() {
  bool hasOtherAddresses = false;
  for (Instruction *instruction : instructionsOf(loop_)) {
    if (instruction->has(trait::Reads | trait::Writes) && !instruction->is(Opcode::Call))
      hasOtherAddresses |=
          !recurrences_.find(instruction->operand(0)) && isa<Instruction, Argument>(instruction->operand(0));
    if (const Recurrence *values = recurrences_.find(instruction))
      for (Use &use : instruction->uses())
        if (!recurrences_.find(use.user()) && families_.size() <= mostFamilies)
          addUse(use, *values);
  }
  const std::optional<LatchTest> &test = recurrences_.latchTest();
  spareRegisters_ = spareRegisters(loop_, model_, [&](const Instruction &each) {
    return recurrences_.find(&each) || (test && &each == test->compare);
  });
  spareAddressRegisters_ = int(model_.addressRegisters) - int(hasOtherAddresses);
}

void Planner::addCandidate(const Recurrence &candidate) {
  if (candidates_.size() < mostCandidates && !llvm::is_contained(candidates_, candidate))
    candidates_.push_back(candidate);
}

/// Those that end where the CPU tests for nothing: one that counts down, and one for each stride through memory.
void Planner::addCounters() {
  const std::optional<TripCount> &count = recurrences_.tripCount();
  if (!count)
    return;
  unsigned bits = model_.fastestBits;
  while (bits < count->trips.bits && !llvm::isUIntN(bits, count->most - 1))
    bits *= 2;
  addCandidate({recurrences_.trips(bits) + model_.countDownEnd, Linear::number(bits, -1)});
  for (const Family &family : families_)
    if (const Linear &step = family.values.step; step.isConstant() && family.values.start.base)
      addCandidate({recurrences_.trips(step.bits) * -step.constant, step});
}

void Planner::collectCandidates() {
  addCounters();
  for (const Family &family : families_) {
    const auto &[start, step] = family.values;
    const Linear first = family.place == Place::Body ? start : start - step;
    addCandidate({first, step});
    if (first.base)
      addCandidate({first.withoutBase().withoutConstant(), step});
  }
  for (const Family &family : families_)
    if (family.values.start.base)
      addCandidate({Linear::number(family.values.step.bits, 0), family.values.step});
}

double Planner::setUpCost(const Linear &sum) const {
  double total = addCost(sum.bits) * double(1 + sum.terms.size());
  for (const Linear::Term &term : sum.terms)
    total += scaleCost(sum.bits, term.factor);
  return total * entryWeight_;
}

double Planner::scaleCost(unsigned bits, int64_t ratio) const {
  MultiplyPlan plan(model_, bits, forSize_);
  return (model_.selects({Opcode::Mul, bits}) ? plan.bestCost(ratio) : plan.chainCost(ratio)).weight(forSize_);
}

/// Whether it is the address of an access that every trip makes, and steps by the size of that access.
bool Planner::stepsForFree(const Recurrence &candidate) const {
  return model_.hasPostIncrement && candidate.step.isConstant() && llvm::any_of(families_, [&](const Family &family) {
           const InductionUse &first = family.uses.front();
           const Instruction &access = *first.use->user();
           return family.values == candidate && first.isAddress && nest_.runsEveryTrip(access.block(), loop_) &&
                  (access.is(Opcode::Load) ? &access : access.operand(1))->type().bytes() * family.uses.size() >=
                      uint64_t(std::abs(candidate.step.constant));
         });
}

Price Planner::priceOfStepping(const Recurrence &candidate) const {
  const auto &[start, step] = candidate;
  if (!step.isConstant())
    return {addCost(step.bits) + setUpCost(start) + setUpCost(step), 2 * words(step.bits)};
  return {(stepsForFree(candidate) ? 0 : cost({Opcode::Add, step.bits, step.constant})) + setUpCost(start),
          words(step.bits)};
}

Price Planner::priceOf(const Family &family, const Recurrence &candidate) const {
  const std::optional<Derivation> derivation = Derivation::find(family, candidate);
  if (!derivation)
    return {impossible};
  const auto &[ratio, rest, needsDistance] = *derivation;
  const double add = addCost(rest.bits);
  const bool needsRegister = !isStatic(rest) && !isInFrame(rest), isFresh = ratio != 1 || needsDistance;
  Price price{needsRegister ? setUpCost(rest) : 0,
              (unsigned(needsRegister) + unsigned(needsDistance)) * words(rest.bits)};
  double shared = (isFresh ? add : 0) + (needsDistance ? add : 0) + scaleCost(rest.bits, ratio), total = 0;
  bool addsOnce = false;
  for (const InductionUse &use : family.uses) {
    total += use.weight;
    const int64_t offset = llvm::SignExtend64(use.offset + (needsRegister ? 0 : rest.constant), rest.bits);
    if (!use.isAddress) {
      const bool adds = offset != 0 || rest.base || needsRegister;
      price.work +=
          use.weight *
          (adds ? cost({Opcode::Add, rest.bits, offset}) + (isFresh ? 0 : add) + (needsRegister ? add : 0) : 0);
      continue;
    }
    const AddressForm form{true, needsRegister, rest.base && isStatic(rest), isInFrame(rest), offset};
    const std::optional<Cost> extra = model_.addressCost(form);
    addsOnce |= !extra;
    price.work +=
        use.weight * extra.value_or(model_.addressCost({.hasBase = true, .displacement = use.offset}).value_or(Cost{}))
                         .weight(forSize_);
    price.addressRegisters = extra && needsRegister ? 1 : 0;
    price.addressesVariable = extra && !isFresh;
  }
  price.work += std::min(total, 1.0) * (shared + (addsOnce ? 2 * add : 0));
  if (family.place == Place::Test) {
    const LatchTest &test = *recurrences_.latchTest();
    const Price bound = priceOfBound(recurrences_.linear(test.bound), isEquality(test.predicate));
    price.work += bound.work;
    price.registers += bound.registers;
  }
  return price;
}

/// The step before a test for zero has set the flags already.
Price Planner::priceOfBound(const Linear &bound, bool isEquality) const {
  if (!isStatic(bound))
    return {cost({Opcode::Compare, bound.bits}), words(bound.bits)};
  const int64_t immediate = bound.base ? llvm::maxIntN(bound.bits) : bound.constant;
  return {bound.isZero() && isEquality ? 0 : cost({Opcode::Compare, bound.bits, immediate})};
}

/// If not, it would reach its last value too early.
bool Planner::takesEachValueOnce(const Recurrence &candidate) const {
  const unsigned period = candidate.step.bits - std::countr_zero(uint64_t(candidate.step.constant));
  if (llvm::isUIntN(period, recurrences_.tripCount()->most - 1))
    return true;
  // So it is if all the trips happen, and each touches another element of one object.
  const auto walksObject = [&](const Family &family) {
    return family.values.step == candidate.step && llvm::any_of(family.uses, [&](const InductionUse &each) {
             const Instruction &access = *each.use->user();
             return each.isAddress && !access.attributes.isVolatile && !access.attributes.mayReachDevice &&
                    nest_.runsEveryTrip(access.block(), loop_);
           });
  };
  return llvm::any_of(families_, walksObject) && loop_.exits().size() == 1 && !hasCalls(loop_);
}

Price Planner::priceOfCounting(const Recurrence &candidate) {
  const auto &[start, step] = candidate;
  if (!recurrences_.tripCount() || !step.isConstant() || !takesEachValueOnce(candidate))
    return {impossible};
  const Linear last = start + (recurrences_.trips(step.bits) * step.constant);
  if (step.constant == -1 && last == Linear::number(step.bits, model_.countDownEnd) && step.bits == model_.fastestBits)
    return {-addCost(step.bits) / 4}; // The CPU may have one instruction for the step, the test and the branch.
  Price price = priceOfBound(last, true);
  price.work += isStatic(last) ? 0 : setUpCost(last);
  return price;
}

double Planner::evaluate(Set set, InductionPlan *plan) const {
  const double spill = cost({Opcode::Load, layout_.wordBits}), copy = addCost(layout_.wordBits);
  const auto cheapest = [&](auto priceOf) {
    const auto rank = [&](unsigned index) {
      return set >> index & 1 ? priceOf(index).work + (priceOf(index).registers * copy) : 2 * impossible;
    };
    const unsigned index = std::ranges::min(std::views::iota(0U, unsigned(candidates_.size())), {}, rank);
    return std::pair(index, rank(index));
  };
  const auto variableOf = [&](unsigned index) {
    return unsigned(std::popcount(set & llvm::maskTrailingOnes<Set>(index)));
  };
  Price total;
  Set addressing = 0;
  const auto add = [&](const Price &price) {
    total = {total.work + price.work, total.registers + price.registers,
             total.addressRegisters + price.addressRegisters};
  };
  for (const auto [number, family] : llvm::enumerate(families_)) {
    const auto [index, rank] = cheapest([&](unsigned each) { return deriving_[each][number]; });
    if (rank >= 2 * impossible)
      return impossible;
    if (family.place == Place::Test)
      if (const auto [counter, counterRank] = cheapest([&](unsigned each) { return counting_[each]; });
          counterRank < rank) {
        add(counting_[counter]);
        if (plan)
          plan->counter = variableOf(counter);
        continue;
      }
    add(deriving_[index][number]);
    addressing |= Set(deriving_[index][number].addressesVariable) << index;
    if (plan)
      plan->families.emplace_back(family).variable = variableOf(index);
  }
  for (const auto [index, candidate] : llvm::enumerate(candidates_))
    if (set >> index & 1) {
      add(stepping_[index]);
      if (plan)
        plan->variables.push_back(candidate);
    }
  // Invariants lose their registers first, and are then only read. A variable in memory is also written.
  const int excess = std::max(0, int(total.registers) - spareRegisters_);
  const int variablesInMemory = std::max(0, std::popcount(set) - std::max(spareRegisters_, 2));
  const int addressExcess =
      std::max(0, int(total.addressRegisters) + std::popcount(addressing) - spareAddressRegisters_);
  return total.work + (total.registers * copy / 4) + ((excess * 0.8 + variablesInMemory) * spill) +
         (addressExcess * 2 * copy);
}

/// Adds, drops or exchanges one candidate at a time, for as long as that helps.
Set Planner::improve(Set set) const {
  for (double least = evaluate(set);;) {
    Set best = set;
    for (unsigned i = 0; i < candidates_.size(); ++i)
      for (unsigned j = 0; j < candidates_.size(); ++j) {
        if (i != j && !(set >> i & 1))
          continue;
        const Set changed = set ^ (Set(1) << i | Set(1) << j);
        if (const double cost = evaluate(changed); cost < least) {
          least = cost;
          best = changed;
        }
      }
    if (std::exchange(set, best) == best)
      return set;
  }
}

std::optional<InductionPlan> Planner::run() {
  collectUses();
  for (Instruction &phi : loop_.header()->phis())
    if (const Recurrence *values = recurrences_.find(&phi))
      addCandidate(*values);
  if (families_.empty() || families_.size() > mostFamilies || candidates_.size() > mostCandidates / 2)
    return std::nullopt;
  const Set original = llvm::maskTrailingOnes<Set>(candidates_.size());
  collectCandidates();
  Set direct = 0; // Each family has a variable of its own.
  for (const auto [index, candidate] : llvm::enumerate(candidates_)) {
    stepping_.push_back(priceOfStepping(candidate));
    counting_.push_back(priceOfCounting(candidate));
    deriving_.emplace_back();
    for (const Family &family : families_) {
      deriving_.back().push_back(priceOf(family, candidate));
      direct |= Set(family.values == candidate) << index;
    }
  }
  const Set first = improve(original), second = improve(original | direct);
  InductionPlan plan;
  const double cost = evaluate(evaluate(second) < evaluate(first) ? second : first, &plan);
  return cost < impossible / 2 ? std::optional(plan) : std::nullopt;
}

} // namespace

std::optional<InductionPlan> planInduction(Recurrences &recurrences, const LoopNest &nest,
                                           const Frequencies &frequencies, const PassContext &context) {
  return Planner(recurrences, nest, frequencies, context).run();
}

} // namespace segue::ir
