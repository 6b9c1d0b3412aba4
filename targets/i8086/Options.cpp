#include "targets/i8086/Options.h"

#include <algorithm>

#include <llvm/ADT/StringExtras.h>

#include "linker/Linker.h"

namespace segue::i8086 {
namespace {

constexpr unsigned leastDosStack = 256;

template <class Choice>
void choose(Choice &choice, std::span<const std::string_view> names, std::string_view option, Diagnostics &diags) {
  const auto found = std::ranges::find(names, option.substr(option.find('=') + 1));
  if (found == names.end())
    diags.error("'{}' is not known; the choices are {}", option, llvm::join(names, ", "));
  else
    choice = Choice(found - names.begin());
}

void apply(Options &options, llvm::StringRef option, Diagnostics &diags) {
  const auto [name, value] = option.split('=');
  const auto *byInitial = std::ranges::find_if(
      modelNames, [&](std::string_view model) { return option == segue::format("-m{}", model[0]); });
  if (byInitial != modelNames.end()) {
    options.model = MemoryModel(byInitial - modelNames.begin());
  } else if (name == "-mcmodel") {
    choose(options.model, modelNames, option, diags);
  } else if (name == "-march") {
    choose(options.cpu, cpuNames, option, diags);
  } else if (name == "-mfpu") {
    choose(options.fpu, fpuNames, option, diags);
  } else if (name == "-mfar-data") {
    options.farDataThreshold = linker::parseSize(value).value_or(0);
    if (!options.farDataThreshold)
      diags.error("'{}' needs a number of bytes, as in '-mfar-data=256'", option);
  } else if (option != "-mshort") { // `int` has 16 bits already.
    diags.error("the 8086 has no option '{}'; '--help' lists those that it has", option);
  }
}

} // namespace

std::optional<Options> parseOptions(const targets::TargetOptions &given, Diagnostics &diags) {
  const unsigned errors = diags.errorCount();
  Options options{
      .dos = given.name == "i8086-dos", .stackCheck = given.stackCheck, .stackSize = given.stackSize.value_or(0)};
  for (const std::string &option : given.machine)
    apply(options, option, diags);
  if (options.dos && options.stackSize && options.stackSize < leastDosStack)
    diags.error("a stack of {} bytes leaves DOS and the BIOS no room; give '-mstack-size' at least {}",
                options.stackSize, leastDosStack);
  if (options.fpu != Fpu::Soft && !options.dos)
    diags.error("'-mfpu=' needs DOS's library; leave it out to do floating point in software");
  if (options.farDataThreshold && !options.farData())
    diags.error(
        "'-mfar-data' needs far data pointers, which the {} model lacks; use the compact or the large model, or "
        "declare the objects 'far'",
        options.modelName());
  return diags.errorCount() == errors ? std::optional(options) : std::nullopt;
}

ir::Platform Options::platform() const {
  using enum ir::AddressSpace;
  ir::Platform platform{
      .layout = {.wordBits = 16, .segmentShift = 4},
      .intBits = 16,
      .defaultPacking = 1, // As Turbo C has it: programs read structs straight from files and DOS's tables.
      .largestAggregateInRegisters = 4,
      .dataPointers = farData() ? Far : Near,
      .staticData = farStatics() ? Far : Near,
      .functions = farCode() ? FarCode : NearCode,
      .farDataThreshold = farDataThreshold,
      .hasConventionKeywords = true,
      .symbolPrefix = "_",
      .hosted = dos,
      .macros = {{"__i8086__", "1"}, {"__" + llvm::StringRef(modelName()).upper() + "__", "1"}},
  };
  const std::pair<const char *, bool> flags[]{{"__MSDOS__", dos},
                                              {"__FAR_CODE__", farCode()},
                                              {"__FAR_DATA__", farData()},
                                              {"__i80186__", has186()},
                                              {"__i80286__", cpu == Cpu::I80286}};
  for (const auto &[name, holds] : flags)
    if (holds)
      platform.macros.emplace_back(name, "1");
  return platform;
}

} // namespace segue::i8086
