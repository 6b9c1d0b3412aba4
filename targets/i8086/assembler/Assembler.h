// The 8086's assembler: MASM syntax in and out, and machine code.
#pragma once

#include <memory>
#include <string>

#include "targets/assembler/Assembler.h"
#include "targets/i8086/assembler/Instructions.h"

namespace segue::i8086 {

/// Instructions later than `cpu` are refused, unless a source asks for them. `model` ("small"...) is the memory model
/// of a source that names none, or empty.
std::unique_ptr<assembler::Assembler> makeAssembler(Cpu cpu, std::string model);

} // namespace segue::i8086
