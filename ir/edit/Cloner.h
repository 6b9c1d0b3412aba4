// Copies instructions and blocks, within a function or into another.
#pragma once

#include "ir/Module.h"

namespace segue::ir {

class Cloner {
public:
  explicit Cloner(Function &into) : into_(into) {}

  /// Copies will use `replacement` where the originals use `original`.
  void map(const Value *original, Value *replacement) { values_[original] = replacement; }
  void map(const Block *original, Block *replacement) { blocks_[original] = replacement; }
  /// The copy or replacement, or else the original itself.
  Value *operator[](Value *original) const { return values_.lookup_or(original, original); }
  Block *operator[](Block *original) const { return blocks_.lookup_or(original, original); }

  /// Copies one instruction to before `position` in `block`, or to its end.
  Instruction *clone(const Instruction &original, Block *block, Instruction *position = nullptr);
  /// Copies blocks to after `previous`, leaving out the instructions that are already mapped. Edges and uses among
  /// them go to the copies. The caller sees to the phis at both ends of edges that enter or leave them.
  void clone(llvm::ArrayRef<Block *> originals, Block *previous = nullptr);

private:
  Function &into_;
  llvm::DenseMap<const Value *, Value *> values_;
  llvm::DenseMap<const Block *, Block *> blocks_;
};

} // namespace segue::ir
