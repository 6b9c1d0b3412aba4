#include "ir/analysis/Loops.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/edit/ControlFlow.h"

namespace segue::ir {

bool Loop::isInvariant(const Value *value) const {
  const auto *instruction = dyn_cast<Instruction>(value);
  return !instruction || !contains(instruction->block());
}

llvm::SmallVector<Block *, 2> Loop::latches() const {
  llvm::SmallVector<Block *, 2> result;
  for (Block *predecessor : distinct(header_->predecessors()))
    if (contains(predecessor))
      result.push_back(predecessor);
  return result;
}

Block *Loop::latch() const { return onlyBlock(latches()); }

Block *Loop::preheader() const {
  const auto outside = [&](const Block *block) { return !contains(block); };
  Block *only = onlyBlock(llvm::filter_to_vector<2>(header_->predecessors(), outside));
  return only && only->successors().size() == 1 ? only : nullptr;
}

llvm::SmallVector<Edge, 4> Loop::exits() const {
  llvm::SmallVector<Edge, 4> result;
  for (Block *block : blocks_)
    for (Block *successor : distinct(block->successors()))
      if (!contains(successor))
        result.push_back({block, successor});
  return result;
}

Loops::Loops(Function &function, const Dominators &dominators) : loopOf_(function.blockLimit()) {
  for (Block *block : llvm::reverse(dominators.order()))
    discover(block, dominators);
  number();
  for (Block *block : dominators.order())
    add(block, loopOf(block));
}

/// Walks back from the latches, stepping over the inner loops, which are known already.
void Loops::discover(Block *header, const Dominators &dominators) {
  auto pending = llvm::filter_to_vector<16>(header->predecessors(),
                                            [&](const Block *block) { return dominators.dominates(header, block); });
  if (pending.empty())
    return;
  Loop *loop = &loops_.emplace_back(*this, header);
  innermostFirst_.push_back(loop);
  loopOf_[header->id()] = loop;
  while (!pending.empty()) {
    const Block *block = pending.pop_back_val();
    Loop *inner = loopOf(block);
    while (inner && inner->parent_)
      inner = inner->parent_;
    if (inner == loop || !dominators.isReachable(block))
      continue;
    if (inner) {
      inner->parent_ = loop;
      loop->size_ += inner->size_;
      block = inner->header_;
    } else {
      loopOf_[block->id()] = loop;
    }
    llvm::append_range(pending, block->predecessors());
  }
}

void Loops::number() {
  const auto after = [](const Loop *loop) { return loop->first_ + loop->size_; };
  for (Loop *loop : llvm::reverse(innermostFirst_)) {
    if (Loop *parent = loop->parent_) {
      loop->depth_ = parent->depth_ + 1;
      loop->first_ = parent->children_.empty() ? parent->first_ + 1 : after(parent->children_.back());
      parent->children_.push_back(loop);
    } else {
      loop->first_ = outermost_.empty() ? 0 : after(outermost_.back());
      outermost_.push_back(loop);
    }
  }
}

void Loops::add(Block *block, Loop *loop) {
  if (block->id() >= loopOf_.size())
    loopOf_.resize(block->id() + 1);
  loopOf_[block->id()] = loop;
  for (; loop; loop = loop->parent_)
    loop->blocks_.push_back(block);
}

} // namespace segue::ir
