// Decides which innermost loops to flatten, unroll and unswitch.
//
// Each trades size for speed, and a segment of code holds only about 20,000 instructions. So each pass lets a module
// grow by a limited amount, and spends that on the loops that gain most for their size.
#include <functional>

#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/Fold.h"
#include "ir/analysis/Frequencies.h"
#include "ir/passes/loops/Copies.h"
#include "ir/passes/loops/LoopNest.h"
#include "ir/passes/loops/LoopPasses.h"
#include "ir/passes/loops/Recurrences.h"

namespace segue::ir {

namespace {

// Sizes are in instructions.
constexpr unsigned mostFlatTrips = 16, largestFlatLoop = 100, largestFoldingLoop = 600;
constexpr unsigned largestUnrolledLoop = 40, largestUnswitchedLoop = 40;
constexpr unsigned leastGrowth = 150, growthDivisor = 16, roomyProgram = 2500;
/// A counter's step, test and branch.
constexpr unsigned overhead = 3;

struct Change {
  unsigned growth;
  /// Instructions that each trip no longer runs.
  double saving;
  std::function<void(LoopCopier &)> apply;
};

/// A closed loop that may be copied.
struct Subject {
  const Loop &loop;
  unsigned size;
  const Dominators &dominators;
  const Ranges &ranges;
  const Frequencies &frequencies;
  const PassContext &context;

  Recurrences recurrences() const { return {loop, dominators, ranges}; }
  unsigned bodySize() const { return std::max(size, overhead + 1) - overhead; }
};

/// Runs a loop on the values that are known before it starts.
class Rehearsal {
public:
  explicit Rehearsal(const Loop &loop) : loop_(loop), body_(instructionsOf(loop)), latch_(loop.latch()) {
    const Instruction *branch = as(Opcode::Branch, latch_->terminator());
    for (Block *from = loop.preheader(); branch && trips_ < mostFlatTrips; from = latch_) {
      runTrip(from);
      const auto *goesOn = dyn_cast_if_present<Constant>(known(branch->operand(0)));
      if (!goesOn)
        return;
      if (ended_ = !loop.contains(branch->blocks()[goesOn->isZero()]); ended_)
        return;
    }
  }

  /// Zero if they are too many or cannot be foreseen.
  unsigned trips() const { return ended_ ? trips_ : 0; }
  /// The size of what each trip did not need to compute.
  unsigned folded() const { return trips_ ? folded_ / trips_ : 0; }

private:
  Value *known(Value *value) const { return isa<Constant>(value) ? value : values_.lookup(value); }

  void runTrip(const Block *from) {
    const auto phis = loop_.header()->phis();
    const auto entering =
        llvm::map_to_vector<4>(phis, [&](const Instruction &phi) { return known(phi.incoming(from)); });
    for (const auto [phi, value] : llvm::zip(phis, entering))
      values_[&phi] = value;
    for (const Instruction *each : body_) {
      if (!each->isPure())
        continue;
      const auto operands = llvm::map_to_vector<3>(each->operands(), [&](Value *operand) { return known(operand); });
      Value *result = llvm::is_contained(operands, nullptr)
                          ? nullptr
                          : fold(each->function().module(), each->opcode(), each->type(), operands, each->attributes);
      values_[each] = result;
      folded_ += result ? sizeOf(*each) : 0;
    }
    ++trips_;
  }

  const Loop &loop_;
  std::vector<Instruction *> body_;
  Block *latch_;
  llvm::DenseMap<const Value *, Value *> values_;
  unsigned trips_ = 0, folded_ = 0;
  bool ended_ = false;
};

/// Whether it does nothing but count, as a delay does.
bool isDelay(const Loop &loop) {
  return llvm::none_of(instructionsOf(loop),
                       [](const Instruction *each) { return each->has(trait::Reads | trait::Writes); }) &&
         llvm::none_of(loop.exits(), [](const Edge &exit) { return exit.to->front().is(Opcode::Phi); });
}

/// Whether the branch that closes the loop would be a small part of its time.
bool isSlow(const Instruction &instruction, const MachineModel &model) {
  using enum Opcode;
  if (llvm::is_contained({Call, MemCopy, MemSet}, instruction.opcode()) || instruction.attributes.isVolatile ||
      instruction.type().isFloat())
    return true;
  const bool isLong = llvm::is_contained({Mul, SMulWide, UMulWide}, instruction.opcode()) ||
                      (instruction.isPure() && instruction.has(trait::MayTrap));
  const auto *factor = isLong ? dyn_cast<Constant>(instruction.operand(1)) : nullptr;
  if (!isLong || (instruction.is(Mul) && factor && factor->bits().abs().ult(64)))
    return false;
  return model.cost({instruction.opcode(), model.fastestBits}).cycles > 4 * model.cost({Branch, 0}).cycles;
}

bool isQuick(const Subject &subject) {
  return !isDelay(subject.loop) && llvm::none_of(instructionsOf(subject.loop), [&](const Instruction *each) {
    return isSlow(*each, subject.context.model);
  });
}

std::optional<Change> planFlattening(const Subject &subject) {
  const Rehearsal rehearsal(subject.loop);
  uint64_t trips = rehearsal.trips();
  if (const Recurrences recurrences = subject.recurrences(); trips == 0 && recurrences.tripCount())
    trips = recurrences.tripCount()->exact().value_or(0);
  if (trips == 0 || trips > mostFlatTrips || isDelay(subject.loop))
    return std::nullopt;
  const unsigned saving = std::min(subject.size - 1, std::max(overhead, rehearsal.folded() + 1));
  const unsigned flatSize = trips * (subject.size - saving);
  unsigned largest = subject.size + 1;
  if (subject.context.level == Level::O2 && !hasCalls(subject.loop))
    largest = saving > 2 * overhead && 12 * saving > subject.size ? largestFoldingLoop : largestFlatLoop;
  if (flatSize > largest)
    return std::nullopt;
  return Change{std::max(flatSize, subject.size) - subject.size, double(saving),
                [=](LoopCopier &loop) { loop.flatten(trips); }};
}

std::optional<Change> planUnrolling(const Subject &subject) {
  constexpr unsigned mostForKnownTrips = 8, forUnknownTrips = 4, fewestUnknownTrips = 32;
  const Loop &loop = subject.loop;
  const unsigned body = subject.bodySize(),
                 most = std::bit_floor(std::min(largestUnrolledLoop / body, mostForKnownTrips));
  if (most < 2 || !isQuick(subject))
    return std::nullopt;
  Recurrences recurrences = subject.recurrences();
  const std::optional<TripCount> &count = recurrences.tripCount();
  if (const uint64_t trips = count ? count->exact().value_or(0) : 0; trips >= 2 * most) {
    const unsigned factor = std::ranges::min(std::views::iota((most / 2) + 1, most + 1) | std::views::reverse, {},
                                             [&](unsigned each) { return trips % each; });
    const unsigned extra = trips % factor;
    return Change{(factor - 1 + extra) * body, overhead * (1 - (1.0 / factor)), [=](LoopCopier &copier) {
                    copier.peel(extra);
                    copier.repeat(factor, false);
                  }};
  }
  if (count && count->most >= fewestUnknownTrips && most >= forUnknownTrips && loop.exits().size() == 1) {
    Value *repeats = recurrences.expand(count->trips + -1);
    return Change{(forUnknownTrips * body) + (3 * overhead), overhead / 2.0,
                  [=](LoopCopier &copier) { copier.unroll(repeats, forUnknownTrips); }};
  }
  return std::nullopt;
}

/// A branch that is not taken is cheaper than one that is. A counting branch is cheap enough already.
std::optional<Change> planDoubling(const Subject &subject) {
  constexpr unsigned largest = 8;
  if (subject.size > largest || !isQuick(subject) || subject.recurrences().tripCount())
    return std::nullopt;
  return Change{subject.size, 0.5, [](LoopCopier &copier) { copier.repeat(2, true); }};
}

std::optional<Change> planUnswitching(const Subject &subject) {
  const Loop &loop = subject.loop;
  const auto isInvariant = [&](const Value *value) { return loop.isInvariant(value); };
  for (Block *block : loop.blocks()) {
    Instruction *branch = as(Opcode::Branch, block->terminator());
    const double share = subject.frequencies.of(block) / subject.frequencies.of(loop.header());
    if (!branch || isa<Constant, Undefined>(branch->operand(0)) || share < 0.5 || subject.size > largestUnswitchedLoop)
      continue;
    const Instruction *compare = as(Opcode::Compare, branch->operand(0));
    if (isInvariant(branch->operand(0)) || (compare && llvm::all_of(compare->operands(), isInvariant)))
      return Change{subject.size, overhead * share, [=](LoopCopier &copier) { copier.unswitch(*branch); }};
  }
  return std::nullopt;
}

struct Proposal {
  LoopCopier copier;
  Change change;
  double worth;
};

using Planner = std::optional<Change> (*)(const Subject &);

void propose(Function &function, const PassContext &context, Planner plan, std::vector<Proposal> &proposals) {
  const LoopNest nest(function);
  const auto loops = llvm::filter_to_vector<8>(nest.innermostFirst(), [&](const Loop *loop) {
    return loop->children().empty() && sizeOf(*loop) <= largestFoldingLoop / 2 &&
           llvm::none_of(instructionsOf(*loop), [](const Instruction *each) { return forbidsCopies(*each); });
  });
  if (loops.empty())
    return;
  for (const Loop *loop : loops)
    nest.close(*loop);
  const Ranges ranges(function, nest.dominators());
  const Frequencies frequencies(function, nest.dominators(), nest.loops());
  for (const Loop *loop : loops)
    if (const std::optional<Change> change =
            plan({*loop, sizeOf(*loop), nest.dominators(), ranges, frequencies, context}))
      proposals.push_back(
          {LoopCopier(*loop), *change, frequencies.of(loop->header()) * change->saving / (change->growth + 1)});
}

bool copyLoops(Module &module, const PassContext &context, Planner plan) {
  std::vector<Proposal> proposals;
  unsigned size = 0;
  for (Function &function : module.functions()) {
    for (Block &block : function)
      for (const Instruction &instruction : block)
        size += sizeOf(instruction);
    if (function.hasBody())
      propose(function, context, plan, proposals);
  }
  // A program has one module with `main`, which may grow more if it is small. Any other may be one of many.
  const auto *main = dyn_cast_if_present<Function>(module.find(context.model.helperPrefix + "main"));
  const unsigned spare = main && main->hasBody() ? roomyProgram - std::min(size, roomyProgram) : 0;
  unsigned allowed = leastGrowth + (size / growthDivisor) + spare;
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::worth);
  for (auto &[copier, change, worth] : proposals)
    if (change.growth <= allowed) {
      allowed -= change.growth;
      change.apply(copier);
    }
  return true;
}

} // namespace

bool flattenLoops(Module &module, const PassContext &context) { return copyLoops(module, context, planFlattening); }
bool unrollLoops(Module &module, const PassContext &context) { return copyLoops(module, context, planUnrolling); }
bool doubleLoops(Module &module, const PassContext &context) { return copyLoops(module, context, planDoubling); }
bool unswitchLoops(Module &module, const PassContext &context) { return copyLoops(module, context, planUnswitching); }

} // namespace segue::ir
