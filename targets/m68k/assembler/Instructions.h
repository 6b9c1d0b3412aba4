// The 68000's registers and instructions, and helpers that make them for an assembler::Unit.
//
// Operands come in Motorola's order, the source first. A general mnemonic such as ADD stands for whichever of ADDQ,
// ADDI, ADD and ADDA suits its operands. A branch with no size is as short as it can be, and reaches anywhere.
#pragma once

#include <string_view>

#include "targets/assembler/Unit.h"

namespace segue::m68k {

// clang-format off
enum class Reg : uint8_t {
  None,
  D0, D1, D2, D3, D4, D5, D6, D7,
  A0, A1, A2, A3, A4, A5, A6, SP,
  PC, SR, CCR, USP,
};
// clang-format on

constexpr bool isDataRegister(Reg reg) { return reg >= Reg::D0 && reg <= Reg::D7; }
constexpr bool isAddressRegister(Reg reg) { return reg >= Reg::A0 && reg <= Reg::SP; }
/// From 0 for D0 to 15 for A7: its bit in a list.
constexpr unsigned numberOf(Reg reg) { return unsigned(reg) - unsigned(Reg::D0); }
constexpr Reg registerNumbered(unsigned number) { return Reg(unsigned(Reg::D0) + number); }

enum class Mnemonic : uint8_t {
#define MNEMONIC(name) name,
#include "targets/m68k/assembler/Mnemonics.def"
};

/// In the order of their encodings. Flipping the lowest bit gives the opposite.
enum class Test : uint8_t { T, F, Hi, Ls, Cc, Cs, Ne, Eq, Vc, Vs, Pl, Mi, Ge, Lt, Gt, Le };

/// `family` is Bra, Dbt or St.
constexpr Mnemonic conditional(Mnemonic family, Test test) { return Mnemonic(uint8_t(family) + uint8_t(test)); }

/// What Operand::mode says beyond the operand's registers and value.
enum Detail : uint8_t {
  Plain,
  PostIncrement,
  PreDecrement,
  WordSized, ///< Of the index register, or of an absolute address.
  LongSized,
  RegisterList, ///< An immediate with a bit for each register.
};

using assembler::Instruction;
using assembler::Operand;
using assembler::SymbolId;
using assembler::Value;

constexpr Operand reg(Reg name) { return {.kind = Operand::Kind::Register, .reg = uint8_t(name)}; }
constexpr Operand imm(Value value) { return {.kind = Operand::Kind::Immediate, .value = value}; }
constexpr Operand imm(int64_t value) { return imm(Value::number(value)); }
constexpr Operand registerList(uint16_t bits) {
  return {.kind = Operand::Kind::Immediate, .mode = RegisterList, .value = Value::number(bits)};
}
/// With no base it is an absolute address. With PC as its base, a label is reached from the instruction.
constexpr Operand mem(Value displacement, Reg base = Reg::None, Reg index = Reg::None, Detail detail = Plain) {
  return {.kind = Operand::Kind::Memory,
          .reg = uint8_t(base),
          .index = uint8_t(index),
          .mode = detail,
          .value = displacement};
}
constexpr Operand mem(Reg base, int64_t displacement = 0) { return mem(Value::number(displacement), base); }
constexpr Operand postIncrement(Reg base) { return mem({}, base, Reg::None, PostIncrement); }
constexpr Operand preDecrement(Reg base) { return mem({}, base, Reg::None, PreDecrement); }
/// Where a branch goes.
constexpr Operand label(SymbolId symbol) { return mem(Value::address(symbol)); }

/// A size of zero means the only one that the instruction has, or else a word.
constexpr Instruction instruction(Mnemonic mnemonic, unsigned size = 0, Operand a = {}, Operand b = {}) {
  return {.mnemonic = uint16_t(mnemonic), .size = uint8_t(size), .slots = {a, b}};
}

std::string_view spelling(Reg reg);
std::string_view spelling(Mnemonic mnemonic);

} // namespace segue::m68k
