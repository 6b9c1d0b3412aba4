#include "utils/simulator/i8086/Loader.h"

#include <algorithm>
#include <span>

namespace segue::simulator::i8086 {

namespace {

using namespace std::string_literals;
using Bytes = std::span<const u8>;

constexpr u16 pspParagraphs = 0x10;
constexpr u16 ownedByDos = 8;

// Offsets in the MZ header.
enum ExeField : u32 {
  LastPageBytes = 0x02,
  Pages = 0x04,
  RelocationCount = 0x06,
  HeaderParagraphs = 0x08,
  MinAlloc = 0x0A,
  MaxAlloc = 0x0C,
  InitialSs = 0x0E,
  InitialSp = 0x10,
  InitialIp = 0x14,
  InitialCs = 0x16,
  Relocations = 0x18,
};

u16 wordAt(Bytes file, u32 offset) {
  if (offset + 2 > file.size())
    throw Stop("truncated EXE file");
  return u16(file[offset] | file[offset + 1] << 8);
}

u32 paragraphsFor(u32 bytes) { return (bytes + 15) / 16; }

void copyImage(Memory &memory, u16 segment, Bytes image) {
  for (u32 i = 0; i < image.size(); ++i)
    memory.setByte(u16(segment + i / 16), i % 16, image[i]);
}

u16 allocateProgram(Arena &arena, u32 needed, u32 wanted) {
  const u32 available = arena.largestFree();
  if (needed > available)
    throw Stop("program too big to fit in memory");
  const u16 psp = arena.allocate(u16(std::clamp(wanted, needed, available)), ownedByDos);
  arena.setOwner(psp, psp);
  return psp;
}

u16 loadCom(Bytes file, Memory &memory, Arena &arena, Cpu &cpu) {
  if (file.empty() || file.size() > 0xFEFE)
    throw Stop("not an EXE file, and the wrong size for a COM file");
  const u16 psp = allocateProgram(arena, 0x1000, 0xFFFF);
  copyImage(memory, psp + pspParagraphs, file);
  cpu.seg[CS] = cpu.seg[SS] = psp;
  cpu.ip = 0x100;
  cpu.reg[SP] = 0xFFFE; // On a zero word, so that RET reaches the PSP's INT 20h.
  return psp;
}

u16 loadExe(Bytes file, Memory &memory, Arena &arena, Cpu &cpu) {
  const auto field = [file](u32 offset) { return wordAt(file, offset); };
  const u32 imageStart = field(HeaderParagraphs) * 16u, pagedEnd = field(Pages) * 512u;
  const u32 imageEnd = pagedEnd - (512u - field(LastPageBytes)) % 512;
  if (pagedEnd == 0 || imageStart > imageEnd)
    throw Stop("malformed EXE header");
  if (imageEnd > file.size())
    throw Stop("truncated EXE file");

  // DOS reserves whole pages for the image, and loads it high if no extra memory is wanted.
  const u32 imageParagraphs = paragraphsFor(pagedEnd - imageStart);
  const u32 fixed = pspParagraphs + imageParagraphs;
  const bool high = field(MinAlloc) == 0 && field(MaxAlloc) == 0;
  const u16 psp = allocateProgram(arena, fixed + field(MinAlloc), high ? 0xFFFF : fixed + field(MaxAlloc));
  const u16 base = u16(high ? psp + arena.sizeOf(psp) - imageParagraphs : psp + pspParagraphs);
  copyImage(memory, base, file.subspan(imageStart, imageEnd - imageStart));

  for (u32 i = 0; i < field(RelocationCount); ++i) {
    const u32 entry = field(Relocations) + 4 * i;
    const u16 offset = field(entry), segment = base + field(entry + 2);
    memory.setWord(segment, offset, memory.word(segment, offset) + base);
  }
  cpu.seg[CS] = base + field(InitialCs);
  cpu.ip = field(InitialIp);
  cpu.seg[SS] = base + field(InitialSs);
  cpu.reg[SP] = field(InitialSp);
  return psp;
}

// Its size is fixed, so that the load address does not depend on the program's name.
u16 buildEnvironment(const std::string &programName, Memory &memory, Arena &arena) {
  const u16 segment = arena.allocate(0x1E, ownedByDos);
  memory.setText(segment, 0, "COMSPEC=C:\\COMMAND.COM\0PATH=C:\\\0\0\1\0C:\\"s + programName);
  return segment;
}

void buildPsp(u16 psp, u16 environment, const std::string &tail, Memory &memory, const Arena &arena) {
  if (tail.size() > 126)
    throw Stop("arguments longer than DOS allows");
  memory.setText(psp, 0x00, "\xCD\x20");                              // INT 20h.
  memory.setWord(psp, 0x02, psp + arena.sizeOf(psp));                 // End of memory.
  memory.setWord(psp, 0x16, psp);                                     // Parent.
  memory.setText(psp, 0x18, "\1\1\1\0\2"s + std::string(15, '\xFF')); // Handle table,
  memory.setWord(psp, 0x32, 20);                                      // its size
  memory.setWord(psp, 0x34, 0x18);                                    // and its address.
  memory.setWord(psp, 0x36, psp);
  memory.setWord(psp, 0x2C, environment);
  memory.setText(psp, 0x50, "\xCD\x21\xCB"); // INT 21h, RETF.
  for (u16 fcb : {0x5C, 0x6C})
    memory.setText(psp, fcb + 1, std::string(11, ' '));
  memory.setText(psp, 0x80, char(tail.size()) + tail + '\r');
}

} // namespace

u16 loadProgram(const Program &program, Memory &memory, Arena &arena, Cpu &cpu) {
  const Bytes file = program.file;
  const bool isExe = file.size() >= 2 && file[0] == 'M' && file[1] == 'Z';
  const u16 environment = buildEnvironment(program.name, memory, arena);
  const u16 psp = isExe ? loadExe(file, memory, arena, cpu) : loadCom(file, memory, arena, cpu);
  arena.setOwner(environment, psp);
  buildPsp(psp, environment, program.arguments.empty() ? "" : " " + program.arguments, memory, arena);
  cpu.seg[DS] = cpu.seg[ES] = psp;
  cpu.flags.interrupt = true;
  return psp;
}

} // namespace segue::simulator::i8086
