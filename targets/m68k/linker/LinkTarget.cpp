#include "targets/m68k/linker/LinkTarget.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Support/MathExtras.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Binary.h"

namespace segue::m68k {
namespace {

using namespace linker;

constexpr char tosScript[] = {
#embed "scripts/tos.yaml" suffix(, 0)
};
constexpr char freestandingScript[] = {
#embed "scripts/none.yaml" suffix(, 0)
};

constexpr RelocationKind relocations[] = {
    {llvm::ELF::R_68K_32, Field::Offset32, false},   {llvm::ELF::R_68K_16, Field::Offset16, false},
    {llvm::ELF::R_68K_8, Field::Offset8, false},     {llvm::ELF::R_68K_PC32, Field::Offset32, true},
    {llvm::ELF::R_68K_PC16, Field::Offset16, true},  {llvm::ELF::R_68K_PC8, Field::Offset8, true},
    {llvm::ELF::R_68K_PLT32, Field::Offset32, true}, {llvm::ELF::R_68K_PLT16, Field::Offset16, true},
    {llvm::ELF::R_68K_PLT8, Field::Offset8, true},
};

constexpr uint16_t prgMagic = 0x601A;
constexpr uint32_t basepageSize = 0x100;
constexpr uint32_t largestMemory = 14 << 20;

/// The first offset as a long, then the distance to each next as a byte, where 1 moves on by 254; then 0.
void appendFixups(Bytes &file, const Image &image) {
  constexpr uint32_t longestStep = 254;
  if (image.relocations.empty())
    return appendNumber(file, 0, 4);
  uint32_t previous = image.relocations.front();
  appendNumber(file, previous - image.origin, 4, true);
  for (uint32_t address : std::span(image.relocations).subspan(1)) {
    for (; address - previous > longestStep; previous += longestStep)
      file.push_back(1);
    file.push_back(address - std::exchange(previous, address));
  }
  file.push_back(0);
}

std::expected<Bytes, std::string> writePrg(const Image &image) {
  if (image.entry->linear != image.origin)
    return std::unexpected("a GEMDOS program starts at its first byte; put the entry first in its section, and give "
                           "the first segment 'entry: true' in the script");
  if (image.memorySize > largestMemory)
    return std::unexpected(format("it needs {} bytes, and an ST has room for {}; make its largest objects smaller",
                                  image.memorySize, largestMemory));
  for (uint32_t address : image.relocations)
    if (address == image.origin || (address - image.origin) % 2)
      return std::unexpected(format("GEMDOS cannot adjust the address at offset {:#x}; align it to an even offset",
                                    address - image.origin));

  uint32_t loaded = llvm::alignTo(image.bytes.size(), 2), text = llvm::alignTo(image.codeSize, 2);
  uint32_t bss = llvm::alignTo(image.memorySize, 2) - loaded;
  constexpr uint32_t symbols = 0, reserved = 0, flags = 0, isAbsolute = 0;
  Bytes file;
  appendNumber(file, prgMagic, 2, true);
  for (uint32_t field : {text, loaded - text, bss, symbols, reserved, flags})
    appendNumber(file, field, 4, true);
  appendNumber(file, isAbsolute, 2);
  file.append_range(image.bytes);
  file.resize(llvm::alignTo(file.size(), 2));
  appendFixups(file, image);
  return file;
}

constexpr Format formats[] = {{"prg", Format::Loading::AdjustAddresses, writePrg, basepageSize}};

} // namespace

linker::Target linkTarget(bool shortInt, bool hosted) {
  return {
      .bigEndian = true,
      .abi = shortInt ? "-mshort" : "-mno-short",
      .elfMachine = llvm::ELF::EM_68K,
      .relocations = relocations,
      .formats = formats,
      .script = hosted ? tosScript : freestandingScript,
      .runtimeFolder = format("m68k-{}/int{}", hosted ? "tos" : "none", shortInt ? 16 : 32),
      .startFile = hosted ? "crt0.o" : "",
      .defaultLibraries = {"libc.a"},
  };
}

} // namespace segue::m68k
