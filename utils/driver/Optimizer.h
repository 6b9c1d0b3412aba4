// segopt: runs passes, or the interpreter, on textual IR.
#pragma once

#include "utils/driver/Tool.h"

namespace segue::driver {

int runOptimizer(Tool &tool);

} // namespace segue::driver
