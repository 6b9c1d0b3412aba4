// Motorola's syntax, read and written. docs/assembler.md describes it.
#pragma once

#include "targets/assembler/Assembler.h"

namespace segue::m68k::motorola {

std::optional<assembler::Unit> parse(const std::string &path, const assembler::ParseOptions &options,
                                     Diagnostics &diagnostics);
void print(const assembler::Unit &unit, llvm::raw_ostream &out, const Diagnostics *lines);

/// How many characters at the start of `text` make a name.
size_t nameLength(llvm::StringRef text);
/// Whether a name is known only up to the next label that is not.
inline bool isLocalName(llvm::StringRef name) { return name.starts_with('.') || name.ends_with('$'); }

/// A section's types, in the order of Piece::Contents.
inline constexpr std::array<std::string_view, 4> sectionTypes{"text", "data", "rodata", "bss"};

} // namespace segue::m68k::motorola
