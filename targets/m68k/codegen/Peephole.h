// Improvements to a straight run of finished instructions, which need to know the registers.
#pragma once

#include <vector>

#include "targets/m68k/assembler/Instructions.h"

namespace segue::m68k {

/// `code` holds only instructions, none of which is a branch's destination.
void improve(std::vector<assembler::Item> &code, bool forSize);

} // namespace segue::m68k
