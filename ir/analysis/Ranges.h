// The ranges and known bits of a function's integers, found through loops and under the conditions that guard them.
#pragma once

#include <vector>

#include "ir/analysis/Dominators.h"
#include "ir/analysis/Range.h"

namespace segue::ir {

/// A quick answer that needs no analysis: it looks only a few operations back from `value`.
Range quickRange(Value *value, unsigned depth = 4);

/// Answers stay right while values keep their meaning and place. A newer value is judged by its operands.
class Ranges {
public:
  Ranges(Function &function, const Dominators &dominators);

  /// What holds wherever `value` is used.
  Range of(Value *value) const;
  /// What holds within `block`, given the branches that lead there.
  Range at(Value *value, const Block *block) const;
  /// What holds as `from` is left for `to`.
  Range onEdge(Value *value, Block *from, const Block *to) const;
  /// The outcome of comparing two integers or pointers within `block`, if it is known.
  std::optional<bool> decide(Predicate predicate, Value *a, Value *b, const Block *block) const;

private:
  /// Some value compares so with `other` in the blocks that `scope` dominates.
  struct Fact {
    const Block *scope;
    Predicate predicate;
    Value *other;
  };

  void collectFacts();
  void solve();
  bool update(Instruction &instruction, unsigned round);
  Range evaluate(Instruction &instruction) const;
  Range refine(Range range, Value *value, const Block *block) const;
  llvm::ArrayRef<Fact> factsOn(const Value *value) const;

  const Dominators &dominators_;
  std::vector<std::optional<Range>> ranges_; ///< By instruction.
  llvm::DenseMap<const Value *, llvm::SmallVector<Fact, 2>> facts_;
};

} // namespace segue::ir
