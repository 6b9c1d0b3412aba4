// Guesses how often each block runs, from the loops and from what conditions of each kind usually do.
#pragma once

#include <vector>

#include "ir/analysis/Loops.h"

namespace segue::ir {

class Frequencies {
public:
  Frequencies(Function &function, const Dominators &dominators, const Loops &loops);
  explicit Frequencies(Function &function);

  /// Runs for each call of the function. Zero only for a block that is unreachable or newer than the analysis.
  double of(const Block *block) const { return block->id() < runs_.size() ? runs_[block->id()] : 0; }
  /// The chance that `from` leaves by its successor number `index`.
  double probability(const Block *from, unsigned index) const { return chances_[firstChance_[from->id()] + index]; }
  /// How often any edge from `from` to `to` is taken.
  double ofEdge(Block *from, const Block *to) const;

private:
  void compute(Function &function, const Dominators &dominators, const Loops &loops);
  double propagate(llvm::ArrayRef<Block *> blocks, const Dominators &dominators, llvm::ArrayRef<double> trips);

  std::vector<double> runs_, chances_;
  std::vector<unsigned> firstChance_;
};

} // namespace segue::ir
