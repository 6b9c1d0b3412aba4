#include "linker/Files.h"

#include "linker/formats/Binary.h"

namespace segue::linker {

std::optional<std::span<const uint8_t>> readFile(const std::string &path, Diagnostics &diags) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (buffer)
    return asBytes(diags.keep(std::move(*buffer)));
  diags.error("cannot read '{}': {}", path, buffer.getError().message());
  return std::nullopt;
}

} // namespace segue::linker
