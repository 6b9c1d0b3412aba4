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
  while (a != b) {
    if (position(a) > position(b))
      a = parent(a);
    else
      b = parent(b);
  }
  return a;
}

void Dominators::findParents() {
  llvm::SmallVector<Block *, 8> sources;
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block *block : order().drop_front()) {
      sources.clear();
      for (Block *predecessor : block->predecessors())
        if (predecessor == order_.front() || parent(predecessor))
          sources.push_back(predecessor);
      // From the last to the first, so that a long chain of blocks that all lead here is climbed only once.
      llvm::sort(sources, [&](const Block *a, const Block *b) { return position(a) > position(b); });
      Block *common = sources.front();
      for (const Block *source : sources)
        common = commonDominator(common, source);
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
