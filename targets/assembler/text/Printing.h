// What the printers of all assembly languages share.
#pragma once

#include "targets/assembler/Unit.h"

namespace segue::assembler {

/// Whether each symbol, by its id, is defined by a label, and whether anything refers to it.
struct SymbolUse {
  bool isDefined = false, isUsed = false;
};
std::vector<SymbolUse> findUses(const Unit &unit);

/// Prints lines of `directive` with strings for what reads as text and numbers for the rest.
void printBytes(std::span<const uint8_t> bytes, llvm::StringRef directive, llvm::raw_ostream &out);

/// Prints a comment each time that the source line changes.
class LineComments {
public:
  explicit LineComments(const Diagnostics *lines) : lines_(lines) {}
  void print(SourceLocation where, llvm::raw_ostream &out);

private:
  const Diagnostics *lines_;
  SourceLocation last_;
};

} // namespace segue::assembler
