// The functions that the interpreter supplies when a module only declares them.
#pragma once

#include "ir/interpreter/Memory.h"

namespace segue::ir::interpreter {

/// Arguments and result have whatever types the call gives them, so this serves every model and size of `int`.
struct HostCall {
  Memory &memory;
  llvm::raw_ostream &out;
  llvm::ArrayRef<TypedBits> arguments;
  Type result;
};

/// `name` is without its leading underscores. Nothing if there is no such function.
std::optional<llvm::APInt> callHost(llvm::StringRef name, const HostCall &call);

} // namespace segue::ir::interpreter
