// The passes that restructure loops. Each leaves empty blocks and dead code for the scalar passes to clear away.
#pragma once

#include "ir/passes/Pass.h"

namespace segue::ir {

/// Moves a loop's first test to its end, and guards the loop with a copy.
bool rotateLoops(Function &function, const PassContext &context);
/// Computes before a loop what is the same in every trip. Legal.
bool hoistInvariants(Function &function, const PassContext &context);
/// Keeps in a register, while a loop runs, a variable that it writes.
bool promoteLoopMemory(Function &function, const PassContext &context);
/// Makes two loops of a small one that branches on an invariant condition.
bool unswitchLoops(Module &module, const PassContext &context);
/// Turns the stores of a loop that fills or copies an array into one block operation.
bool findBlockOperations(Function &function, const PassContext &context);
/// Replaces a small loop that runs a few times with that many copies of its body.
bool flattenLoops(Module &module, const PassContext &context);
/// Repeats the body of a small loop, so that it branches less often.
bool unrollLoops(Module &module, const PassContext &context);
/// Repeats the body of a tiny loop that has no trip count, tests and all.
bool doubleLoops(Module &module, const PassContext &context);
/// Chooses each loop's counters and stepping pointers anew, and its exit test with them.
bool chooseInductionVariables(Function &function, const PassContext &context);

} // namespace segue::ir
