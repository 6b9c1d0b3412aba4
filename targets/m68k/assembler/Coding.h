// Machine code for the 68000, in both directions.
#pragma once

#include <memory>

#include "targets/assembler/Layout.h"
#include "targets/m68k/assembler/Table.h"

namespace segue::m68k {

std::unique_ptr<assembler::Encoder> makeEncoder();

/// One piece of code, with data words for whatever is no instruction.
assembler::Unit disassemble(std::span<const uint8_t> code);

/// The bits of the first word that say `size`.
constexpr uint16_t sizeBits(Sizing sizing, unsigned size) {
  switch (sizing) {
  case Sizing::Usual: return size / 2 << 6;
  case Sizing::Move: return size == 1 ? 0x1000 : size == 2 ? 0x3000 : 0x2000;
  case Sizing::Bit8: return size == 4 ? 0x100 : 0;
  case Sizing::Bit6: return size == 4 ? 0x40 : 0;
  default: return 0;
  }
}

} // namespace segue::m68k
