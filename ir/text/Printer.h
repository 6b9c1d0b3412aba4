// The IR as text: see docs/ir.md. What is printed parses back to the same module, without its source locations.
#pragma once

#include <string>

#include "ir/Module.h"

namespace segue::ir {

void print(Module &module, llvm::raw_ostream &out);
void print(Function &function, llvm::raw_ostream &out);
/// One instruction as it stands in its function's text, for messages.
std::string toText(const Instruction &instruction);

} // namespace segue::ir
