// Intel's Object Module Format, as in the TIS OMF specification 1.1.
#pragma once

#include <expected>
#include <span>

#include "linker/Object.h"

namespace segue::linker {

bool isOmfObject(std::span<const uint8_t> file);

/// Reads the module at the start of `file`, or says what is wrong with it.
std::expected<Object, std::string> readOmf(std::span<const uint8_t> file);

/// Fails if the object is beyond the format, as with a name of more than 255 bytes. Only a piece past 64 KB, or a
/// reference that far into one, needs 32-bit records.
std::expected<Bytes, std::string> writeOmf(const Object &object);

} // namespace segue::linker
