// The GEMDOS, BIOS and XBIOS services that C runtimes use.
//
// Exception vector n starts out pointing at romStart + 2n. Programs may hook vectors and
// chain to the old handler; the service is performed when execution arrives there.
#pragma once

#include <optional>

#include "utils/simulator/Calendar.h"
#include "utils/simulator/HostFiles.h"
#include "utils/simulator/m68k/Loader.h"

namespace segue::simulator::m68k {

class Tos {
public:
  /// Sets up the machine and loads the program.
  Tos(Memory &memory, Cpu &cpu, const Program &program);

  bool serviceRequested() const { return cpu_.pc - romStart <= 2 * supexecReturn; }
  void serve();
  u32 textStart() const { return process_.basepage + 0x100; }
  std::optional<int> exitStatus() const { return exitStatus_; }

  /// Keeps the 200 Hz counter in memory up to date; due at nextTick() cycles.
  void tick();
  u64 nextTick() const { return (ticks_ + 1) * cyclesPerTick; }

private:
  static constexpr u32 romStart = 0xFC0000;
  static constexpr unsigned supexecReturn = 256; // An entry point beyond those of the vectors.
  static constexpr u64 cyclesPerSecond = 8'000'000;
  static constexpr u64 cyclesPerTick = cyclesPerSecond / 200;

  /// Each returns the value for D0, or nothing if the function is not one of its own.
  using Result = std::optional<u32>;
  Result gemdos(u16 function);
  Result consoleFunction(u16 function);
  Result fileFunction(u16 function);
  Result memoryFunction(u16 function);
  Result processFunction(u16 function);
  Result bios(u16 function);
  Result xbios(u16 function);

  u32 readKey();
  u32 readLine(u32 buffer);
  u32 seek(i32 offset, unsigned handle, unsigned origin);
  u32 super(u32 stack);
  u32 exchangeVector(u16 vector, u32 handler);
  void supexec(u32 routine);

  /// Successive arguments of the current call.
  u16 nextWord() { return memory_.word((arguments_ += 2) - 2); }
  u32 nextLong() { return memory_.longWord((arguments_ += 4) - 4); }
  std::string nextText() { return memory_.text(nextLong()); }
  unsigned nextHandle();

  Calendar now() const { return Calendar::after(cpu_.cycles, cyclesPerSecond); }

  Memory &memory_;
  Cpu &cpu_;
  HostFiles files_;
  Process process_;
  u32 transferArea_;
  u32 arguments_ = 0;
  u64 ticks_ = 0;
  std::optional<int> exitStatus_;
};

} // namespace segue::simulator::m68k
