// The passes that work on one function and do not restructure its loops. Those marked "legal" keep legal IR legal.
#pragma once

#include "ir/passes/Pass.h"

namespace segue::ir {

/// Turns locals, and the parts of structs and small arrays, into SSA values. At O0, only whole scalars.
bool promoteLocals(Function &function, const PassContext &context);
/// Applies the rewrite rules until none fits, and erases what they leave unused. Legal.
bool simplify(Function &function, const PassContext &context);
/// Propagates constants and ranges: decides comparisons, and makes signed operations unsigned where it can.
bool propagateRanges(Function &function, const PassContext &context);
/// Reuses equal computations, and the values that earlier loads and stores left known. Legal.
bool numberValues(Function &function, const PassContext &context);
/// Legal.
bool removeDeadStores(Function &function, const PassContext &context);
/// Erases what no side effect depends on, cycles of phis included. Legal.
bool removeDeadCode(Function &function, const PassContext &context);
/// Folds branches, merges blocks and skips empty ones, preheaders included. Legal.
bool cleanControlFlow(Function &function, const PassContext &context);
/// Sends an edge straight on where it decides the next branch. Legal.
bool threadJumps(Function &function, const PassContext &context);
/// Does once, before a branch, what both of its arms begin by doing.
bool hoistCommonCode(Function &function, const PassContext &context);
/// Turns a switch that only picks a constant into a load from a table.
bool makeSwitchTables(Function &function, const PassContext &context);
/// Moves computations down into the only branch that needs them. Legal.
bool sink(Function &function, const PassContext &context);
/// Turns a function's calls of itself in tail position into a loop.
bool removeTailRecursion(Function &function, const PassContext &context);

/// Runs the passes above that tidy up after a larger change, until they find little more.
bool optimizeScalars(Function &function, const PassContext &context);

} // namespace segue::ir
