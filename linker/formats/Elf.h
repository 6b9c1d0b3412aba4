// Relocatable ELF files, and what Segue adds to them.
#pragma once

#include <expected>
#include <span>

#include "linker/Target.h"

namespace segue::linker {

/// A section that is not loaded, whose text is `objectVersion` in decimal, a space, and Object::abi.
inline constexpr std::string_view elfTagSection = ".segue";
/// Marks a section as Piece::droppable. It lies in SHF_MASKOS, and counts only in a file that has the tag section.
inline constexpr uint32_t elfDroppableFlag = 0x00400000;

bool isElfObject(std::span<const uint8_t> file);

/// Without a target, fix-ups are left out, which is enough to list the symbols.
std::expected<Object, std::string> readElf(std::span<const uint8_t> file, const Target *target);

} // namespace segue::linker
