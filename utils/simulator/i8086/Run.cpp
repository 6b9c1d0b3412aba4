// Runs a DOS program to its end.
#include <algorithm>

#include "ir/Diagnostics.h"
#include "utils/simulator/Profile.h"
#include "utils/simulator/i8086/Dos.h"
#include "utils/simulator/i8086/Timer.h"

namespace segue::simulator {

Outcome runDosProgram(const Program &program, const Settings &settings) {
  using namespace i8086;
  Memory memory;
  Cpu cpu(memory, settings.has186 ? Model::I80186 : Model::I8086);
  if (settings.has8087)
    cpu.coprocessor.emplace(memory);
  Dos dos(memory, cpu, program);
  Timer timer(memory, cpu, settings.timerPeriod);
  Profile *profile = settings.profile;
  if (profile)
    profile->setLoadAddress(dos.psp() * 16 + 0x100);

  while (!dos.exitStatus()) {
    const u64 pause = std::min(settings.maxCycles, timer.due());
    while (!dos.serviceRequested()) {
      const u32 address = cpu.linearAddress();
      const u64 before = cpu.timing.cycles8088();
      cpu.step();
      if (profile)
        profile->record(address, cpu.timing.cycles8088() - before);
      if (cpu.timing.cycles8088() > pause)
        break;
    }
    if (cpu.timing.cycles8088() > settings.maxCycles)
      throw Stop("cycle limit exceeded at " + cpu.location());
    timer.update(!dos.serviceRequested());
    if (dos.serviceRequested())
      dos.serve();
  }
  return {*dos.exitStatus(), format("cycles8088={} cycles8086={} instructions={}", cpu.timing.cycles8088(),
                                    cpu.timing.cycles8086(), cpu.instructions)};
}

} // namespace segue::simulator
