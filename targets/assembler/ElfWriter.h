// Writes 32-bit relocatable ELF files through LLVM's MC layer, for any CPU.
#pragma once

#include "linker/Target.h"

namespace segue::assembler {

/// `target` gives the machine, the byte order and the types of relocations.
std::expected<linker::Bytes, std::string> writeElf(const linker::Object &object, const linker::Target &target);

} // namespace segue::assembler
