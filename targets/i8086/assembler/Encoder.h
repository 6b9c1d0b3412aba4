// Machine code for the 8086, 80186 and 80286.
#pragma once

#include <memory>

#include "targets/assembler/Layout.h"
#include "targets/i8086/Options.h"

namespace segue::i8086 {

/// Refuses instructions that came after `cpu`.
std::unique_ptr<assembler::Encoder> makeEncoder(Cpu cpu);

} // namespace segue::i8086
