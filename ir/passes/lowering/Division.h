// The eight opcodes that divide, by their three properties.
#pragma once

#include "ir/Instruction.h"

namespace segue::ir {

struct Division {
  bool isSigned = false;
  bool givesRemainder = false;
  bool isWide = false;

  static constexpr std::array opcodes{Opcode::UDiv,     Opcode::SDiv,     Opcode::URem,     Opcode::SRem,
                                      Opcode::UDivWide, Opcode::SDivWide, Opcode::URemWide, Opcode::SRemWide};

  static bool includes(Opcode opcode) { return llvm::is_contained(opcodes, opcode); }
  static Division of(const Instruction &instruction) {
    const auto index = llvm::find(opcodes, instruction.opcode()) - opcodes.begin();
    return {(index & 1) != 0, (index & 2) != 0, (index & 4) != 0};
  }
  Opcode opcode() const { return opcodes[int(isSigned) + (2 * int(givesRemainder)) + (4 * int(isWide))]; }
  /// The opcode that gives the other result.
  Opcode partner() const { return Division{isSigned, !givesRemainder, isWide}.opcode(); }
};

/// Whether `other` gives the other result of `division`.
inline bool arePartners(const Instruction &division, const Instruction *other) {
  return other && other->is(Division::of(division).partner()) && llvm::equal(division.operands(), other->operands());
}

} // namespace segue::ir
