// Runs a TOS program to its end.
#include <algorithm>

#include "ir/Diagnostics.h"
#include "utils/simulator/Profile.h"
#include "utils/simulator/m68k/Tos.h"

namespace segue::simulator {

Outcome runTosProgram(const Program &program, const Settings &settings) {
  using namespace m68k;
  Memory memory(ramSize, userStart);
  Cpu cpu(memory);
  Tos tos(memory, cpu, program);
  Profile *profile = settings.profile;
  if (profile)
    profile->setLoadAddress(tos.textStart());

  try {
    while (!tos.exitStatus()) {
      const u64 pause = std::min(settings.maxCycles, tos.nextTick());
      while (!tos.serviceRequested() && cpu.cycles <= pause) {
        const u32 address = cpu.pc & Memory::addressMask;
        const u64 before = cpu.cycles;
        cpu.step();
        if (profile)
          profile->record(address, cpu.cycles - before);
      }
      if (cpu.cycles > settings.maxCycles)
        throw Stop("cycle limit exceeded at " + cpu.location());
      tos.tick();
      if (tos.serviceRequested())
        tos.serve();
    }
  } catch (const AccessFault &fault) {
    throw Stop(format("{} {:08X} at {}", fault.reason, fault.address, cpu.location()));
  }
  return {*tos.exitStatus(), format("cycles68000={} instructions={}", cpu.cycles, cpu.instructions)};
}

} // namespace segue::simulator
