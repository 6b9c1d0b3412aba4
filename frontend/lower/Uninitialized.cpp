// A forward flow of the variables that may have been set.
#include "frontend/lower/Uninitialized.h"

#include <llvm/ADT/BitVector.h>

namespace segue::frontend {

void UninitializedReads::note(ir::Block *block, const Symbol &variable, bool writes, SourceLocation where) {
  if (variable.kind != SymbolKind::Automatic || !variable.name || variable.initializer || variable.isAddressTaken ||
      !variable.type->size || variable.type.isVolatile())
    return;
  const unsigned number = numbers_.try_emplace(&variable, numbers_.size()).first->second;
  accesses_[block].push_back({&variable, number, writes, where});
}

void UninitializedReads::report(ir::Function &function, Warnings &warnings) const {
  const auto accessesIn = [&](const ir::Block &block) {
    const auto found = accesses_.find(&block);
    return found == accesses_.end() ? llvm::ArrayRef<Access>() : found->second;
  };
  std::vector<llvm::BitVector> setOnEntry(function.blockLimit(), llvm::BitVector(numbers_.size()));
  for (bool changed = true; std::exchange(changed, false);)
    for (ir::Block &block : function) {
      llvm::BitVector set = setOnEntry[block.id()];
      for (const Access &access : accessesIn(block))
        if (access.writes)
          set.set(access.number);
      for (const ir::Block *successor : block.successors()) {
        changed |= set.test(setOnEntry[successor->id()]);
        setOnEntry[successor->id()] |= set;
      }
    }
  llvm::BitVector reported(numbers_.size());
  for (const ir::Block &block : function)
    for (const Access &access : accessesIn(block)) {
      llvm::BitVector &set = setOnEntry[block.id()];
      if (access.writes) {
        set.set(access.number);
      } else if (!set[access.number] && !reported[access.number]) {
        reported.set(access.number);
        warnings.warn(Warning::Uninitialized, access.where, "'{}' is read before it is given a value",
                      access.variable->spelling());
      }
    }
}

} // namespace segue::frontend
