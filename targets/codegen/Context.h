// What the stages of the back end share while they compile one module.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "targets/codegen/Backend.h"
#include "targets/codegen/Machine.h"

namespace segue::codegen {

class Context {
public:
  Context(ir::Module &module, const Backend &backend, const Options &options, Diagnostics &diagnostics)
      : module(module), backend(backend), options(options), diagnostics(diagnostics) {}

  bool optimizes() const { return options.level != ir::Level::O0; }
  bool forSize() const { return options.level == ir::Level::Os; }

  assembler::SymbolId symbol(const ir::Global &global);
  /// What kind of piece suits a defined global.
  static assembler::Piece::Contents contentsOf(const ir::Global &global);
  /// Whether a variable is left for the linker to place, and so needs no piece.
  static bool isCommon(const ir::Global &global);
  /// Makes a droppable piece for `global`, for the target to name.
  assembler::Piece &place(const ir::Global &global);
  /// Null unless this module places it.
  assembler::Piece *pieceOf(const ir::Global &global) const { return pieces_.lookup(&global); }

  /// How to make `call`. Asking fixes the interface of a private function that has not been compiled yet.
  Interface interfaceOf(const ir::Instruction &call);
  /// How `function` is entered. It is open if nobody has asked before and the function is private.
  Interface entryOf(const ir::Function &function);
  void publish(const ir::Function &function, const Interface &interface) { private_[&function] = interface; }

  ir::Module &module;
  const Backend &backend;
  const Options &options;
  Diagnostics &diagnostics;
  assembler::Unit unit;

private:
  Interface resolveAs(ir::Convention convention, const ir::Signature &signature) const;

  llvm::DenseMap<const ir::Global *, assembler::SymbolId> symbols_;
  llvm::DenseMap<const ir::Global *, assembler::Piece *> pieces_;
  llvm::DenseMap<const ir::Function *, Interface> private_;
};

} // namespace segue::codegen
