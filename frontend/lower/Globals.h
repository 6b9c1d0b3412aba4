// Lowers a translation unit: its functions and static objects. Only what the rest of the program can reach is made.
#pragma once

#include <map>

#include "frontend/ast/Stmt.h"
#include "frontend/lower/Abi.h"
#include "ir/Module.h"

namespace segue::frontend {

class Globals {
public:
  Globals(ir::Module &module, const Types &types, const LanguageOptions &language, Warnings &warnings, bool optimizing)
      : module(module), types(types), abi(types), language(language), warnings(warnings), optimizing(optimizing) {}

  void lower(const TranslationUnit &unit);

  /// Asking for a definition's address makes it needed.
  ir::Global *addressOf(const Symbol &symbol);
  ir::Variable *addressOfString(const Expr &string);
  /// A read-only object with the initial value of `symbol`, all of which must be constant.
  ir::Variable *imageOf(const Symbol &symbol);

  ir::Module &module;
  const Types &types;
  const Abi abi;
  const LanguageOptions &language;
  Warnings &warnings;
  const bool optimizing;

private:
  struct Entry {
    ir::Global *global = nullptr;
    bool isNeeded = false;
  };

  static bool isInlineOnly(const Symbol &symbol);
  std::string nameOf(const Symbol &symbol);
  std::string privateName(std::string_view stem);
  ir::Signature signatureOf(const Symbol &function) const;
  ir::Global *declare(const Symbol &symbol);
  ir::Variable *addConstant(std::string_view stem, QualType type, uint64_t size);
  void define(const Symbol &symbol, ir::Global &global);
  void fill(ir::Variable &variable, const Initializer &initializer);

  llvm::DenseMap<const Symbol *, Entry> entries_;
  llvm::DenseMap<std::pair<llvm::StringRef, uint32_t>, ir::Variable *> strings_;
  std::vector<const Symbol *> pending_;
  unsigned privateNames_ = 0;
};

/// Whether the program starts at `function`, which then returns zero unless it says otherwise (C23 5.1.2.3.4).
bool isMain(const Symbol &function);

} // namespace segue::frontend
