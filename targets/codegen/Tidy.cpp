// Small clean-ups that need to know the registers.
#include "targets/codegen/Stages.h"
#include "targets/codegen/allocator/Costs.h"

namespace segue::codegen {

static bool emitsNothing(const Instruction &instruction) {
  return instruction.has(Silent) || instruction.isRenaming() ||
         (instruction.isCopyOfValue() && instruction.operands[0].place() == instruction.operands[1].place());
}

static void useSlots(Instruction &instruction, const Function &function, bool bigEndian) {
  for (Operand &operand : instruction.operands) {
    if (!operand.isValue() || operand.place() != inMemory)
      continue;
    const SlotId slot = function.virtuals[(operand.result ? operand.result : operand.reads[0]).variable].slot;
    const uint32_t bytes = operand.bytes ? operand.bytes : instruction.size;
    operand = {.kind = Operand::Kind::Memory, .view = operand.view, .slot = slot};
    if (bigEndian)
      operand.constant.addend = function.slots[slot].size - bytes;
  }
}

static unsigned estimateBytes(const Instruction &instruction) {
  const auto forms = instruction.family->forms;
  const auto form = llvm::find_if(forms, [&](const Form &each) { return matches(each, instruction); });
  // The forms assume a short displacement, and an address that is not known yet is never short.
  return (form == forms.end() ? 0 : form->bytes) +
         llvm::count_if(instruction.operands, [](const Operand &each) { return !each.constant.isNumber(); });
}

/// Drops a test against zero before the block's branch if the instruction that made the value has set the flags.
static void reuseFlags(Block &block, Places flagless) {
  using ir::Predicate;
  const Predicate predicate = block.condition.predicate;
  if (block.exit != Block::Exit::Branch || block.instructions.empty() || !block.instructions.back().has(TestsZero) ||
      !(ir::isEquality(predicate) || predicate == Predicate::Slt || predicate == Predicate::Sge))
    return;
  const Instruction &test = block.instructions.back();
  const Operand &tested = test.operands[0];
  if (tested.mode) // Only slots are sure not to be volatile.
    return;
  for (const Instruction &earlier : llvm::drop_begin(llvm::reverse(block.instructions))) {
    const bool isFlagless =
        !earlier.operands.empty() && earlier.operands[0].isValue() && contains(flagless, earlier.operands[0].place());
    const bool touches =
        llvm::any_of(earlier.operands, [&](const Operand &each) { return sameLocation(each, tested); });
    if (earlier.has(SetsZeroAndSign) && !isFlagless && earlier.size == test.size &&
        sameLocation(earlier.operands[0], tested)) {
      block.instructions.pop_back();
      block.condition.ofResult = true;
      return;
    }
    if (!earlier.has(KeepsFlags) || (tested.isValue() ? contains(earlier.written(), tested.place()) : touches))
      return;
  }
}

void tidy(Function &function, const Context &context) {
  for (Block &block : function.blocks) {
    std::erase_if(block.instructions, emitsNothing);
    for (Instruction &instruction : block.instructions) {
      useSlots(instruction, function, context.module.layout().bigEndian);
      instruction.bytes = estimateBytes(instruction);
    }
    reuseFlags(block, context.backend.registers().flagless);
  }
}

} // namespace segue::codegen
