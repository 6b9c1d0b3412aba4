// Runs IR as the target would, so that a wrong result can be pinned on one pass.
#pragma once

#include <expected>
#include <string>

#include "ir/Module.h"

namespace segue::ir {

struct InterpreterOptions {
  /// Goes before `main` and the names of library functions.
  std::string symbolPrefix;
  /// Whether the stack has a segment of its own.
  bool separateStack = false;
  uint64_t instructionLimit = UINT64_MAX;
};

/// Calls `main`, and gives the exit status, or why the program had to be stopped. The host stands in for the arithmetic
/// helpers and for a few functions of the C library.
std::expected<int, std::string> interpret(Module &module, llvm::raw_ostream &out,
                                          const InterpreterOptions &options = {});

} // namespace segue::ir
