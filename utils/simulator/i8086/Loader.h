// Loads a .COM or MZ .EXE program as DOS would.
#pragma once

#include "utils/simulator/Program.h"
#include "utils/simulator/i8086/Arena.h"
#include "utils/simulator/i8086/Cpu.h"

namespace segue::simulator::i8086 {

/// Builds environment and PSP, loads the image and sets the registers. Returns the PSP's segment.
u16 loadProgram(const Program &program, Memory &memory, Arena &arena, Cpu &cpu);

} // namespace segue::simulator::i8086
