// The DOS 5 and BIOS services that C runtimes use.
//
// Interrupt vector n starts out pointing at serviceSegment:n. Programs may hook vectors and
// chain to the old handler; the service is performed when execution arrives there.
#pragma once

#include "utils/simulator/Calendar.h"
#include "utils/simulator/HostFiles.h"
#include "utils/simulator/Program.h"
#include "utils/simulator/i8086/Arena.h"
#include "utils/simulator/i8086/Cpu.h"

namespace segue::simulator::i8086 {

constexpr u16 serviceSegment = 0xF000;
constexpr u16 biosData = 0x40;
enum BiosField : u16 { Equipment = 0x10, MemorySize = 0x13, VideoMode = 0x49, Columns = 0x4A, Ticks = 0x6C };

class Dos {
public:
  /// Sets up the machine and loads the program.
  Dos(Memory &memory, Cpu &cpu, const Program &program);

  bool serviceRequested() const { return cpu_.seg[CS] == serviceSegment; }
  void serve();
  std::optional<int> exitStatus() const { return exitStatus_; }

  u16 psp() const { return psp_; }

private:
  static constexpr u64 cyclesPerSecond = 4'772'727;

  void serveInterrupt(u16 vector);
  void serveDos();

  /// Each returns whether the function was one of its own.
  bool consoleFunction(u8 function);
  bool systemFunction(u8 function);
  bool fileFunction(u8 function);
  bool memoryFunction(u8 function);

  void readLine();
  void readFile();
  void writeFile();
  void ioControl();
  void extendedOpen();
  void countryInformation();
  void returnPointer(SegmentRegister segment, WordRegister offset, u16 segmentValue, u16 offsetValue);
  void returnBytes(WordRegister target, unsigned high, unsigned low) { cpu_.reg[target] = u16(high << 8 | low); }
  std::string nameAt(WordRegister offset) const { return memory_.text(cpu_.seg[DS], cpu_.reg[offset]); }
  Calendar now() const { return Calendar::after(cpu_.timing.cycles8088(), cyclesPerSecond); }
  [[noreturn]] void unsupported(u16 vector) const;

  Memory &memory_;
  Cpu &cpu_;
  Arena arena_;
  HostFiles files_;
  u16 psp_;
  u16 transferSegment_, transferOffset_ = 0x80;
  u16 lastError_ = 0;
  std::optional<int> exitStatus_;
};

} // namespace segue::simulator::i8086
