#include "utils/simulator/m68k/Tos.h"

#include <utility>

namespace segue::simulator::m68k {

namespace {

using Device = HostFiles::Device;

enum ServiceVector : unsigned { Gemdos = Trap0 + 1, Bios = Trap0 + 13, Xbios = Trap0 + 14 };
enum SystemVariable : u32 { PhysicalTop = 0x42E, MemoryTop = 0x436, Hz200 = 0x4BA, SystemBase = 0x4F2 };

// An operating-system header, which is in ROM on a real machine, and its current-process variable.
constexpr u32 osHeader = 0x600, currentProcess = 0x640;

constexpr u32 driveC = 2;
constexpr u32 yes = 0xFFFFFFFF;
constexpr u32 rangeError = u32(-64), cannotGrow = u32(-67);
constexpr u32 errorCode(OsError error) { return error == OsError::SeekFailed ? rangeError : u32(-31 - int(error)); }

std::string exceptionName(unsigned vector) {
  switch (vector) {
  case ZeroDivide: return "division by zero";
  case CheckFailed: return "CHK exception";
  case OverflowTrap: return "TRAPV exception";
  case PrivilegeViolation: return "privilege violation";
  case Trace: return "trace exception";
  }
  const bool isTrap = vector >= Trap0 && vector < Trap0 + 16;
  return isTrap ? "unsupported TRAP #" + std::to_string(vector - Trap0) : "jump into the ROM";
}

// The operating system may touch all of memory, whatever the mode of its caller.
class SystemAccess {
public:
  SystemAccess(Memory &memory, const Cpu &cpu) : memory_(memory), cpu_(cpu) { memory.setSupervisor(true); }
  ~SystemAccess() { memory_.setSupervisor(cpu_.supervisor()); }

private:
  Memory &memory_;
  const Cpu &cpu_;
};

} // namespace

// Handle 2 is the serial port to GEMDOS, but standard error to most C runtimes.
Tos::Tos(Memory &memory, Cpu &cpu, const Program &program)
    : memory_(memory),
      cpu_(cpu),
      files_{Device::Console, Device::Console, Device::ErrorConsole, Device::Null, Device::Null, Device::Null},
      process_(loadProgram(program, memory, cpu)),
      transferArea_(process_.basepage + 0x80) {
  const SystemAccess access(memory, cpu);
  for (u32 vector = 2; vector < 256; ++vector)
    memory.setLong(vector * 4, romStart + 2 * vector);
  memory.setLong(PhysicalTop, memory.size());
  memory.setLong(MemoryTop, memory.size());
  memory.setLong(SystemBase, osHeader);
  memory.setWord(osHeader + 0x02, 0x0104); // TOS version.
  memory.setLong(osHeader + 0x08, osHeader);
  memory.setLong(osHeader + 0x28, currentProcess);
  memory.setLong(currentProcess, process_.basepage);
}

void Tos::tick() {
  const SystemAccess access(memory_, cpu_);
  ticks_ = cpu_.cycles / cyclesPerTick;
  memory_.setLong(Hz200, u32(ticks_));
}

void Tos::serve() {
  const unsigned vector = (cpu_.pc - romStart) / 2;
  cpu_.leaveService();
  if (vector == supexecReturn)
    return;
  if (vector != Gemdos && vector != Bios && vector != Xbios)
    throw Stop(exceptionName(vector) + " at " + cpu_.location());
  if (serviceRequested())
    throw Stop("jump into the ROM at " + cpu_.location());

  const SystemAccess access(memory_, cpu_);
  arguments_ = cpu_.reg[SP];
  const u16 function = nextWord();
  Result result;
  try {
    result = vector == Gemdos ? gemdos(function) : vector == Bios ? bios(function) : xbios(function);
  } catch (OsError error) {
    result = errorCode(error);
  }
  if (!result)
    throw Stop("unsupported service TRAP #" + std::to_string(vector - Trap0) + " function 0x" + hex(function, 2) +
               " at " + cpu_.location());
  cpu_.reg[D0] = *result;
}

Tos::Result Tos::gemdos(u16 function) {
  // Runtimes probe for MiNT by calling its functions.
  if (function >= 0xFF)
    throw OsError::InvalidFunction;
  for (auto group : {&Tos::consoleFunction, &Tos::fileFunction, &Tos::memoryFunction, &Tos::processFunction})
    if (const Result result = (this->*group)(function))
      return result;
  return {};
}

// The console

Tos::Result Tos::consoleFunction(u16 function) {
  switch (function) {
  case 0x01: { // Cconin
    const u32 key = readKey();
    files_.writeCharacter(u8(key));
    return key;
  }
  case 0x02: files_.writeCharacter(u8(nextWord())); return 0; // Cconout
  case 0x06:                                                  // Crawio
    if (const u8 character = u8(nextWord()); character != 0xFF)
      files_.writeCharacter(character);
    else if (files_.inputWaiting())
      return readKey();
    return 0;
  case 0x07:
  case 0x08: return readKey(); // Crawcin, Cnecin
  case 0x09:                   // Cconws
    for (char c : nextText())
      files_.writeCharacter(u8(c));
    return 0;
  case 0x0A: return readLine(nextLong());            // Cconrs
  case 0x0B: return files_.inputWaiting() ? yes : 0; // Cconis
  case 0x10: return yes;                             // Cconos
  default: return {};
  }
}

u32 Tos::readKey() {
  constexpr u32 endOfFile = 0xFF1A;
  const int key = files_.readCharacter();
  return key < 0 ? endOfFile : u32(key);
}

u32 Tos::readLine(u32 buffer) {
  std::string line;
  for (int c; line.size() < memory_.byte(buffer) && (c = files_.readCharacter()) >= 0 && c != '\n';)
    if (c != '\r')
      line += char(c);
  memory_.setText(buffer + 1, char(line.size()) + line);
  return 0;
}

// Files

// The negative handles of CON:, AUX: and PRN: stand for the standard handles of those devices.
unsigned Tos::nextHandle() {
  const i16 handle = i16(nextWord());
  return handle < 0 && handle >= -3 ? -handle : u16(handle);
}

Tos::Result Tos::fileFunction(u16 function) {
  switch (function) {
  case 0x3C: return files_.create(nextText()); // Fcreate
  case 0x3D: {                                 // Fopen
    const std::string name = nextText();
    return files_.open(name, nextWord() & 3);
  }
  case 0x3E: // Fclose; the standard handles stay open.
    if (const unsigned handle = nextHandle(); handle > 5)
      files_.close(handle);
    return 0;
  case 0x3F:
  case 0x40: { // Fread, Fwrite
    const unsigned handle = nextHandle();
    const u32 count = nextLong();
    const std::span<u8> buffer = memory_.upTo(nextLong(), count);
    return function == 0x3F ? files_.read(handle, buffer) : files_.write(handle, buffer);
  }
  case 0x41: HostFiles::remove(nextText()); return 0; // Fdelete
  case 0x42: {                                        // Fseek
    const i32 offset = i32(nextLong());
    const unsigned handle = nextHandle();
    return seek(offset, handle, nextWord());
  }
  case 0x43: return HostFiles::attributes(nextText()); // Fattrib; changes are ignored.
  case 0x45: return files_.duplicate(nextHandle());    // Fdup
  case 0x46: {                                         // Fforce
    const unsigned standard = nextHandle();
    files_.duplicateOnto(nextHandle(), standard);
    return 0;
  }
  case 0x47: memory_.setByte(nextLong(), 0); return 0; // Dgetpath: always the root.
  case 0x56: {                                         // Frename
    nextWord();
    const std::string from = nextText();
    HostFiles::rename(from, nextText());
    return 0;
  }
  case 0x57: { // Fdatime; changes are ignored.
    const u32 stamp = nextLong();
    files_.device(nextHandle());
    if (nextWord() == 0)
      memory_.setLong(stamp, Calendar::start().packedTime() << 16 | Calendar::start().packedDate());
    return 0;
  }
  default: return {};
  }
}

// Unlike DOS, GEMDOS refuses to seek beyond the end of a file.
u32 Tos::seek(i32 offset, unsigned handle, unsigned origin) {
  const u32 before = files_.seek(handle, 0, 1), after = files_.seek(handle, offset, origin);
  if (after <= files_.size(handle))
    return after;
  files_.seek(handle, i32(before), 0);
  return rangeError;
}

// Memory

Tos::Result Tos::memoryFunction(u16 function) {
  Heap &heap = process_.heap;
  switch (function) {
  case 0x44:
  case 0x48: { // Mxalloc, Malloc
    const u32 size = nextLong();
    return size == 0xFFFFFFFF ? heap.largestFree() : heap.allocate(size);
  }
  case 0x49:
  case 0x4A: { // Mfree, Mshrink
    const bool shrinking = function == 0x4A;
    if (shrinking)
      nextWord();
    const u32 block = nextLong(), size = shrinking ? nextLong() : 0;
    if (heap.sizeOf(block) == 0)
      throw OsError::InvalidBlock;
    if (size > heap.sizeOf(block))
      return cannotGrow;
    heap.shrink(block, size);
    return 0;
  }
  default: return {};
  }
}

// The process and its surroundings

Tos::Result Tos::processFunction(u16 function) {
  switch (function) {
  case 0x00: exitStatus_ = 0; return 0;              // Pterm0
  case 0x4C: exitStatus_ = u8(nextWord()); return 0; // Pterm
  case 0x0E: return 1 << driveC;                     // Dsetdrv
  case 0x19: return driveC;                          // Dgetdrv
  case 0x1A: transferArea_ = nextLong(); return 0;   // Fsetdta
  case 0x2F: return transferArea_;                   // Fgetdta
  case 0x20: return super(nextLong());               // Super
  case 0x2A: return now().packedDate();              // Tgetdate
  case 0x2C: return now().packedTime();              // Tgettime
  case 0x30: return 0x1500;                          // Sversion
  default: return {};
  }
}

u32 Tos::super(u32 stack) {
  if (stack == 1)
    return cpu_.supervisor() ? yes : 0;
  const u32 callerStack = cpu_.reg[SP];
  cpu_.setStatus(cpu_.status() ^ Cpu::supervisorBit);
  if (cpu_.supervisor())
    return std::exchange(cpu_.reg[SP], stack != 0 ? stack : callerStack);
  cpu_.reg[SP] = callerStack;
  cpu_.inactiveStack = stack;
  return 0;
}

// BIOS and XBIOS

Tos::Result Tos::bios(u16 function) {
  constexpr u16 console = 2, rawConsole = 5;
  switch (function) {
  case 1: return nextWord() == console && files_.inputWaiting() ? yes : 0; // Bconstat
  case 2: return nextWord() == console ? readKey() : 0;                    // Bconin
  case 3:                                                                  // Bconout
    if (const u16 device = nextWord(); device == console || device == rawConsole)
      files_.writeCharacter(u8(nextWord()));
    return yes;
  case 5: { // Setexc
    const u16 vector = nextWord();
    return exchangeVector(vector, nextLong());
  }
  case 6: return 20;           // Tickcal
  case 8: return yes;          // Bcostat
  case 10: return 1 << driveC; // Drvmap
  case 11: return 0;           // Kbshift
  default: return {};
  }
}

u32 Tos::exchangeVector(u16 vector, u32 handler) {
  const u32 previous = memory_.longWord(vector * 4u);
  if (handler != 0xFFFFFFFF)
    memory_.setLong(vector * 4u, handler);
  return previous;
}

Tos::Result Tos::xbios(u16 function) {
  switch (function) {
  case 23: return now().packedDate() << 16 | now().packedTime(); // Gettime
  case 38: supexec(nextLong()); return 0;                        // Supexec
  default: return {};
  }
}

// Calls the routine in supervisor mode; its RTS leads to an exception frame for the caller.
void Tos::supexec(u32 routine) {
  const u16 callerStatus = cpu_.status();
  cpu_.setStatus(callerStatus | Cpu::supervisorBit);
  const u32 frame = cpu_.reg[SP] -= 10;
  memory_.setLong(frame, romStart + 2 * supexecReturn);
  memory_.setWord(frame + 4, callerStatus);
  memory_.setLong(frame + 6, std::exchange(cpu_.pc, routine));
}

} // namespace segue::simulator::m68k
