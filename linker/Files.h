// Reading a whole file, with a message if that fails.
#pragma once

#include <optional>
#include <span>

#include "ir/Diagnostics.h"

namespace segue::linker {

/// The bytes live as long as `diags`.
std::optional<std::span<const uint8_t>> readFile(const std::string &path, Diagnostics &diags);

} // namespace segue::linker
