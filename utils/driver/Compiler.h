// segcc: takes each input through the stages that the options ask for, all in one process.
#pragma once

#include "utils/driver/Tool.h"

namespace segue::driver {

int runCompiler(Tool &tool);

} // namespace segue::driver
