// What the linker needs to know about the 68000: its ELF relocations, GEMDOS programs, and the built-in scripts.
#pragma once

#include "linker/Target.h"

namespace segue::m68k {

/// `shortInt` is -mshort. `hosted` is true for m68k-tos and false for m68k-none.
linker::Target linkTarget(bool shortInt, bool hosted);

} // namespace segue::m68k
