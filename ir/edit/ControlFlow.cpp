#include "ir/edit/ControlFlow.h"

#include <llvm/ADT/SmallPtrSet.h>

#include "ir/Builder.h"
#include "ir/analysis/Aliases.h"
#include "ir/analysis/Order.h"

namespace segue::ir {
namespace {

/// Tells the phis of the successors of `block`, but for `kept`, that it no longer goes there.
void leaveSuccessors(Block *block, const Block *kept = nullptr) {
  for (Block *successor : distinct(block->successors()))
    if (successor != kept)
      for (Instruction &phi : successor->phis())
        phi.removeIncoming(block);
}

} // namespace

llvm::SmallVector<Block *, 4> distinct(llvm::ArrayRef<Block *> blocks) {
  llvm::SmallVector<Block *, 4> result;
  llvm::SmallPtrSet<Block *, 8> seen;
  for (Block *block : blocks)
    if (seen.insert(block).second)
      result.push_back(block);
  return result;
}

Block *successorFor(const Instruction &choice, const Constant *value) {
  if (choice.is(Opcode::Branch))
    return choice.blocks()[value->isZero() ? 1 : 0];
  for (unsigned index = 1; index < choice.operandCount(); ++index)
    if (choice.operand(index) == value)
      return choice.blocks()[index];
  return choice.blocks()[0];
}

void renamePredecessor(Block *block, const Block *oldPredecessor, Block *newPredecessor) {
  for (Instruction &phi : block->phis())
    phi.setBlock(phi.incomingIndex(oldPredecessor), newPredecessor);
}

Block *splitBlock(Instruction *position) {
  Block *head = position->block(), *tail = head->function().addBlock(head);
  for (Instruction *moved = position; moved;)
    std::exchange(moved, moved->next())->moveTo(tail);
  for (Block *successor : distinct(tail->successors()))
    renamePredecessor(successor, head, tail);
  Builder builder(head);
  builder.location = position->location;
  builder.jump(tail);
  return tail;
}

Block *splitEdge(Block *from, Block *to) { return splitPredecessors(to, from); }

Block *splitPredecessors(Block *block, llvm::ArrayRef<Block *> predecessors) {
  // The list may be the block's own, which is about to change.
  const llvm::SmallVector<Block *, 4> sources = distinct(predecessors);
  Builder builder(block->function().addBlock(sources.back()));
  builder.location = sources.back()->terminator()->location;
  for (Instruction &phi : block->phis()) {
    Value *merged = phi.incoming(sources.front());
    if (llvm::any_of(sources, [&](const Block *source) { return phi.incoming(source) != merged; })) {
      Instruction *inner = builder.phi(phi.type());
      for (Block *source : sources)
        inner->addIncoming(phi.incoming(source), source);
      merged = inner;
    }
    for (const Block *source : sources)
      phi.removeIncoming(source);
    phi.addIncoming(merged, builder.block());
  }
  for (Block *source : sources)
    redirectEdge(source, block, builder.block());
  builder.jump(block);
  return builder.block();
}

bool splitCriticalEdges(Function &function) {
  const unsigned before = function.blockLimit();
  for (Block &block : function)
    if (block.successors().size() > 1)
      for (Block *successor : distinct(block.successors()))
        if (successor->predecessors().size() > 1 && successor->front().is(Opcode::Phi))
          splitEdge(&block, successor);
  return function.blockLimit() != before;
}

void redirectEdge(Block *from, Block *oldTarget, Block *newTarget) {
  Instruction *terminator = from->terminator();
  for (auto [index, target] : llvm::enumerate(terminator->blocks()))
    if (target == oldTarget)
      terminator->setBlock(index, newTarget);
}

void keepOnlySuccessor(Block *block, Block *target) {
  leaveSuccessors(block, target);
  Instruction *old = block->terminator();
  Builder builder(block);
  builder.location = old->location;
  old->erase();
  builder.jump(target);
}

void makeUnreachable(Instruction *position) {
  Block *block = position->block();
  leaveSuccessors(block);
  Builder builder(block);
  builder.location = position->location;
  while (position->block()) {
    Instruction &last = *block->rbegin();
    last.replaceAndErase(builder.module().undefined(last.type()));
  }
  builder.insert(Opcode::Unreachable, Type::none(), {});
}

bool removeUnreachableBlocks(Function &function) {
  std::vector<bool> reachable(function.blockLimit());
  for (const Block *block : reversePostOrder(function))
    reachable[block->id()] = true;
  llvm::SmallVector<Block *, 8> dead;
  for (Block &block : function)
    if (!reachable[block.id()])
      dead.push_back(&block);
  for (Block *block : dead)
    leaveSuccessors(block);
  for (Block *block : dead)
    function.eraseBlock(block);
  return !dead.empty();
}

Value *onlyIncoming(const Instruction &phi) {
  Value *only = nullptr;
  for (Value *incoming : phi.operands()) {
    if (incoming == &phi || incoming == only)
      continue;
    if (only)
      return nullptr;
    only = incoming;
  }
  return only;
}

void eraseIfDead(Value *value) {
  llvm::SmallVector<Value *, 8> pending{value};
  while (!pending.empty()) {
    auto *instruction = dyn_cast<Instruction>(pending.pop_back_val());
    if (!instruction || !instruction->block() || !instruction->isUnused() || !isRemovable(*instruction))
      continue;
    llvm::append_range(pending, instruction->operands());
    instruction->erase();
  }
}

} // namespace segue::ir
