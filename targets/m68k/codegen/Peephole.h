// Improvements to a straight run of finished instructions, which need to know the registers.
#pragma once

#include <vector>

#include "targets/m68k/assembler/Instructions.h"

namespace segue::m68k {

/// `code` holds only instructions, none of which is a branch's destination.
void improve(std::vector<assembler::Item> &code);

/// Whether `operand` reads or names `name`.
constexpr bool mentions(const Operand &operand, Reg name) {
  return Reg(operand.reg) == name || Reg(operand.index) == name;
}

} // namespace segue::m68k
