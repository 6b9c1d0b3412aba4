// Wu and Larus's method: each loop's trip count follows from the chance of getting back to its header.
#include "ir/analysis/Frequencies.h"

#include <algorithm>
#include <cmath>

#include "ir/Match.h"

namespace segue::ir {
namespace {

using namespace pattern;

constexpr double usualTrips = 10, mostTrips = 100;
/// The weight of an edge whose rival has 1.
constexpr double unlikely = 0.5, cold = 0.001, sideExit = 0.05;
/// Keeps the frequencies in a very deep nest finite, and those behind very many conditions above zero.
constexpr double mostRuns = 1e15, fewestRuns = 1e-12;

/// The blocks from which the function surely stops without returning.
std::vector<bool> findDeadEnds(Function &function, const Dominators &dominators) {
  std::vector<bool> deadEnds(function.blockLimit());
  for (Block *block : llvm::reverse(dominators.order()))
    deadEnds[block->id()] = !block->terminator()->is(Opcode::Return) &&
                            llvm::all_of(block->successors(), [&](const Block *next) { return deadEnds[next->id()]; });
  return deadEnds;
}

/// How often a loop passes a test of its counter, or nothing if `condition` is not such a test.
std::optional<double> countedTrips(Value *condition, const Loop &loop) {
  Predicate predicate{};
  Instruction *counter = nullptr;
  Value *limit = nullptr;
  Constant *step = nullptr;
  const auto stepped = [&](auto from) { return either(add(from, bind(step)), ptrAdd(from, bind(step))); };
  if (!match(condition, compare(predicate, either(stepped(bind(counter)), bind(counter)), bind(limit))) ||
      !counter->is(Opcode::Phi) || counter->block() != loop.header() || counter->operandCount() != 2 ||
      !loop.isInvariant(limit))
    return std::nullopt;
  const unsigned inside = loop.contains(counter->blocks()[0]) ? 0 : 1;
  if (!match(counter->operand(inside), stepped(is(counter))) || step->isZero())
    return std::nullopt;
  const auto *start = dyn_cast<Constant>(counter->operand(1 - inside)), *end = dyn_cast<Constant>(limit);
  if (!start || !end)
    return usualTrips;
  const double distance = (end->bits() - start->bits()).signedRoundToDouble();
  return std::clamp(std::abs(distance / step->bits().signedRoundToDouble()), 2.0, mostTrips);
}

/// The weight of `condition` being true.
double conditionWeight(Value *condition) {
  Predicate predicate{};
  Value *right = nullptr;
  if (!match(condition, compare(predicate, any(), bind(right))))
    return 1;
  if (match(cast<Instruction>(condition)->operand(0), bitAnd(any(), any())))
    return 1; // A test of bits goes either way.
  if (predicate == Predicate::Eq || predicate == Predicate::FEq || (predicate == Predicate::Slt && number(0)(right)))
    return unlikely;
  if (predicate == Predicate::Ne || predicate == Predicate::FNe || (predicate == Predicate::Sgt && number(-1)(right)))
    return 1 / unlikely;
  return 1;
}

double edgeWeight(Instruction &terminator, unsigned index, const Loops &loops) {
  const Block *target = terminator.blocks()[index];
  const Loop *loop = loops.loopOf(terminator.block());
  const bool leaves = loop && !loop->contains(target);
  if (!terminator.is(Opcode::Branch))
    return leaves ? sideExit : 1;
  const Block *rival = terminator.blocks()[1 - index];
  if (leaves && loop->contains(rival)) {
    if (const std::optional<double> trips = countedTrips(terminator.operand(0), *loop))
      return 1 / (*trips - 1);
    return terminator.block() == loop->header() || rival == loop->header() ? 1 / (usualTrips - 1) : sideExit;
  }
  if (loop && !loop->contains(rival) && !leaves)
    return 1;
  const auto entersLoop = [&](Block *block) {
    const Block *next = block->successors().size() == 1 ? block->successors().front() : block;
    return loops.depth(next) > loops.depth(terminator.block()) || loops.depth(block) > loops.depth(terminator.block());
  };
  if (entersLoop(terminator.blocks()[index]) && !entersLoop(terminator.blocks()[1 - index]))
    return 1 / unlikely;
  return index == 0 ? conditionWeight(terminator.operand(0)) : 1;
}

} // namespace

Frequencies::Frequencies(Function &function, const Dominators &dominators, const Loops &loops) {
  compute(function, dominators, loops);
}

Frequencies::Frequencies(Function &function) {
  const Dominators dominators(function);
  compute(function, dominators, Loops(function, dominators));
}

void Frequencies::compute(Function &function, const Dominators &dominators, const Loops &loops) {
  runs_.resize(function.blockLimit());
  firstChance_.resize(function.blockLimit());
  const std::vector<bool> deadEnds = findDeadEnds(function, dominators);
  for (Block &block : function) {
    firstChance_[block.id()] = chances_.size();
    double total = 0;
    for (auto [index, successor] : llvm::enumerate(block.successors()))
      total += chances_.emplace_back(deadEnds[successor->id()] ? cold : edgeWeight(*block.terminator(), index, loops));
    for (double &chance : llvm::drop_begin(chances_, firstChance_[block.id()]))
      chance /= total;
  }

  std::vector<double> trips(function.blockLimit(), 1);
  for (const Loop *loop : loops.innermostFirst())
    trips[loop->header()->id()] = 1 / std::max(1 - propagate(loop->blocks(), dominators, trips), 1 / mostTrips);
  propagate(dominators.order(), dominators, trips);
}

/// Enters the first of `blocks` once, and returns the chance of coming back to it.
double Frequencies::propagate(llvm::ArrayRef<Block *> blocks, const Dominators &dominators,
                              llvm::ArrayRef<double> trips) {
  for (const Block *block : blocks)
    runs_[block->id()] = block == blocks.front() ? 1 : 0;
  double returning = 0;
  for (Block *block : blocks) {
    const double runs = std::clamp(runs_[block->id()] * trips[block->id()], fewestRuns, mostRuns);
    runs_[block->id()] = runs;
    for (auto [index, successor] : llvm::enumerate(block->successors())) {
      if (successor == blocks.front())
        returning += runs * probability(block, index);
      else if (dominators.position(successor) > dominators.position(block))
        runs_[successor->id()] += runs * probability(block, index);
    }
  }
  return returning;
}

double Frequencies::ofEdge(Block *from, const Block *to) const {
  double chance = 0;
  if (of(from) != 0)
    for (auto [index, successor] : llvm::enumerate(from->successors()))
      if (successor == to)
        chance += probability(from, index);
  return of(from) * chance;
}

} // namespace segue::ir
