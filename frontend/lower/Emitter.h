// An IR builder that knows when control cannot reach it. What is built then goes to a block that is thrown away, so
// lowering need never ask, and dead code never appears.
#pragma once

#include "ir/Builder.h"

namespace segue::frontend {

class Emitter : public ir::Builder {
public:
  explicit Emitter(ir::Function &function) : Builder(function.addBlock()), limbo_(function.addBlock()) {}

  bool isReachable() const { return block() != limbo_; }
  ir::Block *newBlock() const { return function().addBlock(); }

  /// Falls into `next`, to which all jumps have been made. If it has only one way in, building goes on there.
  void enter(ir::Block *next);
  /// Falls into `next`, to which jumps may yet be made. If they can come from outside, it is `isLabelled`.
  void enterOpen(ir::Block *next, bool isLabelled);
  void goTo(ir::Block *target);
  void branchOn(ir::Value *condition, ir::Block *ifTrue, ir::Block *ifFalse);
  void terminate(ir::Opcode opcode, llvm::ArrayRef<ir::Value *> operands = {},
                 llvm::ArrayRef<ir::Block *> targets = {});

  /// Removes what turned out to be unreachable. Control must have left the last block.
  void finish();

private:
  ir::Block *limbo_;
  bool mayHaveDeadBlocks_ = false;
};

} // namespace segue::frontend
