// The linker's front door, for segld and for segcc, which hands over the objects that it compiled without writing them.
#pragma once

#include <variant>

#include "ir/Diagnostics.h"
#include "linker/Target.h"

namespace segue::linker {

/// An object or library on disk.
struct InputFile {
  std::string path;
};
/// A library to look for, as `-l` names it.
struct InputLibrary {
  std::string name;
};
using Input = std::variant<InputFile, InputLibrary, Object>;

struct Job {
  std::vector<Input> inputs;
  std::vector<std::string> libraryFolders; ///< -L
  /// The tools' resource folder, which holds Target::runtimeFolder.
  std::string resourceFolder;
  std::string output;
  std::string script;                   ///< -T. Empty for the built-in one.
  std::string map;                      ///< Where to write a map, "-" for standard output, or empty for none.
  std::string entry;                    ///< In place of the script's.
  std::vector<std::string> keptSymbols; ///< -u
  std::optional<uint32_t> stackSize;
  bool useStartFile = true;
  bool useDefaultLibraries = true;
  bool dropUnused = true;
};

/// Adds segld's options and inputs to a job: all but those that choose the target. segcc passes `-Wl,` options here,
/// and may pass -L, -l, -T, -mstack-size=, -nostdlib, -nostartfiles and -nodefaultlibs as they are.
bool parseArguments(std::span<const std::string> arguments, Job &job, Diagnostics &diags);

/// A number in an option or a script: decimal or 0x, with an optional K or M.
std::optional<uint32_t> parseSize(llvm::StringRef text);

/// What segld's --help says about the options that parseArguments takes.
std::string argumentHelp();

/// The Object::abi of the first object file that has one, which is also the option that chooses its target variant.
std::string abiOfInputs(const Job &job);

/// Links and writes the program. After a failure there is no output file, not even an older one.
bool link(Job job, const Target &target, Diagnostics &diags);

} // namespace segue::linker
