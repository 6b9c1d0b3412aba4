#include "targets/codegen/allocator/Search.h"

#include <llvm/Support/ErrorHandling.h>

namespace segue::codegen {

Places Assignment::find(Virtual variable) const {
  Places found = 0;
  for (const Place reg : Each{occupied})
    found |= Places(holders[reg] == variable) << reg;
  return found;
}

void Assignment::hold(Place reg, Virtual variable, bool isDirty) {
  holders[reg] = variable;
  occupied |= setOf(reg);
  dirty = isDirty ? dirty | setOf(reg) : dirty & ~setOf(reg);
}

void Assignment::release(Places registers) {
  for (const Place reg : Each{registers & occupied})
    holders[reg] = 0;
  occupied &= ~registers;
  dirty &= ~registers;
}

Instruction makeMove(const Function &function, const RegisterFile &file, Virtual variable, Place from, Place to) {
  Instruction move{file.move, std::max(function.virtuals[variable].bytes, file.smallestSlot)};
  move.operands = {write(0), read(0)};
  move.operands[0].result = Ref(variable, to);
  move.operands[1].reads[0] = Ref(variable, from);
  move.isInserted = true;
  return move;
}

Instruction makeExchange(const RegisterFile &file, unsigned size, Place a, Place b) {
  Instruction exchange{file.exchange, uint8_t(size)};
  exchange.operands = {read(0), read(0)};
  exchange.operands[0].reads[0].place = a;
  exchange.operands[1].reads[0].place = b;
  exchange.clobbers = setOf(a, b);
  exchange.isInserted = true;
  return exchange;
}

Search::Search(Function &function, const Context &context, const Costs &costs, Outlooks &outlooks, Effort effort)
    : function_(function),
      file_(context.backend.registers()),
      costs_(costs),
      outlooks_(outlooks),
      effort_(effort),
      wordBytes_(context.module.layout().wordBits / 8) {}

void Search::run(BlockId id, Assignment &assignment, Places &unsaved) {
  Block &block = function_.blocks[id];
  outlooks_.enter(id);
  for (const Place reg : Each{assignment.occupied})
    if (!outlooks_.before(assignment.holders[reg]))
      assignment.release(setOf(reg));
  savingCost_ = int(std::min(float(costs_.saving()) / block.weight, float(impossible) / 64));
  steps_.resize(1);
  beam_.assign(1, State{assignment, 0, 0, unsaved});

  for (number_ = 0; number_ < block.instructions.size(); ++number_) {
    instruction_ = &block.instructions[number_];
    outlooks_.advance(*instruction_);
    if (instruction_->isRenaming())
      continue;
    findVariants();
    next_.clear();
    for (const State &state : beam_)
      for (const Variant &variant : variants_) {
        variant_ = &variant;
        chosen_.resize(variant.needs.size());
        meet(state, 0, {});
      }
    if (next_.empty())
      llvm::reportFatalInternalError(llvm::Twine("no registers suit '") + instruction_->family->name + "' in " +
                                     function_.source->name());
    std::swap(beam_, next_);
  }

  const State &best = *std::ranges::min_element(beam_, {}, &State::total);
  function_.cost += double(block.weight) * best.cost;
  rewrite(block, best.lastStep);
  assignment = static_cast<const Assignment &>(best);
  unsaved = best.unsaved;
}

void Search::findVariants() {
  const auto &operands = instruction_->operands;
  results_.clear();
  instruction_->forEachResult([&](const Ref &ref) { results_.push_back(ref.variable); });
  const bool commutes = instruction_->commutes() && operands[0].reads[0].variable != operands[1].reads[0].variable;
  const auto *symmetric =
      llvm::find_if(operands, [](const Operand &each) { return each.mode && each.mode->symmetric; });
  variants_.clear();
  for (const Form &form : instruction_->family->forms) {
    if (!matches(form, *instruction_))
      continue;
    addVariant(form, false, -1);
    if (commutes)
      addVariant(form, true, -1);
    if (symmetric != operands.end())
      addVariant(form, false, int(symmetric - operands.begin()));
  }
}

void Search::addVariant(const Form &form, bool commuted, int swappedAddress) {
  const auto &operands = instruction_->operands;
  Variant &variant = variants_.emplace_back(costs_.of(form), commuted, swappedAddress, 0);
  for (uint8_t index = 0; index < uint8_t(operands.size()); ++index) {
    const Operand &operand = operands[index];
    if (operand.isValue()) {
      const Virtual variable = operands[commuted && index < 2 ? 1 - index : index].reads[0].variable;
      variant.needs.push_back({index, 0, variable, operand.result.variable, constraintOf(form, *instruction_, index)});
    }
    for (uint8_t part = 0; operand.isMemory() && part < uint8_t(operand.reads.size()); ++part)
      if (const Ref &ref = operand.reads[index == swappedAddress && part < 2 ? 1 - part : part])
        variant.needs.push_back(
            {index, part, ref.variable, part ? 0 : operand.result.variable, operand.mode->parts[part]});
  }
  for (Need &need : variant.needs) {
    Places &places = need.constraint.places;
    if (places == memoryOnly) {
      if (need.variable && need.result && need.variable != need.result)
        return variants_.pop_back();
      continue;
    }
    places &= costs_.registers() & function_.virtuals[need.variable].allowed & function_.virtuals[need.result].allowed;
    if (!places)
      return variants_.pop_back();
    variant.reserved |= std::has_single_bit(places) ? places : 0;
  }
  // A read that settled in the only register for an early result would leave that none.
  for (const Need &result : variant.needs)
    if (instruction_->has(EarlyResult) && result.result && std::has_single_bit(result.constraint.places & anyRegister))
      for (Need &need : variant.needs)
        need.constraint.places &= need.result ? ~Places(0) : ~result.constraint.places;
  // Slots first, since they only filter; then what is read, the choosiest first; then what is only written.
  const auto rank = [](const Need &need) {
    const Places places = need.constraint.places;
    return places == memoryOnly ? 0 : std::popcount(places) + (need.variable ? 0 : maxRegisters);
  };
  for (auto *need = variant.needs.begin(); need != variant.needs.end(); ++need)
    std::rotate(std::ranges::upper_bound(variant.needs.begin(), need, rank(*need), {}, rank), need, need + 1);
}

/// How much better or worse than its slot `reg` is for a variable. Ties go to the plan, then to what is needed soonest.
int Search::prospect(const Outlook &outlook, Place reg, bool dirty) const {
  constexpr int planBonus = 14, horizon = 12;
  const int nearness = std::max(horizon - int(outlook.nextUse - number_), 0);
  return (dirty ? outlook.dirty : outlook.clean)[reg] - outlook.memory - nearness -
         (reg == outlook.home ? planBonus : 0);
}

void Search::claim(State &state, Place reg) const {
  state.cost += entryFee(state, reg);
  state.unsaved &= ~setOf(reg);
}

/// `doomed` registers will not keep a copy of the value, and `forbidden` ones cannot take it.
Search::Refuge Search::refuge(const State &state, Place reg, Places forbidden, Places doomed,
                              const Outlook &outlook) const {
  const Virtual variable = state.holders[reg];
  const bool dirty = contains(state.dirty, reg);
  const int now = prospect(outlook, reg, dirty);
  if (const Places copies = state.find(variable) & ~doomed & ~setOf(reg))
    return {nowhere, std::max(prospect(outlook, *Each{copies}, dirty) - now, 0)};
  Refuge best{dirty ? inMemory : nowhere, (dirty ? costs_.store(reg) : 0) - now};
  for (const Place other :
       Each{costs_.registers() & function_.virtuals[variable].allowed & ~state.occupied & ~forbidden}) {
    const int loss = costs_.move(reg, other) + entryFee(state, other) + prospect(outlook, other, dirty) - now;
    if (loss < best.loss)
      best = {other, loss};
  }
  return best;
}

int Search::lossFromOverwriting(const State &state, Place reg, Claims claims) const {
  const Virtual variable = state.holders[reg];
  if (!variable || !survives(variable) || contains(instruction_->clobbers, reg))
    return 0;
  const Places doomed = claims.written | instruction_->clobbers;
  return refuge(state, reg, doomed | claims.read | variant_->reserved, doomed, *outlooks_.after(variable)).loss;
}

void Search::move(State &state, Virtual variable, Place from, Place to) {
  tentative_.push_back({Step::Kind::Move, from, to, nowhere, variable});
  state.cost += costs_.move(from, to);
  if (to == inMemory) {
    state.dirty &= ~state.find(variable);
    return;
  }
  claim(state, to);
  state.hold(to, variable, contains(state.dirty, from));
}

void Search::flee(State &state, Place reg, Place refuge) {
  if (refuge != nowhere)
    move(state, state.holders[reg], reg, refuge);
  state.release(setOf(reg));
}

llvm::SmallVector<Search::Option, 12> Search::optionsToRead(const State &state, const Need &need, Claims claims) const {
  const Places holding = state.find(need.variable), allowed = need.constraint.places;
  const Outlook *result = outlooks_.after(need.result);
  const Outlook *later = survives(need.variable) ? outlooks_.after(need.variable) : nullptr;
  const bool dirty = state.dirty & holding, early = instruction_->has(EarlyResult);
  const auto base = [&](Place reg) {
    return costs_.longer(need.constraint.shorter, reg) + (result ? prospect(*result, reg, true) : 0);
  };

  llvm::SmallVector<Option, 12> options;
  const Places unshareable = need.result ? claims.written | (early ? claims.read : 0) : (early ? claims.written : 0);
  for (const Place reg : Each{holding & allowed & ~unshareable})
    options.push_back({base(reg) + (need.result ? lossFromOverwriting(state, reg, claims) : 0), reg, reg, false});
  if (!options.empty() && !need.result)
    return options;

  for (const Place reg : Each{allowed & ~holding & ~claims.read}) {
    Place source = dirty ? *Each{holding} : inMemory;
    for (const Place other : Each{holding})
      source = costs_.move(other, reg) < costs_.move(source, reg) ? other : source;
    int score = base(reg) + entryFee(state, reg);
    if (later && !need.result)
      score += std::min(prospect(*later, reg, dirty) - (holding ? prospect(*later, *Each{holding}, dirty) : 0), 0);
    const Virtual occupant = state.holders[reg];
    const Outlook *displaced = outlooks_.before(occupant);
    const int eviction = occupant ? refuge(state, reg, claims.read | variant_->reserved, 0, *displaced).loss : 0;
    options.push_back({score + costs_.move(source, reg) + eviction, reg, source, false});

    if (source == inMemory || contains(claims.read, source) || costs_.exchange(source, reg) == impossible ||
        (need.result && later) || !contains(function_.virtuals[occupant].allowed, source))
      continue;
    const bool itsDirty = contains(state.dirty, reg);
    const int shift = occupant ? prospect(*displaced, source, itsDirty) - prospect(*displaced, reg, itsDirty) : 0;
    if (const int swapping = score + costs_.exchange(source, reg) + shift; swapping < options.back().score && !later)
      options.back() = {swapping, reg, source, true};
    else if (occupant)
      options.push_back({swapping, reg, source, true});
  }
  return options;
}

llvm::SmallVector<Search::Option, 12> Search::optionsToWrite(const State &state, const Need &need,
                                                             Claims claims) const {
  const Outlook *result = outlooks_.after(need.result);
  const Places taken = claims.written | (instruction_->has(EarlyResult) ? claims.read : 0);
  llvm::SmallVector<Option, 12> options;
  for (const Place reg : Each{need.constraint.places & ~taken}) {
    const bool vanishes = instruction_->isCopyOfValue() && contains(claims.read, reg);
    options.push_back({costs_.longer(need.constraint.shorter, reg) + entryFee(state, reg) +
                           lossFromOverwriting(state, reg, claims) + (result ? prospect(*result, reg, true) : 0) -
                           (vanishes ? variant_->cost : 0),
                       reg, reg, false});
  }
  return options;
}

void Search::take(State &state, const Need &need, const Option &option, Claims claims) {
  const Place reg = option.reg, source = option.source;
  state.cost += costs_.longer(need.constraint.shorter, reg);
  if (!instruction_->has(Silent) && need.result)
    claim(state, reg);
  if (source == reg)
    return;
  const Virtual occupant = state.holders[reg];
  if (option.exchanges) {
    tentative_.push_back({Step::Kind::Exchange, source, reg});
    state.cost += costs_.exchange(source, reg);
    claim(state, reg);
    const bool occupantDirty = contains(state.dirty, reg);
    state.hold(reg, need.variable, contains(state.dirty, source));
    state.release(setOf(source));
    if (occupant)
      state.hold(source, occupant, occupantDirty);
    return;
  }
  if (occupant)
    flee(state, reg, refuge(state, reg, claims.read | variant_->reserved, 0, *outlooks_.before(occupant)).place);
  move(state, need.variable, source, reg);
}

void Search::meetInMemory(const State &state, size_t index, Claims claims) {
  const Need &need = variant_->needs[index];
  chosen_[index] = inMemory;
  const Places dirty = need.variable ? state.find(need.variable) & state.dirty : 0;
  if (!dirty)
    return meet(state, index + 1, claims);
  if (variants_.size() > 1)
    return;
  State stored = state;
  move(stored, need.variable, *Each{dirty}, inMemory);
  meet(stored, index + 1, claims);
  tentative_.pop_back();
}

/// Meets the needs of the current variant from `index` on, in each promising way.
void Search::meet(const State &state, size_t index, Claims claims) {
  if (index == variant_->needs.size())
    return complete(state, claims);
  const Need &need = variant_->needs[index];
  if (need.constraint.places == memoryOnly)
    return meetInMemory(state, index, claims);

  auto options = need.variable ? optionsToRead(state, need, claims) : optionsToWrite(state, need, claims);
  // The choices multiply, so an instruction with many operands gets one try for most of them.
  constexpr size_t branchingNeeds = 3;
  const unsigned wanted = variant_->needs.size() - index <= branchingNeeds ? effort_.registersTried : 1;
  const size_t moves = tentative_.size();
  constexpr int hopeless = 64;
  int limit = INT_MAX;
  for (unsigned successes = 0; successes < wanted && !options.empty();) {
    auto *best = std::ranges::min_element(options, {}, &Option::score);
    const Option option = *best;
    if (option.score > limit)
      break;
    options.erase(best);
    State changed = state;
    take(changed, need, option, claims);
    chosen_[index] = option.reg;
    const unsigned completedBefore = completions_;
    meet(changed, index + 1,
         {claims.read | (need.variable ? setOf(option.reg) : 0),
          claims.written | (need.result ? setOf(option.reg) : 0)});
    tentative_.truncate(moves);
    if (completions_ != completedBefore && successes++ == 0)
      limit = option.score + hopeless;
  }
}

/// Rescues what the instruction would destroy, and lets it take effect.
void Search::complete(State state, Claims claims) {
  ++completions_;
  const size_t moves = tentative_.size();
  const Places doomed = (claims.written | instruction_->clobbers) & anyRegister;
  for (const Place reg : Each{state.occupied & doomed})
    if (const Virtual variable = state.holders[reg]; survives(variable))
      flee(state, reg, refuge(state, reg, doomed | claims.read, doomed, *outlooks_.after(variable)).place);
  state.release(doomed);
  instruction_->forEachRead([&](const Ref &ref) {
    if (!outlooks_.after(ref.variable))
      state.release(state.find(ref.variable));
  });
  for (const Virtual result : results_)
    state.release(state.find(result));
  for (const auto [need, place] : llvm::zip(variant_->needs, chosen_))
    if (need.result && place != inMemory && outlooks_.after(need.result))
      state.hold(place, need.result, true);
  if (!instruction_->isCopyOfValue() || chosen_[0] != chosen_[1])
    state.cost += variant_->cost;
  offer(state);
  tentative_.truncate(moves);
}

/// Keeps `state` if it is among the best so far.
void Search::offer(State &state) {
  state.total = state.cost;
  for (Places rest = state.occupied; rest;) {
    const Virtual variable = state.holders[*Each{rest}];
    const Places copies = state.find(variable);
    int best = impossible;
    for (const Place reg : Each{copies})
      best = std::min(best, prospect(*outlooks_.after(variable), reg, contains(state.dirty, reg)));
    state.total += best;
    rest &= ~copies;
  }

  auto rival = llvm::find_if(next_, [&](const State &other) {
    return other.occupied == state.occupied && other.dirty == state.dirty && other.holders == state.holders;
  });
  if (rival == next_.end() && next_.size() == effort_.beamWidth)
    rival = std::ranges::max_element(next_, {}, &State::total);
  if (rival != next_.end() && rival->total <= state.total)
    return;

  const auto record = [&](Step step) {
    step.previous = std::exchange(state.lastStep, steps_.size());
    steps_.push_back(step);
  };
  llvm::for_each(tentative_, record);
  if (variant_->commuted)
    record({Step::Kind::Commute});
  if (variant_->swappedAddress >= 0)
    record({Step::Kind::SwapAddress, uint8_t(variant_->swappedAddress)});
  for (const auto [need, place] : llvm::zip(variant_->needs, chosen_))
    record({Step::Kind::Assign, need.operand, need.part, place});
  record({Step::Kind::Instruction});
  if (rival == next_.end())
    next_.push_back(state);
  else
    *rival = state;
}

void Search::rewrite(Block &block, uint32_t lastStep) {
  llvm::SmallVector<const Step *, 64> path;
  for (uint32_t step = lastStep; step; step = steps_[step].previous)
    path.push_back(&steps_[step]);

  std::vector<Instruction> allocated;
  allocated.reserve(block.instructions.size() + (block.instructions.size() / 2));
  for (Instruction &instruction : block.instructions) {
    auto &operands = instruction.operands;
    const size_t first = allocated.size();
    for (bool done = instruction.isRenaming(); !done;) {
      const Step &step = *path.pop_back_val();
      switch (step.kind) {
      case Step::Kind::Move: allocated.push_back(makeMove(function_, file_, step.variable, step.a, step.b)); break;
      case Step::Kind::Exchange: allocated.push_back(makeExchange(file_, wordBytes_, step.a, step.b)); break;
      case Step::Kind::Commute: std::swap(operands[0].reads[0], operands[1].reads[0]); break;
      case Step::Kind::SwapAddress: std::swap(operands[step.a].reads[0], operands[step.a].reads[1]); break;
      case Step::Kind::Assign:
        operands[step.a].reads[step.b].place = step.place;
        if (step.b == 0)
          operands[step.a].result.place = step.place;
        break;
      case Step::Kind::Instruction: done = true; break;
      }
    }
    for (Instruction &move : llvm::drop_begin(allocated, first))
      move.location = instruction.location;
    allocated.push_back(std::move(instruction));
  }
  block.instructions = std::move(allocated);
}

} // namespace segue::codegen
