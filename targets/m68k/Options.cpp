#include "targets/m68k/Options.h"

namespace segue::m68k {

std::optional<Options> parseOptions(const targets::TargetOptions &given, Diagnostics &diags) {
  Options options{.tos = given.name == "m68k-tos", .stackCheck = given.stackCheck};
  static constexpr auto alwaysTrue =
      std::to_array<std::string_view>({"-m68000", "-march=68000", "-mcpu=68000", "-mfpu=soft", "-msoft-float"});
  const unsigned errors = diags.errorCount();
  for (const std::string &option : given.machine) {
    if (option == "-mshort" || option == "-mno-short")
      options.shortInt = option == "-mshort";
    else if (!std::ranges::contains(alwaysTrue, option))
      diags.error("the 68000 has no option '{}'; '--help' lists those that it has", option);
  }
  return diags.errorCount() == errors ? std::optional(options) : std::nullopt;
}

ir::Platform Options::platform() const {
  ir::Platform platform{
      .layout = {.bigEndian = true, .wordBits = 32, .requiredAlignment = 2, .stackSlotBytes = shortInt ? 2U : 4U},
      .intBits = shortInt ? 16U : 32U,
      .largestAggregateInRegisters = 8,
      .symbolPrefix = "_",
      .hosted = tos,
      .macros = {{"__m68k__", "1"}, {"__mc68000__", "1"}},
  };
  const std::pair<const char *, bool> flags[]{{"__TOS__", tos}, {"__atarist__", tos}, {"__MSHORT__", shortInt}};
  for (const auto &[name, holds] : flags)
    if (holds)
      platform.macros.emplace_back(name, "1");
  return platform;
}

} // namespace segue::m68k
