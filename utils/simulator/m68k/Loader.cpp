#include "utils/simulator/m68k/Loader.h"

#include <algorithm>

namespace segue::simulator::m68k {

namespace {

using namespace std::string_literals;

constexpr u32 basepageSize = 0x100, environmentSize = 0x100;
constexpr u32 prgBasepage = 0x10000;

// A big-endian file whose every access is checked.
class File {
public:
  explicit File(std::span<const u8> bytes) : bytes_(bytes) {}

  std::span<const u8> bytes(u64 offset, u64 length) const {
    if (offset + length > bytes_.size())
      throw Stop("truncated program file");
    return bytes_.subspan(offset, length);
  }

  u32 number(u64 offset, Size size) const {
    u32 value = 0;
    for (u8 byte : bytes(offset, size))
      value = value << 8 | byte;
    return value;
  }

  u64 size() const { return bytes_.size(); }

private:
  std::span<const u8> bytes_;
};

struct Layout {
  u32 basepage, environment;
  u32 text, textSize, dataSize, bssSize;
};

// The table holds the first offset, then a byte for each distance: 1 skips 254 bytes and 0 ends it.
void relocate(const File &file, u64 table, u32 text, u32 imageSize, Memory &memory) {
  if (table == file.size())
    return;
  u64 offset = file.number(table, Long);
  table += Long;
  for (u32 distance = offset != 0; distance != 0; offset += distance) {
    if (offset % 2 != 0 || offset + Long > imageSize)
      throw Stop("malformed relocation table");
    memory.setLong(u32(text + offset), memory.longWord(u32(text + offset)) + text);
    while ((distance = file.number(table++, Byte)) == 1)
      offset += 254;
  }
}

Layout loadPrg(const File &file, Memory &memory) {
  enum Field : u32 { TextSize = 2, DataSize = 6, BssSize = 10, SymbolsSize = 14, Absolute = 26, HeaderSize = 28 };
  constexpr u32 text = prgBasepage + basepageSize;
  const Layout layout{.basepage = prgBasepage,
                      .environment = prgBasepage - environmentSize,
                      .text = text,
                      .textSize = file.number(TextSize, Long),
                      .dataSize = file.number(DataSize, Long),
                      .bssSize = file.number(BssSize, Long)};
  if (u64(text) + layout.textSize + layout.dataSize + layout.bssSize + 8 > ramSize)
    throw Stop("program too big to fit in memory");
  const u32 imageSize = layout.textSize + layout.dataSize;
  std::ranges::copy(file.bytes(HeaderSize, imageSize), memory.upTo(text, imageSize).begin());
  if (file.number(Absolute, Word) == 0)
    relocate(file, u64(HeaderSize) + imageSize + file.number(SymbolsSize, Long), text, imageSize, memory);
  return layout;
}

void buildBasepage(const Layout &layout, const std::string &tail, Memory &memory) {
  if (tail.size() > 124)
    throw Stop("arguments longer than GEMDOS allows");
  const u32 data = layout.text + layout.textSize, bss = data + layout.dataSize;
  const u32 transferArea = layout.basepage + 0x80, parent = 0, reserved = 0;
  u32 address = layout.basepage;
  for (u32 field : {layout.basepage, ramSize, layout.text, layout.textSize, data, layout.dataSize, bss, layout.bssSize,
                    transferArea, parent, reserved, layout.environment}) {
    memory.setLong(address, field);
    address += Long;
  }
  memory.setText(transferArea, char(tail.size()) + tail);
  memory.setText(layout.environment, "PATH=C:\\\0\0"s);
}

} // namespace

Process loadProgram(const Program &program, Memory &memory, Cpu &cpu) {
  const File file(program.file);
  if (file.number(0, Word) != 0x601A)
    throw Stop("not a GEMDOS program");
  const Layout layout = loadPrg(file, memory);
  buildBasepage(layout, program.arguments, memory);

  cpu.reg[SP] = layout.environment; // The supervisor stack.
  cpu.setStatus(0x0300);
  cpu.reg[SP] = ramSize - 8;
  memory.setLong(cpu.reg[SP] + 4, layout.basepage);
  cpu.pc = layout.text;

  Process process{layout.basepage, Heap(layout.basepage, ramSize)};
  process.heap.allocate(ramSize - layout.basepage);
  return process;
}

} // namespace segue::simulator::m68k
