// The dominator tree. It describes the blocks and edges that existed when it was made: to it, a newer block is
// unreachable.
#pragma once

#include <vector>

#include "ir/Module.h"

namespace segue::ir {

class Dominators {
public:
  explicit Dominators(Function &function);

  /// The reachable blocks in reverse post-order.
  llvm::ArrayRef<Block *> order() const { return order_; }
  /// The same blocks, each followed at once by all that it dominates.
  llvm::ArrayRef<Block *> preorder() const { return preorder_; }
  bool isReachable(const Block *block) const { return block->id() < nodes_.size() && node(block).size != 0; }
  /// Where a reachable block stands in `order`.
  unsigned position(const Block *block) const { return node(block).position; }

  /// The immediate dominator. Null for the entry.
  Block *parent(const Block *block) const { return node(block).parent; }
  /// In reverse post-order.
  llvm::ArrayRef<Block *> children(const Block *block) const { return node(block).children; }
  unsigned depth(const Block *block) const { return node(block).depth; }
  Block *commonDominator(Block *a, const Block *b) const;

  /// Takes constant time. A block dominates itself. False if either is unreachable.
  bool dominates(const Block *a, const Block *b) const {
    return isReachable(a) && isReachable(b) && node(b).first - node(a).first < node(a).size;
  }
  /// Whether `value` has been computed just before `position`. Within one block, this walks the instructions.
  bool isAvailable(const Value *value, const Instruction *position) const;
  /// Whether every path to `to` enters it first from `from`, and along the only edge between the two.
  bool edgeDominates(const Block *from, const Block *to) const;

private:
  struct Node {
    Block *parent = nullptr;
    llvm::SmallVector<Block *, 2> children;
    unsigned position = 0, depth = 0;
    unsigned first = 0, size = 0; ///< Its subtree, within `preorder_`.
  };

  const Node &node(const Block *block) const { return nodes_[block->id()]; }
  void findParents();
  void numberTree();

  std::vector<Block *> order_, preorder_;
  std::vector<Node> nodes_;
};

} // namespace segue::ir
