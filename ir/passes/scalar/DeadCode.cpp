// Mark and sweep: everything is dead until a side effect is found to need it.
#include "ir/analysis/Aliases.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {

bool removeDeadCode(Function &function, const PassContext &) {
  std::vector<bool> live(function.instructionLimit());
  llvm::SmallVector<const Instruction *, 32> pending;
  const auto mark = [&](const Value *value) {
    if (const auto *instruction = dyn_cast<Instruction>(value); instruction && !live[instruction->id()]) {
      live[instruction->id()] = true;
      pending.push_back(instruction);
    }
  };
  for (Block &block : function)
    for (const Instruction &instruction : block)
      if (!isRemovable(instruction))
        mark(&instruction);
  while (!pending.empty())
    llvm::for_each(pending.pop_back_val()->operands(), mark);

  bool changed = false;
  for (Block &block : function)
    for (Instruction &instruction : llvm::make_early_inc_range(block))
      if (!live[instruction.id()]) {
        instruction.erase();
        changed = true;
      }
  return changed;
}

} // namespace segue::ir
