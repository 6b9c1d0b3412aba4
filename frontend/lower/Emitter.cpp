// Joining blocks up.
#include "frontend/lower/Emitter.h"

#include "ir/edit/ControlFlow.h"

namespace segue::frontend {

void Emitter::enter(ir::Block *next) {
  const llvm::ArrayRef<ir::Block *> sources = next->predecessors();
  if (!isReachable() && sources.size() == 1 && sources.front()->terminator()->is(ir::Opcode::Jump)) {
    moveTo(sources.front());
    block()->terminator()->erase();
  } else if (!sources.empty()) {
    return enterOpen(next, /*isLabelled=*/false);
  }
  function().eraseBlock(next);
}

void Emitter::enterOpen(ir::Block *next, bool isLabelled) {
  goTo(next);
  if (next->predecessors().empty()) {
    mayHaveDeadBlocks_ = true;
    if (!isLabelled)
      return;
  }
  function().moveBlock(next);
  moveTo(next);
}

void Emitter::terminate(ir::Opcode opcode, llvm::ArrayRef<ir::Value *> operands, llvm::ArrayRef<ir::Block *> targets) {
  if (isReachable())
    insert(opcode, ir::Type::none(), operands, {}, targets);
  moveTo(limbo_);
}

void Emitter::goTo(ir::Block *target) { terminate(ir::Opcode::Jump, {}, target); }

void Emitter::branchOn(ir::Value *condition, ir::Block *ifTrue, ir::Block *ifFalse) {
  if (const auto *known = dyn_cast<ir::Constant>(condition))
    goTo(known->isZero() ? ifFalse : ifTrue);
  else if (ifTrue == ifFalse)
    goTo(ifTrue);
  else
    terminate(ir::Opcode::Branch, condition, {ifTrue, ifFalse});
}

void Emitter::finish() {
  ir::Function &whole = function();
  whole.eraseBlock(limbo_);
  for (ir::Block &each : whole)
    if (!each.terminator()) {
      Builder(&each).insert(ir::Opcode::Unreachable, ir::Type::none(), {});
      mayHaveDeadBlocks_ = true;
    }
  if (mayHaveDeadBlocks_)
    ir::removeUnreachableBlocks(whole);
}

} // namespace segue::frontend
