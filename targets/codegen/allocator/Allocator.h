// Register allocation, for CPUs on which hardly two registers are alike.
//
// Names that need not be apart are first merged into variables (Coalesce.cpp). A global plan then gives each variable
// a home in each loop: a register or its slot (Plan.h). The plan is only advice. A search through each block finds the
// cheapest forms, registers and moves that it can, starting from the homes and aiming to end in them (Search.h); what
// it leaves out of place is moved on the edges (Allocator.cpp). So only the search and the edges bear on correctness,
// and an independent checker proves their work (Checker.cpp).
#pragma once

#include "targets/codegen/Context.h"

namespace segue::codegen {

class Liveness;

/// Gives every mention of a value a place, inserts moves, and lays the frame out.
void allocateRegisters(Function &function, const Context &context);

/// Merges the names that a copy or a two-address instruction relates, wherever their ranges do not overlap.
void coalesce(Function &function, Liveness &liveness);
/// Gives a slot to each variable that is ever in memory, and an offset to each slot.
void assignSlots(Function &function, const Liveness &liveness, const Context &context);
/// Stops the compiler unless every operand is found where the allocator says, in a place that some form allows.
void checkAllocation(const Function &function, const RegisterFile &registers);

} // namespace segue::codegen
