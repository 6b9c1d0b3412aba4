#include "utils/simulator/i8086/Dos.h"

#include "utils/simulator/i8086/Loader.h"

namespace segue::simulator::i8086 {

namespace {

using namespace std::string_literals;
using Device = HostFiles::Device;

// Zeroed memory that stands for the InDOS flag and for an empty table of DBCS lead bytes.
constexpr u16 dosData = 0x70;

constexpr u8 driveC = 2;
constexpr u8 endOfFile = 0x1A;

} // namespace

Dos::Dos(Memory &memory, Cpu &cpu, const Program &program)
    : memory_(memory),
      cpu_(cpu),
      arena_(memory),
      files_{Device::Console, Device::Console, Device::ErrorConsole, Device::Null, Device::Null},
      psp_(loadProgram(program, memory, arena_, cpu)),
      transferSegment_(psp_) {
  for (u16 vector = 0; vector < 256; ++vector) {
    memory.setWord(0, vector * 4, vector);
    memory.setWord(0, vector * 4 + 2, serviceSegment);
    memory.setByte(serviceSegment, vector, 0xCF); // IRET, for programs that look.
  }
  memory.setWord(biosData, Equipment,
                 cpu.coprocessor ? 0x0023 : 0x0021); // One diskette drive, colour text, an 8087 or none.
  memory.setWord(biosData, MemorySize, 640);
  memory.setByte(biosData, VideoMode, 3);
  memory.setWord(biosData, Columns, 80);
  memory.setByte(serviceSegment, 0xFFFE, 0xFF); // Model byte of the IBM PC.
}

void Dos::serve() {
  const u16 vector = cpu_.ip;
  cpu_.leaveService();
  if (vector > 0xFF || serviceRequested())
    throw Stop("jump into the BIOS ROM at " + cpu_.location());
  try {
    serveInterrupt(vector);
  } catch (OsError error) {
    cpu_.reg[AX] = lastError_ = u16(error);
    cpu_.flags.carry = true;
  }
}

void Dos::unsupported(u16 vector) const {
  throw Stop("unsupported service INT " + hex(vector, 2) + "h AX=" + hex(cpu_.reg[AX], 4) + " at " + cpu_.location());
}

void Dos::serveInterrupt(u16 vector) {
  const u8 function = cpu_.byteRegister(AH);
  switch (vector) {
  case 0x00: throw Stop("divide error at " + cpu_.location());
  case 0x01:
  case 0x03:
  case 0x04:
  case 0x28: break; // Debugging, overflow and idle: ignored.
  case 0x1C: break; // The timer, for programs that chain to the old handler.
  case 0x2F: break; // Multiplex: nothing is installed.
  case 0x10:
    if (function == 0x0E)
      files_.writeCharacter(cpu_.byteRegister(AL));
    else if (function == 0x0F)
      returnBytes(AX, 80, 3), cpu_.setByteRegister(BH, 0);
    else
      unsupported(vector);
    break;
  case 0x11: cpu_.reg[AX] = memory_.word(biosData, Equipment); break;
  case 0x12: cpu_.reg[AX] = memory_.word(biosData, MemorySize); break;
  case 0x1A:
    if (function != 0)
      unsupported(vector);
    cpu_.reg[CX] = memory_.word(biosData, Ticks + 2);
    cpu_.reg[DX] = memory_.word(biosData, Ticks);
    cpu_.setByteRegister(AL, 0);
    break;
  case 0x20: exitStatus_ = 0; break;
  case 0x21: serveDos(); break;
  case 0x29: files_.writeCharacter(cpu_.byteRegister(AL)); break;
  default: unsupported(vector);
  }
}

void Dos::serveDos() {
  const u8 function = cpu_.byteRegister(AH);
  if (fileFunction(function) || memoryFunction(function))
    cpu_.flags.carry = false;
  else if (!consoleFunction(function) && !systemFunction(function))
    unsupported(0x21);
}

// The console

bool Dos::consoleFunction(u8 function) {
  const auto readKey = [this] {
    const int key = files_.readCharacter();
    cpu_.setByteRegister(AL, key < 0 ? endOfFile : u8(key));
  };
  const auto print = [this](u8 character) {
    files_.writeCharacter(character);
    cpu_.setByteRegister(AL, character);
  };
  switch (function) {
  case 0x01:
    readKey();
    print(cpu_.byteRegister(AL));
    break;
  case 0x02: print(cpu_.byteRegister(DL)); break;
  case 0x06:
    if (cpu_.byteRegister(DL) != 0xFF) {
      print(cpu_.byteRegister(DL));
    } else {
      cpu_.flags.zero = !files_.inputWaiting();
      if (cpu_.flags.zero)
        cpu_.setByteRegister(AL, 0);
      else
        readKey();
    }
    break;
  case 0x07:
  case 0x08: readKey(); break;
  case 0x09:
    for (char c : memory_.text(cpu_.seg[DS], cpu_.reg[DX], '$'))
      files_.writeCharacter(u8(c));
    cpu_.setByteRegister(AL, '$');
    break;
  case 0x0A: readLine(); break;
  case 0x0B: cpu_.setByteRegister(AL, files_.inputWaiting() ? 0xFF : 0); break;
  default: return false;
  }
  return true;
}

void Dos::readLine() {
  const u8 capacity = memory_.byte(cpu_.seg[DS], cpu_.reg[DX]);
  if (capacity == 0)
    return;
  std::string line;
  for (int c; (c = files_.readCharacter()) >= 0 && c != '\n';)
    if (c != '\r' && line.size() + 1 < capacity)
      line += char(c);
  memory_.setText(cpu_.seg[DS], cpu_.reg[DX] + 1, char(line.size()) + line + '\r');
}

// The process and its surroundings

bool Dos::systemFunction(u8 function) {
  auto &reg = cpu_.reg;
  const u8 al = cpu_.byteRegister(AL);
  switch (function) {
  case 0x00: exitStatus_ = 0; break;
  case 0x4C: exitStatus_ = al; break;
  case 0x0D: break;                                       // Flush disk buffers.
  case 0x0E: cpu_.setByteRegister(AL, driveC + 1); break; // Select drive.
  case 0x19: cpu_.setByteRegister(AL, driveC); break;     // Current drive.
  case 0x1A:
    transferSegment_ = cpu_.seg[DS];
    transferOffset_ = reg[DX];
    break;
  case 0x2F: returnPointer(ES, BX, transferSegment_, transferOffset_); break;
  case 0x25: // Set vector.
    memory_.setWord(0, al * 4, reg[DX]);
    memory_.setWord(0, al * 4 + 2, cpu_.seg[DS]);
    break;
  case 0x35: returnPointer(ES, BX, memory_.word(0, al * 4 + 2), memory_.word(0, al * 4)); break;
  case 0x2A: // Date.
    reg[CX] = u16(now().year);
    returnBytes(DX, now().month, now().day);
    cpu_.setByteRegister(AL, u8(now().weekday));
    break;
  case 0x2C: // Time.
    returnBytes(CX, now().hour, now().minute);
    returnBytes(DX, now().second, now().hundredth);
    break;
  case 0x2B:
  case 0x2D: cpu_.setByteRegister(AL, 0xFF); break; // The clock cannot be set.
  case 0x30:
    reg[AX] = 5;
    reg[BX] = 0xFF00;
    reg[CX] = 0;
    break;   // Version 5.0.
  case 0x33: // Break checking, boot drive, true version.
    if (al == 0)
      cpu_.setByteRegister(DL, 0);
    if (al == 5)
      cpu_.setByteRegister(DL, driveC + 1);
    if (al == 6)
      reg[BX] = 5, reg[DX] = 0;
    break;
  case 0x34: returnPointer(ES, BX, dosData, 0); break; // InDOS flag.
  case 0x37:
    cpu_.setByteRegister(AL, 0);
    cpu_.setByteRegister(DL, '/');
    break; // Switch character.
  case 0x38: countryInformation(); break;
  case 0x51:
  case 0x62: reg[BX] = psp_; break;
  case 0x59:
    reg[AX] = lastError_;
    reg[BX] = 0x0D04;
    cpu_.setByteRegister(CH, 1);
    break;   // Extended error.
  case 0x63: // DBCS lead bytes.
    if (al != 0)
      return false;
    returnPointer(DS, SI, dosData, 0);
    cpu_.flags.carry = false;
    break;
  case 0x66: // Code page.
    if (al != 1)
      return false;
    reg[BX] = reg[DX] = 437;
    cpu_.flags.carry = false;
    break;
  case 0x71: cpu_.setByteRegister(AL, 0); break; // No long file names.
  default: return false;
  }
  return true;
}

void Dos::countryInformation() {
  constexpr u16 unitedStates = 1;
  if (cpu_.reg[DX] == 0xFFFF)
    throw OsError::InvalidFunction;
  std::string table = "\0\0$\0\0\0\0,\0.\0-\0:\0\0\2\0\0\0\0\0,\0"s;
  table.resize(34);
  memory_.setText(cpu_.seg[DS], cpu_.reg[DX], table);
  cpu_.reg[AX] = cpu_.reg[BX] = unitedStates;
  cpu_.flags.carry = false;
}

void Dos::returnPointer(SegmentRegister segment, WordRegister offset, u16 segmentValue, u16 offsetValue) {
  cpu_.seg[segment] = segmentValue;
  cpu_.reg[offset] = offsetValue;
}

// Files

bool Dos::fileFunction(u8 function) {
  auto &reg = cpu_.reg;
  const u8 al = cpu_.byteRegister(AL);
  switch (function) {
  case 0x5B:
    if (HostFiles::exists(nameAt(DX)))
      throw OsError::FileExists;
    [[fallthrough]];
  case 0x3C: reg[AX] = u16(files_.create(nameAt(DX))); break;
  case 0x3D: reg[AX] = u16(files_.open(nameAt(DX), al & 7)); break;
  case 0x6C: extendedOpen(); break;
  case 0x3E: files_.close(reg[BX]); break;
  case 0x3F: readFile(); break;
  case 0x40: writeFile(); break;
  case 0x41: HostFiles::remove(nameAt(DX)); break;
  case 0x42: {
    const u32 position = files_.seek(reg[BX], i32(u32(reg[CX]) << 16 | reg[DX]), al);
    reg[AX] = u16(position);
    reg[DX] = u16(position >> 16);
    break;
  }
  case 0x43: // Attributes can be read; changes are ignored.
    if (const u16 attributes = HostFiles::attributes(nameAt(DX)); al == 0)
      reg[CX] = attributes;
    break;
  case 0x44: ioControl(); break;
  case 0x45: reg[AX] = u16(files_.duplicate(reg[BX])); break;
  case 0x46: files_.duplicateOnto(reg[BX], reg[CX]); break;
  case 0x47: memory_.setByte(cpu_.seg[DS], reg[SI], 0); break; // The current directory is the root.
  case 0x56: HostFiles::rename(nameAt(DX), memory_.text(cpu_.seg[ES], reg[DI])); break;
  case 0x57: // Time stamps can be read; changes are ignored.
    files_.device(reg[BX]);
    if (al == 0)
      reg[CX] = Calendar::start().packedTime(), reg[DX] = Calendar::start().packedDate();
    break;
  case 0x67:
  case 0x68: break; // Set handle count, commit file.
  default: return false;
  }
  return true;
}

void Dos::readFile() {
  std::vector<u8> buffer(cpu_.reg[CX]);
  const u16 count = u16(files_.read(cpu_.reg[BX], buffer));
  for (u16 i = 0; i < count; ++i)
    memory_.setByte(cpu_.seg[DS], cpu_.reg[DX] + i, buffer[i]);
  cpu_.reg[AX] = count;
}

void Dos::writeFile() {
  std::vector<u8> buffer(cpu_.reg[CX]);
  for (size_t i = 0; i < buffer.size(); ++i)
    buffer[i] = memory_.byte(cpu_.seg[DS], cpu_.reg[DX] + i);
  if (buffer.empty())
    files_.truncate(cpu_.reg[BX]);
  cpu_.reg[AX] = u16(files_.write(cpu_.reg[BX], buffer));
}

void Dos::ioControl() {
  constexpr u16 consoleInformation = 0x80D3, nullInformation = 0x8084;
  const u8 operation = cpu_.byteRegister(AL);
  if (operation > 1 && operation != 6 && operation != 7)
    unsupported(0x21);
  const Device device = files_.device(cpu_.reg[BX]);
  if (operation == 0) {
    cpu_.reg[AX] = cpu_.reg[DX] = device == Device::None   ? driveC
                                  : device == Device::Null ? nullInformation
                                                           : consoleInformation;
  } else if (operation != 1) {
    const bool exhausted =
        operation == 6 && device == Device::None && files_.seek(cpu_.reg[BX], 0, 1) >= files_.size(cpu_.reg[BX]);
    cpu_.setByteRegister(AL, exhausted ? 0 : 0xFF);
  }
}

void Dos::extendedOpen() {
  enum Outcome : u16 { Opened = 1, Created = 2, Replaced = 3 };
  const std::string name = nameAt(SI);
  const unsigned ifPresent = cpu_.reg[DX] & 0x0F, ifAbsent = cpu_.reg[DX] & 0xF0;
  const bool present = HostFiles::exists(name);
  if (present && ifPresent == 0)
    throw OsError::FileExists;
  const Outcome outcome = present ? (ifPresent == 2 ? Replaced : Opened) : (ifAbsent != 0 ? Created : Opened);
  cpu_.reg[AX] = u16(outcome == Opened ? files_.open(name, cpu_.reg[BX] & 7) : files_.create(name));
  cpu_.reg[CX] = outcome;
}

// Memory

bool Dos::memoryFunction(u8 function) {
  auto &reg = cpu_.reg;
  try {
    switch (function) {
    case 0x48: reg[AX] = arena_.allocate(reg[BX], psp_); break;
    case 0x49: arena_.release(cpu_.seg[ES]); break;
    case 0x4A: arena_.resize(cpu_.seg[ES], reg[BX]); break;
    case 0x58: reg[AX] = 0; break; // Always first fit, and no upper memory.
    default: return false;
    }
  } catch (OsError error) {
    if (error == OsError::OutOfMemory)
      reg[BX] = function == 0x48 ? arena_.largestFree() : arena_.sizeOf(cpu_.seg[ES]);
    throw;
  }
  return true;
}

} // namespace segue::simulator::i8086
