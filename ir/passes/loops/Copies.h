// Ways to copy the body of a closed, innermost loop.
#pragma once

#include "ir/analysis/Loops.h"
#include "ir/edit/Cloner.h"

namespace segue::ir {

/// Remembers the loop's shape, since copying leaves the analyses behind. Other loops' copiers stay right.
class LoopCopier {
public:
  explicit LoopCopier(const Loop &loop);

  /// Does the first `count` trips before the loop. None of them may be the last.
  void peel(uint64_t count);
  /// Replaces a loop that makes just `count` trips with that many copies.
  void flatten(uint64_t count);
  /// Makes `count` trips each time round. Unless `keepsTests`, only the last of them may leave by the latch.
  void repeat(uint64_t count, bool keepsTests);
  /// Puts before the loop another that makes `factor`, a power of two, trips at a time. The loop itself makes the last
  /// few. `repeats` is one less than the number of trips.
  void unroll(Value *repeats, unsigned factor);
  /// Tests an invariant branch before the loop, and gives each outcome a loop of its own.
  void unswitch(Instruction &branch);

private:
  using Values = llvm::SmallVector<Value *, 4>; ///< One for each phi of the header.

  Block *header() const { return blocks_.front(); }
  Function &function() const { return header()->function(); }
  Values startValues() const;
  void copy(Cloner &cloner, Block *previous) const;
  Block *addTrips(Block *from, Values &values, uint64_t count, bool keepsTests) const;

  llvm::SmallVector<Block *, 4> blocks_;
  llvm::SmallVector<Edge, 4> exits_;
  Block *preheader_, *latch_;
};

} // namespace segue::ir
