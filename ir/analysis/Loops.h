// Natural loops and how they nest. A cycle with several entries is no loop here.
#pragma once

#include <deque>
#include <vector>

#include "ir/analysis/Dominators.h"

namespace segue::ir {

class Loops;

struct Edge {
  Block *from;
  Block *to;

  bool operator==(const Edge &) const = default;
};

class Loop {
public:
  Loop(const Loops &forest, Block *header) : forest_(&forest), header_(header) {}

  Block *header() const { return header_; }
  Loop *parent() const { return parent_; }
  llvm::ArrayRef<Loop *> children() const { return children_; }
  /// 1 for an outermost loop.
  unsigned depth() const { return depth_; }
  /// In reverse post-order, those of inner loops included.
  llvm::ArrayRef<Block *> blocks() const { return blocks_; }

  /// A loop contains itself.
  bool contains(const Loop *other) const { return other && other->first_ - first_ < size_; }
  bool contains(const Block *block) const;
  /// Whether `value` is computed outside the loop.
  bool isInvariant(const Value *value) const;

  // These look at the edges as they are now.
  /// The distinct blocks inside that go to the header.
  llvm::SmallVector<Block *, 2> latches() const;
  /// The latch, if there is only one.
  Block *latch() const;
  /// The header's only predecessor outside the loop, if it goes nowhere else.
  Block *preheader() const;
  /// The distinct edges that leave the loop.
  llvm::SmallVector<Edge, 4> exits() const;

private:
  friend class Loops;

  const Loops *forest_;
  Block *header_;
  Loop *parent_ = nullptr;
  llvm::SmallVector<Loop *, 2> children_;
  std::vector<Block *> blocks_;
  unsigned depth_ = 1;
  unsigned first_ = 0, size_ = 1; ///< Its subtree, in a preorder of the forest.
};

class Loops {
public:
  Loops(Function &function, const Dominators &dominators);
  Loops(const Loops &) = delete;
  Loops &operator=(const Loops &) = delete;

  bool empty() const { return loops_.empty(); }
  /// Every loop, each before the one around it.
  llvm::ArrayRef<Loop *> innermostFirst() const { return innermostFirst_; }
  llvm::ArrayRef<Loop *> outermost() const { return outermost_; }

  /// The innermost loop around `block`, or null.
  Loop *loopOf(const Block *block) const { return block->id() < loopOf_.size() ? loopOf_[block->id()] : nullptr; }
  unsigned depth(const Block *block) const { return loopOf(block) ? loopOf(block)->depth() : 0; }
  bool isHeader(const Block *block) const { return loopOf(block) && loopOf(block)->header() == block; }

  /// Records a new block as the last of `loop`, which may be null, and of the loops around it.
  void add(Block *block, Loop *loop);

private:
  void discover(Block *header, const Dominators &dominators);
  void number();

  std::deque<Loop> loops_;
  std::vector<Loop *> innermostFirst_, outermost_, loopOf_;
};

inline bool Loop::contains(const Block *block) const { return contains(forest_->loopOf(block)); }

} // namespace segue::ir
