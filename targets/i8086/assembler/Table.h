// What Mnemonics.def says of each instruction, for the encoder, the parser and the printer.
#pragma once

#include "targets/i8086/Options.h"
#include "targets/i8086/assembler/Instructions.h"

namespace segue::i8086 {

/// The operands that an instruction takes.
enum class Pattern : uint8_t {
  Plain,
  Prefix,
  String,
  Arithmetic,
  Test,
  Move,
  Exchange,
  LoadAddress,
  Stack,
  Unary,
  Shift,
  Branch,
  Transfer,
  Return,
  Interrupt,
  Port,
  Adjust,
  Enter,
  Table,
  System,
  LoadRights,
  AdjustRights,
};

struct Row {
  std::string_view name;
  Cpu cpu;
  Pattern pattern;
  std::string_view stem;
  uint8_t opcode;
};

/// Operand::mode of a jump's destination that must not be shortened.
inline constexpr uint8_t keepsNearForm = 1;

const Row &rowOf(Mnemonic mnemonic);
inline const Row &rowOf(const Instruction &instruction) { return rowOf(Mnemonic(instruction.mnemonic)); }

// These take lower case, and know the synonyms.
std::optional<Mnemonic> findMnemonic(std::string_view name);
Reg findRegister(std::string_view name);

/// The segment register that a memory operand uses without an override.
Reg defaultSegment(const Operand &address);
/// Throws a Mistake if `cpu` is too early for `instruction`.
void requireCpu(const Instruction &instruction, Cpu cpu);

} // namespace segue::i8086
