// Cooper, Harvey and Kennedy's iteration over the reverse post-order.
#include "ir/analysis/Dominators.h"

#include "ir/analysis/Order.h"

namespace segue::ir {

Dominators::Dominators(Function &function) : order_(reversePostOrder(function)), nodes_(function.blockLimit()) {
  for (auto [position, block] : llvm::enumerate(order_)) {
    nodes_[block->id()].position = position;
    nodes_[block->id()].size = 1;
  }
  findParents();
  numberTree();
}

Block *Dominators::commonDominator(Block *a, const Block *b) const {
  while (parent(a) && !dominates(a, b))
    a = parent(a);
  return a;
}

void Dominators::findParents() {
  // Which search last climbed through each block, so that a chain of blocks that all lead to one is climbed once.
  std::vector<unsigned> climbedBy(nodes_.size());
  unsigned search = 0;
  const auto meet = [&](Block *common, const Block *other) {
    while (other != common && climbedBy[other->id()] != search) {
      if (position(common) > position(other)) {
        common = parent(common);
      } else {
        climbedBy[other->id()] = search;
        other = parent(other);
      }
    }
    return common;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block *block : order().drop_front()) {
      ++search;
      Block *common = nullptr;
      for (Block *predecessor : block->predecessors())
        if (predecessor == order_.front() || parent(predecessor))
          common = common ? meet(common, predecessor) : predecessor;
      changed |= std::exchange(nodes_[block->id()].parent, common) != common;
    }
  }
}

void Dominators::numberTree() {
  for (const Block *block : llvm::reverse(order().drop_front()))
    nodes_[parent(block)->id()].size += node(block).size;
  preorder_.resize(order_.size());
  preorder_.front() = order_.front();
  for (Block *block : order().drop_front()) {
    Node &own = nodes_[block->id()], &above = nodes_[own.parent->id()];
    own.depth = above.depth + 1;
    own.first =
        above.children.empty() ? above.first + 1 : node(above.children.back()).first + node(above.children.back()).size;
    above.children.push_back(block);
    preorder_[own.first] = block;
  }
}

bool Dominators::isAvailable(const Value *value, const Instruction *position) const {
  const auto *definition = dyn_cast<Instruction>(value);
  if (!definition)
    return true;
  if (definition->block() != position->block())
    return dominates(definition->block(), position->block());
  while (position && position->previous() != definition)
    position = position->previous();
  return position != nullptr;
}

bool Dominators::edgeDominates(const Block *from, const Block *to) const {
  unsigned edges = 0;
  for (const Block *predecessor : to->predecessors()) {
    if (predecessor == from)
      ++edges;
    else if (!dominates(to, predecessor))
      return false;
  }
  return edges == 1;
}

} // namespace segue::ir
