// Puts one variable with several definitions into SSA form, making phis where they meet.
#pragma once

#include "ir/Module.h"

namespace segue::ir {

/// Give every definition before asking anything. Where none reaches, the value is undefined.
class SsaUpdater {
public:
  explicit SsaUpdater(Type type) : type_(type) {}

  /// The variable holds `value` at the end of `block`.
  void define(const Block *block, Value *value) { atEnd_[block] = value; }

  Value *atEnd(Block *block);
  /// Before any definition in `block` itself.
  Value *atStart(Block *block);
  /// Points `use` at the value that reaches it. It must not follow a definition in its own block, unless it is a phi's.
  void rewrite(Use &use);

private:
  Value *lookUp(Block *block);
  Value *resolve(Value *value) const;
  void completePhis();

  Type type_;
  llvm::DenseMap<const Block *, Value *> atEnd_, atStart_;
  llvm::DenseMap<const Value *, Value *> replaced_;
  llvm::SmallVector<Instruction *, 8> newPhis_;
};

} // namespace segue::ir
