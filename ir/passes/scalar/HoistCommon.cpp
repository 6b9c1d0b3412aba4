// What both arms of a branch begin by doing is done once, before the branch.
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

/// How far into each arm the search goes.
constexpr unsigned searchLimit = 12;

/// The instructions near the start of `arm` that could just as well come first in it.
llvm::SmallVector<Instruction *, 8> leaders(Block &arm) {
  llvm::SmallVector<Instruction *, 8> found;
  const auto isLocal = [&](const Value *value) {
    return isa<Instruction>(value) && cast<Instruction>(value)->block() == &arm;
  };
  unsigned seen = 0;
  for (Instruction &instruction : arm) {
    if (++seen > searchLimit || instruction.hasSideEffects())
      break;
    // A comparison belongs next to its own branch.
    if (!instruction.is(Opcode::Phi) && !instruction.is(Opcode::Compare) &&
        llvm::none_of(instruction.operands(), isLocal))
      found.push_back(&instruction);
  }
  return found;
}

bool hoistOne(Instruction &branch) {
  const llvm::SmallVector<Instruction *, 8> others = leaders(*branch.blocks()[1]);
  for (Instruction *kept : leaders(*branch.blocks()[0]))
    for (Instruction *twin : others) {
      if (kept->opcode() != twin->opcode() || kept->type() != twin->type() || kept->attributes != twin->attributes ||
          !llvm::equal(kept->operands(), twin->operands()))
        continue;
      Instruction *test = branch.previous();
      const bool precedesTest = test && test->is(Opcode::Compare) && !llvm::is_contained(kept->operands(), test);
      kept->moveBefore(precedesTest ? test : &branch);
      twin->replaceAndErase(kept);
      return true;
    }
  return false;
}

} // namespace

bool hoistCommonCode(Function &function, const PassContext &) {
  bool changed = false;
  for (Block &block : function) {
    const auto isOwnArm = [&](const Block *arm) { return arm != &block && arm->predecessors().size() == 1; };
    if (block.terminator()->is(Opcode::Branch) && llvm::all_of(block.successors(), isOwnArm))
      while (hoistOne(*block.terminator()))
        changed = true;
  }
  return changed;
}

} // namespace segue::ir
