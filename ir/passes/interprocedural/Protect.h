// The two halves of protectOutsideAccesses.
#pragma once

#include "ir/Module.h"

namespace segue::ir {

/// Returns whether that changed anything.
inline bool markVolatile(Instruction &access) {
  const bool was = access.attributes.isVolatile;
  access.attributes.isVolatile = true;
  return !was;
}

/// Marks volatile the accesses that may reach hardware, or memory that a handler uses.
bool protectSharedMemory(Module &module);
/// Marks volatile the loads that a loop may be waiting on. Needs the functions' Effects.
bool protectWaitingLoops(Function &function);

} // namespace segue::ir
