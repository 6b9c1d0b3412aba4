// The symbols of an assembly file.
#include "targets/assembler/Unit.h"

namespace segue::assembler {

SymbolId Unit::symbol(llvm::StringRef name, Symbol::Kind kind) {
  const bool isFrame = kind == Symbol::Kind::Segment || kind == Symbol::Kind::Group;
  const auto [entry, isNew] = (isFrame ? frames_ : labels_).try_emplace(name, SymbolId(symbols_.size()));
  if (isNew)
    symbols_.push_back({.name = name.str(), .kind = kind});
  return entry->second;
}

SymbolId Unit::localLabel() {
  symbols_.emplace_back();
  return SymbolId(symbols_.size() - 1);
}

} // namespace segue::assembler
