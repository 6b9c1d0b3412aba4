// The 8086's assembler: MASM syntax in and out, and machine code.
#pragma once

#include <memory>

#include "targets/assembler/Assembler.h"
#include "targets/i8086/Options.h"
#include "targets/i8086/assembler/Instructions.h"

namespace segue::i8086 {

/// A source may ask for another CPU or memory model than that of `options`.
std::unique_ptr<assembler::Assembler> makeAssembler(const Options &options);

} // namespace segue::i8086
