// What both sides of a branch compute is computed before it. One side is then often empty, which saves a jump.
#include "ir/passes/Scalar.h"

namespace segue::ir {

namespace {

/// How far into each side to look.
constexpr unsigned reach = 8;

/// The pure instructions near the start of `arm` that need nothing else from it.
llvm::SmallVector<Instruction *, reach> openingOf(Block *arm) {
  llvm::SmallVector<Instruction *, reach> opening;
  const auto isOutside = [&](const Value *value) {
    return !isa<Instruction>(value) || cast<Instruction>(value)->block() != arm;
  };
  Instruction *each = arm->firstNonPhi();
  for (unsigned distance = 0; each && distance < reach; ++distance, each = each->next())
    if (each->isPure() && !each->has(trait::MayTrap) && !each->type().isBoolean() &&
        llvm::all_of(each->operands(), isOutside))
      opening.push_back(each);
  return opening;
}

bool mergeOne(Instruction &branch) {
  const auto others = openingOf(branch.blocks()[1]);
  for (Instruction *first : openingOf(branch.blocks()[0]))
    for (Instruction *second : others) {
      if (first->opcode() != second->opcode() || first->type() != second->type() ||
          first->attributes.immediate != second->attributes.immediate ||
          !llvm::equal(first->operands(), second->operands()))
        continue;
      if (first->attributes != second->attributes)
        first->attributes = {.immediate = first->attributes.immediate};
      first->moveBefore(&branch);
      second->replaceAndErase(first);
      return true;
    }
  return false;
}

} // namespace

bool mergeArms(Function &function, const PassContext & /*context*/) {
  bool changed = false;
  for (Block &block : function) {
    Instruction &branch = *block.terminator();
    if (branch.is(Opcode::Branch) &&
        llvm::all_of(branch.blocks(), [](const Block *arm) { return arm->predecessors().size() == 1; }))
      while (mergeOne(branch))
        changed = true;
  }
  return changed;
}

} // namespace segue::ir
