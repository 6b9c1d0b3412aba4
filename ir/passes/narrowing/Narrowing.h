// The passes that make values smaller. They run before wide values are split into words, because by then a division
// has become a call and a far pointer two numbers.
#pragma once

#include "ir/passes/Pass.h"

namespace segue::ir {

/// Makes near the far pointers that can only point into the default data segment, or only into the stack. Follows them
/// through the functions whose callers are all known.
bool findNearPointers(Module &module, const PassContext &context);
/// Computes in one register, or in fewer, what was written to take several.
bool narrowWideIntegers(Function &function, const PassContext &context);
/// Lets indices that fit part of a register be computed there. Legal.
bool narrowIndices(Function &function, const PassContext &context);
/// Computes in part of a register where that saves more extensions than it adds. Legal.
bool narrowWords(Function &function, const PassContext &context);
/// Joins the accesses to the halves of a word, and cuts down those that need only part of one. Legal.
bool resizeAccesses(Function &function, const PassContext &context);
/// Uses the cheaper multiplications and divisions that the ranges of their operands allow, and finds rotations.
bool cheapenArithmetic(Function &function, const PassContext &context);

} // namespace segue::ir
