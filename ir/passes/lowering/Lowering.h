// The passes that turn optimized IR into legal IR. Pipeline.cpp puts them in order.
#pragma once

#include "ir/passes/Pass.h"

namespace segue::ir {

/// Declares, as retained, the optional parts of the C library that the module may need.
bool requireLibraryParts(Module &module, const PassContext &context);
/// Makes loops of the block copies and fills that the model does not select and that are too long to spell out.
bool expandBlockOperations(Function &function, const PassContext &context);
/// Puts a remainder next to the division of the same operands, since one instruction gives both.
bool pairDivisions(Function &function, const PassContext &context);
/// Gives each division that is too wide for the CPU a short path, for when the quotient fits half its width.
bool bypassWideDivisions(Function &function, const PassContext &context);
/// Keeps from the CPU the valid signed divisions on which it would trap.
bool guardSignedDivisions(Function &function, const PassContext &context);
/// Leaves only the switches that deserve a jump table.
bool lowerSwitches(Function &function, const PassContext &context);
/// Splits wide values into words, but leaves whole what later simplification may yet make cheaper: calls of helpers,
/// and multiplications of words by constants.
bool splitWideValues(Function &function, const PassContext &context);
/// Splits wide values, and leaves no operation that the model does not select.
bool lowerOperations(Function &function, const PassContext &context);
/// Turns selects, and logic on truth values, into branches or arithmetic.
bool lowerConditions(Function &function, const PassContext &context);

/// With assertions on, shows the first function that is not legal and stops. Otherwise does nothing.
void assertLegal(Module &module, const MachineModel &model);

} // namespace segue::ir
