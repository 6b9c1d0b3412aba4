// Who calls whom, and which functions have no callers but those in plain sight.
#pragma once

#include <vector>

#include <llvm/ADT/DenseSet.h>

#include "ir/Module.h"

namespace segue::ir {

/// The functions with bodies, in groups that call each other, each group after all that it calls.
std::vector<std::vector<Function *>> bottomUp(Module &module);

/// In order.
llvm::SmallVector<Instruction *, 8> instructionsOf(Function &function, Opcode opcode);

/// Whether it looks at where its arguments lie, or moves or comes back to its stack pointer.
bool dependsOnItsFrame(Function &function);
/// Whether some call of it passes or expects other types than it has.
bool hasMismatchedCall(const Function &function);

/// Says what can reach a global other than the instructions that name it.
class Exposure {
public:
  explicit Exposure(Module &module);

  /// Whether some variable's initial value has its address.
  bool isReferenced(const Global &global) const { return referenced_.contains(&global); }
  /// Whether other modules or some variable's initial value may have its address.
  bool isExposed(const Global &global) const {
    return global.linkage != Linkage::Internal || global.retained || isReferenced(global);
  }
  /// Whether each of its uses is a matching call, so that its signature and convention are free to change.
  bool areCallersKnown(Function &function) const;

private:
  llvm::DenseSet<const Global *> referenced_;
};

} // namespace segue::ir
