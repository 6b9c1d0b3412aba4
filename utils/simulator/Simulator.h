// segrun: runs a DOS or TOS console program and counts its cycles.
#pragma once

#include <span>
#include <string>

namespace segue::simulator {

/// Returns the program's exit status, or 125 after saying why it could not be run to its end.
int runSimulator(std::span<const std::string> arguments);

} // namespace segue::simulator
