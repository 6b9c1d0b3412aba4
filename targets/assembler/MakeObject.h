// The last step of assembly: a Unit, once laid out, becomes an object for the linker.
#pragma once

#include "linker/Object.h"
#include "targets/assembler/Layout.h"

namespace segue::assembler {

std::optional<linker::Object> makeObject(const Unit &unit, Encoder &encoder, Diagnostics &diagnostics);

} // namespace segue::assembler
