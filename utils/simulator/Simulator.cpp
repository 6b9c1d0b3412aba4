// segrun's command line. Its options end at the program's name, since all that follows is the program's.
#include "utils/simulator/Simulator.h"

#include <cstdio>

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Binary.h"
#include "utils/simulator/Profile.h"
#include "utils/simulator/Program.h"

namespace segue::simulator {
namespace {

constexpr int stoppedStatus = 125;
constexpr u64 usualTimerPeriod = 4 * 65536, shortestTimerPeriod = 500;

constexpr std::string_view usage = R"(Usage: segrun [OPTION...] PROGRAM [ARGUMENT...]

Runs a DOS (.EXE, .COM) or TOS (.PRG, .TOS, .TTP) console program.

Options:
  --stats                 Print the cycles and instructions that it took
  --max-cycles=N          Stop it after N cycles
  --cpu=CPU               8086 (the default for DOS), 80186, 80286 or 68000
  --no-fpu                Leave out the 8087
  --timer[=N]             Deliver timer interrupts even if it hooks none, every N cycles
  --profile               Print the cycles of each function
  --profile=FUNCTION      Print the cycles of each instruction in a function
  --profile-addresses     Print the cycles of every instruction
  --map=FILE              The link map for a profile; by default PROGRAM with the extension .map
  --help                  Show this text
)";

std::unique_ptr<llvm::MemoryBuffer> read(const std::string &path, std::string_view cure = "") {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer)
    throw Stop(segue::format("cannot read '{}': {}{}", path, buffer.getError().message(), cure));
  return std::move(*buffer);
}

u64 cycleCount(llvm::StringRef option, llvm::StringRef text, u64 least) {
  u64 count = 0;
  if (text.getAsInteger(10, count) || count < least)
    throw Stop(segue::format("{} needs a decimal number of cycles, from {} up", option, least));
  return count;
}

class Simulator {
public:
  int run(std::span<const std::string> arguments) {
    for (; !arguments.empty() && arguments.front().starts_with('-'); arguments = arguments.subspan(1)) {
      if (arguments.front() == "--help") {
        llvm::outs() << usage;
        return 0;
      }
      takeOption(arguments.front());
    }
    if (arguments.empty())
      throw Stop("no program is named; 'segrun --help' shows how");
    const std::string &path = arguments.front();
    auto file = read(path);
    Program program{linker::asBytes(file->getBuffer()), llvm::sys::path::filename(path).upper(),
                    llvm::join(arguments.subspan(1), " ")};
    if (byFunction_ || byInstruction_)
      startProfile(path);
    Outcome outcome = isForTos(program) ? runTosProgram(program, settings_) : runDosProgram(program, settings_);
    if (std::fflush(stdout) != 0)
      throw Stop("cannot write to standard output");
    printProfile();
    if (stats_)
      llvm::errs() << outcome.statistics << '\n';
    return outcome.status;
  }

  void printProfile() const {
    if (settings_.profile && byFunction_)
      profile_.printFunctions(llvm::errs());
    if (settings_.profile && byInstruction_)
      profile_.printInstructions(llvm::errs(), *byInstruction_);
  }

private:
  void takeOption(llvm::StringRef option) {
    auto [name, value] = option.split('=');
    if (option == "--stats")
      stats_ = true;
    else if (name == "--max-cycles")
      settings_.maxCycles = cycleCount(name, value, 0);
    else if (name == "--cpu")
      takeCpu(value);
    else if (option == "--no-fpu")
      settings_.has8087 = false;
    else if (name == "--timer")
      settings_.timerPeriod = option == name ? usualTimerPeriod : cycleCount(name, value, shortestTimerPeriod);
    else if (option == "--profile")
      byFunction_ = true;
    else if (name == "--profile" || option == "--profile-addresses")
      byInstruction_ = value;
    else if (name == "--map")
      map_ = value;
    else
      throw Stop(segue::format("unknown option '{}'; 'segrun --help' lists the options", option));
  }

  void takeCpu(llvm::StringRef name) {
    wants68000_ = name == "68000";
    settings_.has186 = llvm::is_contained({"80186", "186", "80286", "286"}, name);
    if (!*wants68000_ && !settings_.has186 && name != "8086" && name != "8088")
      throw Stop(segue::format("unknown processor '{}'; choose 8086, 80186, 80286 or 68000", name));
  }

  /// A .COM file has no signature, so it is known by its name.
  bool isForTos(const Program &program) const {
    std::string_view text = linker::asText(program.file);
    bool isCom = program.name.ends_with(".COM"), isTos = !isCom && text.starts_with("\x60\x1A");
    if (!isCom && !isTos && !text.starts_with("MZ") && !wants68000_)
      throw Stop("the file is not an EXE or a GEMDOS program; to run it as a COM file, name it .com or use --cpu=8086");
    if (wants68000_.value_or(isTos) != isTos)
      throw Stop(segue::format("--cpu does not suit the file, which is {}a GEMDOS program", isTos ? "" : "not "));
    if (isTos && settings_.timerPeriod)
      throw Stop("--timer is for DOS programs");
    return isTos;
  }

  void startProfile(const std::string &programPath) {
    llvm::SmallString<128> usual(programPath);
    llvm::sys::path::replace_extension(usual, ".map");
    llvm::StringRef function = byInstruction_ ? llvm::StringRef(*byInstruction_) : "";
    if (byFunction_ || !function.empty() || !map_.empty() || llvm::sys::fs::exists(usual))
      profile_.readMap(
          read(map_.empty() ? std::string(usual) : map_, "; write it by linking with -Wl,-Map=FILE")->getBuffer());
    if (!function.empty() && !profile_.hasSymbol(function))
      throw Stop(segue::format("the map has no function '{}'; it may have been inlined, and --profile lists the rest",
                               function));
    settings_.profile = &profile_;
  }

  Settings settings_;
  bool stats_ = false;
  std::optional<bool> wants68000_;
  bool byFunction_ = false;
  std::optional<std::string> byInstruction_; ///< Of this function, or of all if it is empty.
  std::string map_;
  Profile profile_;
};

} // namespace

int runSimulator(std::span<const std::string> arguments) {
  Simulator simulator;
  try {
    return simulator.run(arguments);
  } catch (const Stop &stop) {
    std::fflush(stdout);
    simulator.printProfile();
    Diagnostics("segrun").error("{}", std::string_view(stop.what()));
    return stoppedStatus;
  }
}

} // namespace segue::simulator
