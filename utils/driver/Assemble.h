// segas: one assembly file to one object.
#pragma once

#include "utils/driver/Tool.h"

namespace segue::driver {

int runAssembler(Tool &tool);

} // namespace segue::driver
