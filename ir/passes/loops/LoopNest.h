// A function's loops in the shape that loop passes expect: each has a preheader and one latch, and each edge that
// leaves it leads to a block with no other predecessor.
#pragma once

#include <optional>

#include "ir/MachineModel.h"
#include "ir/analysis/Loops.h"

namespace segue::ir {

class LoopNest {
public:
  /// Adds whatever blocks the shape needs.
  explicit LoopNest(Function &function);

  const Dominators &dominators() const { return *dominators_; }
  const Loops &loops() const { return *loops_; }
  llvm::ArrayRef<Loop *> innermostFirst() const { return loops_->innermostFirst(); }
  bool empty() const { return loops_->empty(); }

  /// Whether every trip through `loop` that is not cut short passes `block`.
  bool runsEveryTrip(const Block *block, const Loop &loop) const { return dominators_->dominates(block, loop.latch()); }
  /// Makes the loop's values reach the code after it only through phis in its exit blocks.
  void close(const Loop &loop) const;

private:
  void analyze(Function &function);

  std::optional<Dominators> dominators_;
  std::optional<Loops> loops_;
};

/// Those of its inner loops included. The list stays valid while they are moved or erased.
std::vector<Instruction *> instructionsOf(const Loop &loop);
/// Roughly how many machine instructions it takes.
unsigned sizeOf(const Instruction &instruction);
unsigned sizeOf(const Loop &loop);
bool hasCalls(const Loop &loop);
/// Whether copying it would change what the program does.
bool forbidsCopies(const Instruction &instruction);

/// How many general registers a value of `type` takes.
unsigned registersFor(Type type, const DataLayout &layout);
/// How many registers the loop leaves unused, after what lasts through it and what it computes on the way. Negative if
/// it needs more than there are. The uses and phis of `ignored` instructions do not count.
int spareRegisters(const Loop &loop, const MachineModel &model,
                   llvm::function_ref<bool(const Instruction &)> ignored = nullptr);

} // namespace segue::ir
