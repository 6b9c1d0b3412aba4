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
  /// Much quicker to make: it knows the conditions, but judges every value by its operands.
  explicit Ranges(const Dominators &dominators);

  /// What holds wherever `value` is used.
  Range of(Value *value) const;
  /// What holds within `block`, given the branches that lead there.
  Range at(Value *value, const Block *block) const;
  /// What holds as `from` is left for `to`.
  Range onEdge(Value *value, Block *from, const Block *to) const;
  /// The outcome of comparing two values within `block`, if it is known.
  std::optional<bool> decide(Predicate predicate, Value *a, Value *b, const Block *block) const;
  std::optional<bool> decideOnEdge(Predicate predicate, Value *a, Value *b, Block *from, const Block *to) const;

private:
  /// Some value, plus `addend` if there is one, compares so with `other` in the blocks that `scope` dominates.
  struct Fact {
    const Block *scope;
    Predicate predicate;
    Value *other;
    const Constant *addend = nullptr;
  };
  using FactSink = llvm::function_ref<void(Value *, const Fact &)>;
  enum class Phase : uint8_t { Widen, GiveUp, Narrow };

  static void factsOfCondition(Value *condition, bool holds, const Block *scope, FactSink sink, unsigned depth = 3);
  static void factsOfEdge(Block *from, const Block *to, FactSink sink);
  llvm::SmallVector<const Fact *, 4> factsAt(const Value *value, const Block *block) const;
  Range apply(const Fact &fact, const Range &range) const;
  std::optional<bool> implied(Predicate predicate, const Value *a, const Value *b, const Block *block) const;

  // Unlike the public ones, these give an empty range for a value that is never computed.
  Range stored(Value *value, unsigned depth = 3) const;
  Range refined(Value *value, const Block *block) const;
  Range refinedOnEdge(Value *value, Block *from, const Block *to) const;
  Range evaluate(Instruction &instruction) const;
  Range evaluateSelect(const Instruction &select) const;

  bool isTaken(Block *from, const Block *to) const;
  bool closesCycle(const Block *block) const;
  bool sweep(Phase phase, bool useLimits);

  const Dominators &dominators_;
  std::vector<std::optional<Range>> ranges_; ///< By instruction.
  std::vector<bool> runs_;                   ///< By block.
  llvm::DenseMap<const Value *, llvm::SmallVector<Fact, 2>> facts_;
};

} // namespace segue::ir
