// The 8086's mnemonics and registers by number and by name.
#include "targets/i8086/assembler/Table.h"

#include "targets/assembler/Mistake.h"

namespace segue::i8086 {
namespace {

using enum Mnemonic;

constexpr std::array rows{
#define MNEMONIC(name, cpu, pattern, stem, opcode) Row{#name, Cpu::cpu, Pattern::pattern, stem, opcode},
#include "targets/i8086/assembler/Mnemonics.def"
};

/// Each row's name in lower case.
constexpr auto spellings = [] {
  std::array<std::array<char, 8>, rows.size()> result{};
  for (size_t row = 0; row < rows.size(); ++row) {
    std::ranges::copy(rows[row].name, result[row].begin());
    result[row][0] += 'a' - 'A';
  }
  return result;
}();

using Spelling = std::pair<std::string_view, Mnemonic>;

constexpr auto synonyms = std::to_array<Spelling>({
    {"jz", Je},      {"jnz", Jne},     {"jc", Jb},       {"jnc", Jae},       {"jna", Jbe},    {"jnae", Jb},
    {"jnb", Jae},    {"jnbe", Ja},     {"jng", Jle},     {"jnge", Jl},       {"jnl", Jge},    {"jnle", Jg},
    {"jpe", Jp},     {"jpo", Jnp},     {"loopz", Loope}, {"loopnz", Loopne}, {"sal", Shl},    {"retn", Ret},
    {"repz", Repe},  {"repnz", Repne}, {"xlat", Xlatb},  {"fwait", Wait},    {"movs", Movsb}, {"cmps", Cmpsb},
    {"lods", Lodsb}, {"stos", Stosb},  {"scas", Scasb},  {"ins", Insb},      {"outs", Outsb},
});

constexpr auto sortedSpellings = [] {
  std::array<Spelling, rows.size() + synonyms.size()> result{};
  for (size_t row = 0; row < rows.size(); ++row)
    result[row] = {spellings[row].data(), Mnemonic(row)};
  std::ranges::copy(synonyms, result.begin() + rows.size());
  std::ranges::sort(result);
  return result;
}();

constexpr auto registerNames =
    std::to_array<std::string_view>({"",   "ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "al", "cl",
                                     "dl", "bl", "ah", "ch", "dh", "bh", "es", "cs", "ss", "ds"});

} // namespace

const Row &rowOf(Mnemonic mnemonic) { return rows[std::to_underlying(mnemonic)]; }
std::string_view spelling(Mnemonic mnemonic) { return spellings[std::to_underlying(mnemonic)].data(); }
std::string_view spelling(Reg reg) { return registerNames[std::to_underlying(reg)]; }

std::optional<Mnemonic> findMnemonic(std::string_view name) {
  const auto *found = std::ranges::lower_bound(sortedSpellings, name, {}, &Spelling::first);
  return found != sortedSpellings.end() && found->first == name ? std::optional(found->second) : std::nullopt;
}

Reg findRegister(std::string_view name) {
  const auto *found = std::ranges::find(registerNames, name);
  return found == registerNames.end() ? Reg::None : Reg(found - registerNames.begin());
}

Reg defaultSegment(const Operand &address) {
  return Reg(address.reg) == Reg::BP || Reg(address.index) == Reg::BP ? Reg::SS : Reg::DS;
}

void requireCpu(const Instruction &instruction, Cpu cpu) {
  const Row &row = rowOf(instruction);
  const auto mnemonic = Mnemonic(instruction.mnemonic);
  const Operand &second = instruction.slots[1];
  const bool isLaterForm = (mnemonic == Push && instruction.slots[0].isImmediate()) ||
                           (mnemonic == Imul && second != Operand()) ||
                           (row.pattern == Pattern::Shift && second.isImmediate() && second != imm(1));
  const Cpu first = isLaterForm ? Cpu::I80186 : row.cpu;
  if (first <= cpu)
    return;
  const std::string_view needed = cpuNames[std::to_underlying(first)];
  throw assembler::Mistake(
      segue::format("the {} has no '{}'{}", cpuNames[std::to_underlying(cpu)], spelling(mnemonic),
                    isLaterForm ? " with this constant" : ""),
      segue::format("use other instructions, or ask for the {0} with -march={0} or '.{1}'", needed, needed.substr(2)));
}

} // namespace segue::i8086
