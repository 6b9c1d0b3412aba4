// Jump threading: where the way into a small block decides the way out, that way in gets its own copy of the block,
// without the test. Loop headers are left alone, since a second way into a loop would hide it from later passes.
#include <llvm/ADT/MapVector.h>

#include "ir/Builder.h"
#include "ir/Fold.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/Cloner.h"
#include "ir/edit/ControlFlow.h"
#include "ir/edit/SsaUpdater.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

/// How many instructions are copied, beside the test.
constexpr unsigned mostCopiedForSpeed = 5, mostCopiedForSize = 0;
constexpr unsigned mostPredecessors = 64;

bool isUsedOutside(const Use &use, const Block *block) {
  const Instruction *user = use.user();
  return (user->is(Opcode::Phi) ? user->blocks()[use.index()] : user->block()) != block;
}

class Threader {
public:
  Threader(Function &function, const PassContext &context)
      : function_(function), context_(context), dominators_(function), ranges_(dominators_) {}
  bool run();

private:
  bool isCandidate(Block &block) const;
  Value *valueOnEdge(Value *value, Block *from, Block &block, unsigned depth = 3) const;
  Block *successorAfter(Block *from, Block &block) const;
  void copyFor(Block &block, llvm::ArrayRef<Block *> sources, Block *target);
  bool thread(Block &block);

  Function &function_;
  const PassContext &context_;
  Dominators dominators_;
  Ranges ranges_;
};

bool Threader::isCandidate(Block &block) const {
  if (block.successors().size() < 2 || block.predecessors().size() < 2 ||
      block.predecessors().size() > mostPredecessors)
    return false;
  for (const Block *from : block.predecessors())
    if (dominators_.isReachable(from) && dominators_.position(from) >= dominators_.position(&block))
      return false;
  unsigned size = 0;
  for (const Instruction &instruction : block) {
    const bool isTest =
        instruction.isTerminator() || (&instruction == block.terminator()->operand(0) && instruction.hasOneUse());
    if (!instruction.is(Opcode::Phi) && !isTest)
      size += instruction.is(Opcode::Call) ? mostCopiedForSpeed : 1;
    const bool needsWidePhi =
        context_.isLegal && instruction.type().bits() > function_.module().layout().wordBits &&
        llvm::any_of(instruction.uses(), [&](const Use &use) { return isUsedOutside(use, &block); });
    if (needsWidePhi || size > (context_.forSize() ? mostCopiedForSize : mostCopiedForSpeed))
      return false;
  }
  return true;
}

/// A constant, or a value from before `block`, that `value` equals when `block` is entered from `from`. Else null.
Value *Threader::valueOnEdge(Value *value, Block *from, Block &block, unsigned depth) const {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || instruction->block() != &block)
    return value;
  if (instruction->is(Opcode::Phi))
    return instruction->incoming(from);
  if (!instruction->isPure() || depth == 0)
    return nullptr;
  llvm::SmallVector<Value *, 3> operands;
  for (Value *operand : instruction->operands())
    if (!operands.emplace_back(valueOnEdge(operand, from, block, depth - 1)))
      return nullptr;
  const Attributes &attributes = instruction->attributes;
  if (instruction->is(Opcode::Compare))
    if (const auto known = ranges_.decideOnEdge(attributes.predicate, operands[0], operands[1], from, &block))
      return function_.module().constant(Type::boolean(), *known);
  return fold(function_.module(), instruction->opcode(), instruction->type(), operands, attributes);
}

Block *Threader::successorAfter(Block *from, Block &block) const {
  const Instruction &choice = *block.terminator();
  Value *condition = valueOnEdge(choice.operand(0), from, block);
  const std::optional<uint64_t> known = condition ? ranges_.onEdge(condition, from, &block).single() : std::nullopt;
  return known ? successorFor(choice, function_.module().constant(condition->type(), int64_t(*known))) : nullptr;
}

/// Gives `sources` their own copy of `block`, which goes on to `target`, or keeps its test if that is null.
void Threader::copyFor(Block &block, llvm::ArrayRef<Block *> sources, Block *target) {
  Block *copy = splitPredecessors(&block, sources);
  Cloner cloner(function_);
  for (Instruction &phi : block.phis()) {
    cloner.map(&phi, phi.incoming(copy));
    phi.removeIncoming(copy);
  }
  copy->terminator()->erase();
  for (const Instruction &instruction : block)
    if (!instruction.is(Opcode::Phi))
      cloner.clone(instruction, copy);
  for (Block *successor : distinct(block.successors()))
    for (Instruction &phi : successor->phis())
      phi.addIncoming(cloner[phi.incoming(&block)], copy);
  if (target)
    keepOnlySuccessor(copy, target);
  for (Instruction &instruction : block) {
    llvm::SmallVector<Use *, 8> uses;
    for (Use &use : instruction.uses())
      if (isUsedOutside(use, &block))
        uses.push_back(&use);
    SsaUpdater updater(instruction.type());
    updater.define(&block, &instruction);
    updater.define(copy, cloner[&instruction]);
    for (Use *use : uses)
      updater.rewrite(*use);
  }
}

bool Threader::thread(Block &block) {
  llvm::SmallMapVector<Block *, llvm::SmallVector<Block *, 2>, 4> sourcesByTarget;
  llvm::SmallVector<Block *, 4> undecided;
  for (Block *from : distinct(block.predecessors())) {
    if (Block *target = successorAfter(from, block))
      sourcesByTarget[target].push_back(from);
    else
      undecided.push_back(from);
  }
  for (const auto &[target, sources] : sourcesByTarget) {
    if (sources.size() == distinct(block.predecessors()).size())
      keepOnlySuccessor(&block, target);
    else
      copyFor(block, sources, target);
  }
  // A truth value is better tested where it is made than carried through a phi.
  const Instruction *truth =
      block.terminator()->is(Opcode::Branch) ? as(Opcode::Phi, block.terminator()->operand(0)) : nullptr;
  if (!truth || truth->block() != &block || !truth->hasOneUse() || undecided.size() < 2)
    return !sourcesByTarget.empty();
  for (Block *from : llvm::drop_begin(undecided))
    copyFor(block, from, nullptr);
  return true;
}

bool Threader::run() {
  bool changed = false;
  for (Block *block : dominators_.order())
    changed |= isCandidate(*block) && thread(*block);
  return changed;
}

} // namespace

bool threadJumps(Function &function, const PassContext &context) {
  const bool pruned = removeUnreachableBlocks(function);
  if (!Threader(function, context).run())
    return pruned;
  removeUnreachableBlocks(function);
  return true;
}

} // namespace segue::ir
