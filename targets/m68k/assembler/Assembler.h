// The 68000's assembler: Motorola syntax in and out, and machine code.
#pragma once

#include <memory>

#include "targets/assembler/Assembler.h"
#include "targets/m68k/Options.h"

namespace segue::m68k {

std::unique_ptr<assembler::Assembler> makeAssembler(const Options &options);

} // namespace segue::m68k
