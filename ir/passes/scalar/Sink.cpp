// Sinking: a value that only some paths use is computed on those paths alone.
#include "ir/analysis/Frequencies.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

/// A move must save at least this share of the runs, since it may keep more operands alive.
constexpr double leastSaving = 0.1;

class Sinker {
public:
  explicit Sinker(Function &function)
      : dominators_(function), loops_(function, dominators_), frequencies_(function, dominators_, loops_) {}
  bool run();

private:
  Block *bestPlace(const Instruction &instruction) const;

  Dominators dominators_;
  Loops loops_;
  Frequencies frequencies_;
};

Block *Sinker::bestPlace(const Instruction &instruction) const {
  Block *home = instruction.block(), *latest = nullptr;
  for (const Use &use : instruction.uses()) {
    Block *place = use.user()->is(Opcode::Phi) ? use.user()->blocks()[use.index()] : use.user()->block();
    if (place == home || !dominators_.isReachable(place))
      return home;
    latest = latest ? dominators_.commonDominator(latest, place) : place;
  }
  Block *best = home;
  double fewest = frequencies_.of(home) * (1 - leastSaving);
  for (Block *place = latest; place && place != home; place = dominators_.parent(place)) {
    const Loop *loop = loops_.loopOf(place);
    // Further on, something might write what a load reads.
    const bool isSafe = instruction.isPure() || place->predecessors().equals(home);
    if (isSafe && (!loop || loop->contains(home)) && frequencies_.of(place) < fewest) {
      best = place;
      fewest = frequencies_.of(place);
    }
  }
  return best;
}

bool Sinker::run() {
  bool changed = false;
  for (Block *block : dominators_.order()) {
    bool writtenLater = false;
    for (Instruction *next = block->terminator()->previous(); next;) {
      Instruction &instruction = *std::exchange(next, next->previous());
      writtenLater |= instruction.hasSideEffects();
      // A Part stays with the wide value that it reads, which has no other home.
      const bool mayMove =
          instruction.is(Opcode::Load) ? !writtenLater : instruction.isPure() && !instruction.is(Opcode::Part);
      if (Block *place = mayMove ? bestPlace(instruction) : block; place != block) {
        instruction.moveBefore(place->firstNonPhi());
        changed = true;
      }
    }
  }
  return changed;
}

} // namespace

bool sink(Function &function, const PassContext &) { return Sinker(function).run(); }

} // namespace segue::ir
