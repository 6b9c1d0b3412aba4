// Changes to the control-flow graph that keep phis right.
#pragma once

#include "ir/Module.h"

namespace segue::ir {

/// Each block once, in order of first appearance.
llvm::SmallVector<Block *, 4> distinct(llvm::ArrayRef<Block *> blocks);
/// The block that all of `blocks` are, or null.
inline Block *onlyBlock(llvm::ArrayRef<Block *> blocks) {
  return !blocks.empty() && llvm::all_equal(blocks) ? blocks.front() : nullptr;
}

/// Where a Branch or Switch goes if its condition is `value`.
Block *successorFor(const Instruction &choice, const Constant *value);

/// Moves `position` and what follows it into a new block, which it returns, and ends the old one with a jump there.
Block *splitBlock(Instruction *position);
/// Makes all edges from `from` to `to` go through a new block.
Block *splitEdge(Block *from, Block *to);
/// Makes all edges from the distinct `predecessors` to `block` go through a new block, with phis where they differ.
Block *splitPredecessors(Block *block, llvm::ArrayRef<Block *> predecessors);
/// Splits each edge that goes from a block with several successors to a block with phis and several predecessors.
bool splitCriticalEdges(Function &function);

/// Makes all edges from `from` to `oldTarget` go to `newTarget`, whose phis the caller sees to.
void redirectEdge(Block *from, Block *oldTarget, Block *newTarget);
/// Tells the phis of `block` that what came from `oldPredecessor` now comes from `newPredecessor`.
void renamePredecessor(Block *block, const Block *oldPredecessor, Block *newPredecessor);
/// Replaces the terminator of `block` with a jump to `target`, one of its successors.
void keepOnlySuccessor(Block *block, Block *target);
/// Erases `position` and what follows it, and ends the block with Unreachable.
void makeUnreachable(Instruction *position);
bool removeUnreachableBlocks(Function &function);

/// The one value that a phi has apart from itself, or null.
Value *onlyIncoming(const Instruction &phi);
/// Erases `value` if it is an instruction that nothing needs, and then its operands likewise.
void eraseIfDead(Value *value);

} // namespace segue::ir
