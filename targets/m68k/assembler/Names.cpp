// The 68000's mnemonics and registers by number and by name.
#include "targets/m68k/assembler/Table.h"

namespace segue::m68k {
namespace {

using enum Mnemonic;
using Name = std::array<char, 8>;

constexpr auto names = [] {
  auto result = std::to_array<Name>({
#define MNEMONIC(name) {#name},
#include "targets/m68k/assembler/Mnemonics.def"
  });
  for (Name &name : result)
    name[0] += 'a' - 'A';
  return result;
}();

using Spelling = std::pair<std::string_view, Mnemonic>;

constexpr auto synonyms = std::to_array<Spelling>(
    {{"bhs", Bcc}, {"blo", Bcs}, {"dbhs", Dbcc}, {"dblo", Dbcs}, {"shs", Scc}, {"slo", Scs}, {"dbf", Dbra}});

constexpr auto sortedSpellings = [] {
  std::array<Spelling, names.size() + synonyms.size()> result{};
  for (size_t index = 0; index < names.size(); ++index)
    result[index] = {names[index].data(), Mnemonic(index)};
  std::ranges::copy(synonyms, result.begin() + names.size());
  std::ranges::sort(result);
  return result;
}();

constexpr auto registerNames =
    std::to_array<std::string_view>({"",   "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7",  "a0", "a1",
                                     "a2", "a3", "a4", "a5", "a6", "sp", "pc", "sr", "ccr", "usp"});

} // namespace

std::string_view spelling(Mnemonic mnemonic) { return names[std::to_underlying(mnemonic)].data(); }
std::string_view spelling(Reg reg) { return registerNames[std::to_underlying(reg)]; }

std::optional<Mnemonic> findMnemonic(std::string_view name) {
  const auto *found = std::ranges::lower_bound(sortedSpellings, name, {}, &Spelling::first);
  return found != sortedSpellings.end() && found->first == name ? std::optional(found->second) : std::nullopt;
}

Reg findRegister(std::string_view name) {
  const auto *found = std::ranges::find(registerNames, name == "a7" ? "sp" : name);
  return found == registerNames.end() ? Reg::None : Reg(found - registerNames.begin());
}

} // namespace segue::m68k
