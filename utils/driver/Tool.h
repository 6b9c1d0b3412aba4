// What the command-line tools share: start-up and exit, response files, tables of options, and the choice of a target.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <llvm/ADT/STLFunctionalExtras.h>

#include "ir/Diagnostics.h"
#include "targets/api/Target.h"

namespace segue::driver {

struct Option {
  /// As `--help` shows it. "-c" takes no value. "-std=NAME" and "-W<name>" take the rest of their argument, and
  /// "-o FILE" takes that or else the next argument. The longest name that fits wins.
  std::string_view syntax;
  std::string_view help; ///< Empty to leave it out of `--help`.
  std::function<void(llvm::StringRef value)> apply;
};

class Tool {
public:
  /// The whole of a `main`. Runs `body` on a stack deep enough for any input, and exits with 1 if an error was
  /// reported and otherwise with what `body` returns.
  [[noreturn]] static void run(std::string name, int argc, char **argv, llvm::function_ref<int(Tool &)> body);

  Diagnostics &diags() { return diags_; }
  /// Where the plugins and the targets' headers and libraries are.
  const std::string &resourceFolder() const { return resourceFolder_; }

  const std::vector<std::string> &responseFiles() const { return responseFiles_; }

  /// Applies `options` to the arguments, and passes `other` those that match none. Obeys `--help`, which starts with
  /// `usage`, and `--version`, by exiting. False if an error was reported.
  bool parse(std::string_view usage, std::span<const Option> options, llvm::function_ref<void(llvm::StringRef)> other);
  /// For `other`: reports an argument that looks like an option, and returns true.
  bool rejectsOption(llvm::StringRef argument);

  /// Makes `parse` take `--target=`, `--print-targets` and the `-m` options too.
  void takeTargetOptions();
  targets::TargetOptions &targetOptions() { return targetOptions_; }
  /// Null if an error was reported.
  std::unique_ptr<targets::Target> loadTarget();

  void printVersion(llvm::raw_ostream &out) const;
  /// Ends the process at once, which spares the time that destructors take.
  [[noreturn]] void exit(int status = 0);

private:
  Tool(std::string name, int argc, char **argv);
  void printHelp(std::string_view usage, std::span<const Option> options);

  std::string name_;
  Diagnostics diags_;
  std::string resourceFolder_;
  std::vector<std::string> arguments_;
  std::vector<std::string> responseFiles_;
  std::vector<Option> targetRows_;
  targets::TargetOptions targetOptions_;
};

} // namespace segue::driver
