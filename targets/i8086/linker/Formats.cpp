#include "targets/i8086/linker/Formats.h"

#include <llvm/Support/MathExtras.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Binary.h"

namespace segue::i8086 {
namespace {

using namespace linker;
using Result = std::expected<Bytes, std::string>;

constexpr uint32_t pspSize = 0x100;
constexpr uint32_t pageSize = 512;
constexpr uint32_t mzHeaderSize = 0x1C;
constexpr uint32_t conventionalMemory = 640 * 1024;

Result writeMz(const Image &image) {
  if (image.origin % paragraphSize)
    return std::unexpected("an .EXE file starts at a paragraph; make the script's origin a multiple of 16");
  if (!image.stackTop)
    return std::unexpected("an .EXE file needs a stack; name a segment in the script's 'stack'");
  if (image.relocations.size() > 0xFFFF)
    return std::unexpected(
        format("it has {} segment addresses, and an .EXE file can list 65535; use fewer far pointers",
               image.relocations.size()));
  if (image.memorySize > conventionalMemory)
    return std::unexpected(format("it needs {} bytes, and DOS has at most {}; make its largest objects smaller",
                                  image.memorySize, conventionalMemory));

  uint32_t headerSize = llvm::alignTo(mzHeaderSize + image.relocations.size() * 4, paragraphSize);
  uint32_t fileSize = headerSize + image.bytes.size();
  // A frame below the origin wraps around, as CS does for a program that runs with the PSP as its segment.
  auto segmentOf = [&](Address address) { return (address.frame - image.origin) / paragraphSize; };
  Bytes file{'M', 'Z'};
  for (uint64_t field : std::initializer_list<uint64_t>{
           fileSize % pageSize,
           llvm::divideCeil(fileSize, pageSize),
           image.relocations.size(),
           headerSize / paragraphSize,
           llvm::divideCeil(image.memorySize - image.bytes.size(), paragraphSize), // The least memory beyond the image.
           0xFFFF,                                                                 // The most.
           segmentOf(*image.stackTop),
           image.stackTop->offset(),
           0, // The checksum, which DOS ignores.
           image.entry->offset(),
           segmentOf(*image.entry),
           mzHeaderSize, // Where the relocations are.
           0,            // The overlay number.
       })
    appendNumber(file, field, 2);
  for (uint32_t address : image.relocations) {
    appendNumber(file, (address - image.origin) % paragraphSize, 2);
    appendNumber(file, (address - image.origin) / paragraphSize, 2);
  }
  file.resize(headerSize);
  file.append_range(image.bytes);
  return file;
}

Result writeCom(const Image &image) {
  if (image.entry->linear != pspSize || image.entry->frame != 0)
    return std::unexpected(format("a .COM file starts at its first byte, but the entry is at {:#x}; put it first, or "
                                  "give its segment 'entry: true' in the script",
                                  image.entry->linear));
  // DOS pushes a word at the top of the segment.
  if (pspSize + image.memorySize > frameSize || pspSize + image.bytes.size() > frameSize - 2)
    return std::unexpected(format("it needs {} bytes, and a .COM file has one 64 KB segment; link an .EXE file in a "
                                  "larger model",
                                  pspSize + image.memorySize));
  return image.bytes;
}

constexpr Format formats[] = {
    {"mz", Format::Loading::AdjustSegments, writeMz, pspSize},
    {"com", Format::Loading::AnySegment, writeCom, pspSize, "use the segment registers instead, or link an .EXE file",
     pspSize, "a .COM file needs the tiny model; use -mcmodel=tiny, or a script with 'origin: 0x100'"},
};

} // namespace

std::span<const Format> dosFormats() { return formats; }

} // namespace segue::i8086
