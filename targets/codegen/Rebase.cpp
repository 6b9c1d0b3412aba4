// Rebasing: once `p + 1` is known, say `p + 3` as `(p + 1) + 2`.
//
// The optimizer writes every constant offset from the oldest base. After `*p++` that keeps both `p` and `p + 1` alive,
// in two of very few registers, where the source needed one.
#include "ir/Builder.h"
#include "ir/analysis/Dominators.h"
#include "targets/codegen/Stages.h"
#include "targets/codegen/select/Selector.h"

namespace segue::codegen {

namespace {

using ir::Instruction;
using ir::Opcode;

std::optional<int64_t> stepOf(const Instruction &instruction) {
  const bool adds = instruction.is(Opcode::Add) || instruction.is(Opcode::PtrAdd);
  const auto *step = adds ? ir::dyn_cast<ir::Constant>(instruction.operand(1)) : nullptr;
  return step ? std::optional(step->signedValue()) : std::nullopt;
}

/// Rebases the users of what `anchor` steps from, if all those in the blocks below it allow that.
void rebaseOn(Instruction &anchor, int64_t step, const ir::Dominators &dominators) {
  constexpr unsigned mostUses = 128;
  llvm::SmallVector<ir::Use *, 8> later;
  unsigned seen = 0;
  for (ir::Use &use : anchor.operand(0)->uses()) {
    const Instruction &user = *use.user();
    const ir::Block *block = user.is(Opcode::Phi) ? user.blocks()[use.index()] : user.block();
    if (++seen > mostUses)
      return;
    if (!dominators.dominates(anchor.block(), block) || (block == anchor.block() && !user.is(Opcode::Phi)))
      continue;
    const bool isAddress = (user.is(Opcode::Load) || user.is(Opcode::Store)) && use.index() == 0;
    if (!isAddress && !stepOf(user))
      return;
    later.push_back(&use);
  }
  const ir::Type offsetType = anchor.operand(1)->type();
  for (ir::Use *use : later) {
    Instruction &user = *use->user();
    ir::Builder builder(&user);
    if (const std::optional<int64_t> own = stepOf(user)) {
      user.setOperand(1, builder.constant(offsetType, *own - step));
      user.attributes = {};
      use->set(&anchor);
    } else {
      use->set(builder.insert(anchor.opcode(), anchor.type(), {&anchor, builder.constant(offsetType, -step)}));
    }
  }
}

} // namespace

void rebase(ir::Function &function) {
  const ir::Dominators dominators(function);
  for (ir::Block *block : dominators.order())
    for (ir::Instruction &instruction : *block)
      if (const std::optional<int64_t> step = stepOf(instruction); step && feedsPhi(instruction))
        if (ir::as(Opcode::Phi, instruction.operand(0)))
          rebaseOn(instruction, *step, dominators);
}

} // namespace segue::codegen
