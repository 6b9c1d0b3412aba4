// Finds the value that a load would give, by searching back for stores and loads of the same bytes on every path.
#pragma once

#include "ir/analysis/Aliases.h"
#include "ir/passes/Pass.h"

namespace segue::ir {

/// Null if it is not known. May add phis and conversions.
Value *availableValue(Instruction &load, const Aliases &aliases, const PassContext &context);
/// Whether the bytes that `store` writes have its value already.
bool storesWhatIsThere(Instruction &store, const Aliases &aliases, const PassContext &context);

} // namespace segue::ir
