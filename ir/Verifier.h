// Checks the rules that all IR obeys: its structure, the types in Opcodes.def, and that definitions dominate uses.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ir/Module.h"

namespace segue::ir {

struct Flaw {
  SourceLocation where;
  std::string message;
};

/// The first flaw, if there is any.
std::optional<Flaw> verify(Function &function);
std::optional<Flaw> verify(Module &module);

/// With assertions on, shows a flawed function and stops, blaming `stage`. Otherwise does nothing.
void assertValid(Function &function, std::string_view stage);

} // namespace segue::ir
