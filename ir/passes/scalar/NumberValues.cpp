// Value numbering: walks down the dominator tree, and replaces each computation by an equal one above it.
#include <llvm/ADT/DenseSet.h>

#include "ir/Fold.h"
#include "ir/analysis/Dominators.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/Scalar.h"
#include "ir/passes/scalar/AvailableLoads.h"

namespace segue::ir {
namespace {

/// A comparison is cheaper to repeat than its outcome is to keep, and a phi means nothing in another block.
bool isTiedToBlock(const Instruction &instruction) {
  return instruction.is(Opcode::Compare) || instruction.is(Opcode::Phi);
}

bool dependsOnlyOnOperands(const Instruction &instruction) {
  if (!instruction.is(Opcode::Call))
    return instruction.isPure() || instruction.is(Opcode::Phi);
  return effectsOf(instruction) == Effects::none() &&
         llvm::none_of(instruction.attributes.signature->parameters,
                       [](const Parameter &each) { return each.copiedBytes; });
}

/// The same for any order of the operands.
uint64_t hashOf(const Instruction &instruction) {
  uint64_t hash = llvm::hash_combine(instruction.opcode(), instruction.type().key(), instruction.attributes.immediate,
                                     isTiedToBlock(instruction) ? instruction.block() : nullptr);
  for (const Value *operand : instruction.operands())
    hash += llvm::hash_value(operand);
  return hash >> 1; // The largest keys are DenseMap's own.
}

bool areEqual(const Instruction &a, const Instruction &b) {
  if (a.opcode() != b.opcode() || a.type() != b.type() || a.attributes.immediate != b.attributes.immediate ||
      a.attributes.predicate != b.attributes.predicate || (isTiedToBlock(a) && a.block() != b.block()))
    return false;
  if (a.is(Opcode::Phi))
    return llvm::all_of_zip(a.operands(), a.blocks(),
                            [&](const Value *value, const Block *from) { return b.incoming(from) == value; });
  return llvm::equal(a.operands(), b.operands()) ||
         (a.has(trait::Commutative) && a.operand(0) == b.operand(1) && a.operand(1) == b.operand(0));
}

class Numbering {
public:
  Numbering(Function &function, const PassContext &context)
      : context_(context), dominators_(function), aliases_(function) {}
  bool run();

private:
  Instruction *earlierEqual(Instruction &instruction);
  Value *replacementFor(Instruction &instruction);

  const PassContext &context_;
  Dominators dominators_;
  Aliases aliases_;
  llvm::DenseMap<uint64_t, llvm::SmallVector<Instruction *, 1>> byHash_;
};

Instruction *Numbering::earlierEqual(Instruction &instruction) {
  llvm::SmallVector<Instruction *, 1> &candidates = byHash_[hashOf(instruction)];
  // In a preorder walk, what does not dominate this block dominates none to come.
  llvm::erase_if(candidates, [&](const Instruction *each) {
    return !each->block() || !dominators_.dominates(each->block(), instruction.block());
  });
  for (Instruction *candidate : candidates)
    if (areEqual(*candidate, instruction)) {
      candidate->attributes.noSignedWrap &= instruction.attributes.noSignedWrap;
      candidate->attributes.noUnsignedWrap &= instruction.attributes.noUnsignedWrap;
      candidate->attributes.exact &= instruction.attributes.exact;
      return candidate;
    }
  candidates.push_back(&instruction);
  return nullptr;
}

Value *Numbering::replacementFor(Instruction &instruction) {
  if (instruction.is(Opcode::Load) && !instruction.attributes.isVolatile)
    return availableValue(instruction, aliases_, context_);
  if (!dependsOnlyOnOperands(instruction))
    return nullptr;
  Value *known = instruction.is(Opcode::Phi) ? onlyIncoming(instruction) : fold(instruction);
  return known && !context_.isLegal ? known : earlierEqual(instruction);
}

bool Numbering::run() {
  bool changed = false;
  for (Block *block : dominators_.preorder())
    for (Instruction *instruction = &block->front(); instruction;) {
      const bool isIdle = instruction->is(Opcode::Store) && !instruction->attributes.isVolatile &&
                          storesWhatIsThere(*instruction, aliases_, context_);
      Value *replacement = replacementFor(*instruction);
      Instruction *visited = std::exchange(instruction, instruction->next());
      if (replacement)
        visited->replaceAllUsesWith(replacement);
      if (replacement || isIdle) {
        visited->erase();
        changed = true;
      }
    }
  return changed;
}

} // namespace

bool numberValues(Function &function, const PassContext &context) {
  const bool pruned = removeUnreachableBlocks(function);
  return Numbering(function, context).run() || pruned;
}

} // namespace segue::ir
