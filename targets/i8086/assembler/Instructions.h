// The 8086's registers and instructions, and helpers that make them for an assembler::Unit.
//
// Operands come in Intel's order, the destination first. The size may be left out where a register shows it.
#pragma once

#include <string_view>

#include "targets/assembler/Unit.h"

namespace segue::i8086 {

/// Each kind is in the order of its encodings.
// clang-format off
enum class Reg : uint8_t {
  None,
  AX, CX, DX, BX, SP, BP, SI, DI,
  AL, CL, DL, BL, AH, CH, DH, BH,
  ES, CS, SS, DS,
};
// clang-format on

constexpr bool isWordRegister(Reg reg) { return reg >= Reg::AX && reg <= Reg::DI; }
constexpr bool isByteRegister(Reg reg) { return reg >= Reg::AL && reg <= Reg::BH; }
constexpr bool isSegmentRegister(Reg reg) { return reg >= Reg::ES; }
constexpr unsigned sizeOf(Reg reg) { return isByteRegister(reg) ? 1 : 2; }
/// The halves of AX, CX, DX or BX.
constexpr Reg lowByte(Reg reg) { return Reg(uint8_t(reg) + 8); }
constexpr Reg highByte(Reg reg) { return Reg(uint8_t(reg) + 12); }

enum class Mnemonic : uint8_t {
#define MNEMONIC(name, cpu, pattern, stem, opcode) name,
#include "targets/i8086/assembler/Mnemonics.def"
};

/// The conditional jump that is taken exactly when `jump` is not.
constexpr Mnemonic inverse(Mnemonic jump) {
  return Mnemonic(uint8_t(Mnemonic::Jo) + ((uint8_t(jump) - uint8_t(Mnemonic::Jo)) ^ 1));
}

/// The size of a JMP or CALL. A jump to a label that is not Short or Far is as short as it can be. A far call to a
/// label that this unit defines in the same segment becomes PUSH CS and a near call.
namespace distance {
inline constexpr uint8_t Short = 1, Near = 2, Far = 4;
} // namespace distance

using assembler::Instruction;
using assembler::Operand;
using assembler::SymbolId;
using assembler::Value;

constexpr Operand reg(Reg name) { return {.kind = Operand::Kind::Register, .reg = uint8_t(name)}; }
constexpr Operand imm(Value value) { return {.kind = Operand::Kind::Immediate, .value = value}; }
constexpr Operand imm(int64_t value) { return imm(Value::number(value)); }
/// Where a jump or call goes.
constexpr Operand label(SymbolId symbol) { return imm(Value::address(symbol)); }
/// `segment:[base + index + displacement]`, with at most one of BX and BP and one of SI and DI, in either order. An
/// override that names the default segment costs nothing.
constexpr Operand mem(Value displacement, Reg base = Reg::None, Reg index = Reg::None, Reg segment = Reg::None) {
  return {.kind = Operand::Kind::Memory,
          .reg = uint8_t(base),
          .index = uint8_t(index),
          .segment = uint8_t(segment),
          .value = displacement};
}
constexpr Operand mem(Reg base, int64_t displacement = 0) { return mem(Value::number(displacement), base); }

constexpr Instruction instruction(Mnemonic mnemonic, unsigned size, Operand a = {}, Operand b = {}, Operand c = {}) {
  return {.mnemonic = uint16_t(mnemonic), .size = uint8_t(size), .slots = {a, b, c}};
}
constexpr Instruction instruction(Mnemonic mnemonic, Operand a = {}, Operand b = {}, Operand c = {}) {
  return instruction(mnemonic, 0, a, b, c);
}

std::string_view spelling(Reg reg);
std::string_view spelling(Mnemonic mnemonic);

} // namespace segue::i8086
