// MASM's syntax, read and written. docs/assembler.md describes it.
#pragma once

#include "targets/assembler/Assembler.h"
#include "targets/i8086/Options.h"

namespace segue::i8086::masm {

std::optional<assembler::Unit> parse(const std::string &path, const Options &target,
                                     const assembler::ParseOptions &options, Diagnostics &diagnostics);
void print(const assembler::Unit &unit, Cpu cpu, llvm::raw_ostream &out, const Diagnostics *lines);

/// How many characters at the start of `text` make a name.
size_t nameLength(llvm::StringRef text);
/// Whether `name` is a register, mnemonic, directive or operator.
bool isReserved(llvm::StringRef name);

} // namespace segue::i8086::masm
