// The passes that look at a whole module, in the order in which they are meant to run.
#pragma once

#include "ir/passes/Pass.h"

namespace segue::ir {

/// Marks volatile the accesses that hardware or a handler may see, and the loads that a loop waits on. Runs once, after
/// promoteLocals and before anything else touches memory.
bool protectOutsideAccesses(Module &module, const PassContext &context);
/// Makes constant the internal variables that are never written, and drops the stores to those that are never read.
bool optimizeVariables(Module &module, const PassContext &context);
/// Finds each function's Effects, and the variables whose address never escapes.
bool inferEffects(Module &module, const PassContext &context);
/// Copies a function for each function that its callers pass for it to call in a loop, so that the call is direct.
bool specializeFunctions(Module &module, const PassContext &context);
/// Works up from the callees, and runs optimizeScalars on each function that it changes. At O0, inlines only what must
/// always be, and optimizes nothing. Afterwards, no function is InlineOnly.
bool inlineCalls(Module &module, const PassContext &context);
/// For functions whose callers are all known: drops constant and unused arguments and results, and narrows the rest.
bool optimizeSignatures(Module &module, const PassContext &context);
bool removeUnusedGlobals(Module &module, const PassContext &context);
/// Gives Convention::Private to the functions whose callers are all known.
bool privatizeConventions(Module &module, const PassContext &context);

} // namespace segue::ir
