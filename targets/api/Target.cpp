#include "targets/api/Target.h"

#include <llvm/ADT/StringRef.h>

namespace segue::targets {

std::optional<uint32_t> parseSize(std::string_view text) {
  llvm::StringRef digits = text;
  const uint32_t unit = digits.consume_back_insensitive("k") ? 1024 : 1;
  const unsigned base = digits.consume_front_insensitive("0x") ? 16 : 10;
  uint32_t count = 0;
  if (digits.getAsInteger(base, count) || count > UINT32_MAX / unit)
    return std::nullopt;
  return count * unit;
}

} // namespace segue::targets
