// The shared scheduler steps a pointer as soon as it has been loaded through, which keeps the load from its user. On
// the 68000 any operand can step, so the user takes the load after all, and the step follows it.
#pragma once

#include "targets/codegen/Machine.h"

namespace segue::m68k {

/// Runs between selection and allocation.
void foldLoadsPastSteps(codegen::Function &function);

} // namespace segue::m68k
