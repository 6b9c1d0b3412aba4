// Loads a GEMDOS program.
#pragma once

#include "utils/simulator/Program.h"
#include "utils/simulator/m68k/Cpu.h"
#include "utils/simulator/m68k/Heap.h"

namespace segue::simulator::m68k {

/// Programs lie at or above userStart. The supervisor stack is just below the program.
constexpr u32 ramSize = 4 << 20;
constexpr u32 userStart = 0x800;

struct Process {
  u32 basepage;
  Heap heap;
};

/// Leaves the CPU in user mode at the entry point, with the basepage's address at 4(SP).
Process loadProgram(const Program &program, Memory &memory, Cpu &cpu);

} // namespace segue::simulator::m68k
