// The shared stages of the back end that are a single function each.
#pragma once

#include "targets/codegen/Context.h"

namespace segue::codegen {

/// Takes constant offsets from a stepped pointer or counter, so that the value before the step can die.
void rebase(ir::Function &function);
/// Reorders each block of legal IR so that fewer values are live at once, and loads stand next to their users.
void schedule(ir::Function &function);
/// After allocation: drops what emits no code, gives values in memory their slots, and reuses flags.
void tidy(Function &function, const Context &context);
/// Writes a defined variable into its piece, or declares it common.
void emitVariable(const ir::Variable &variable, Context &context);

} // namespace segue::codegen
