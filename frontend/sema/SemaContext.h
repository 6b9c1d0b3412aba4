// What the parts of semantic analysis share: the options, the types and trees made so far, the scopes, and messages.
#pragma once

#include "frontend/ast/Stmt.h"
#include "frontend/ast/Trees.h"
#include "frontend/lex/LanguageOptions.h"
#include "frontend/sema/Scopes.h"

namespace segue::frontend {

class SemaContext {
public:
  SemaContext(const LanguageOptions &language, const ir::Platform &platform, Warnings &warnings,
              IdentifierTable &names);

  template <class... Args>
  Diagnostics::Report error(SourceLocation where, std::format_string<const Args &...> text, const Args &...arguments) {
    return report(where, text.get(), std::make_format_args(arguments...), std::nullopt);
  }
  template <class... Args>
  Diagnostics::Report warn(Warning warning, SourceLocation where, std::format_string<const Args &...> text,
                           const Args &...arguments) {
    return report(where, text.get(), std::make_format_args(arguments...), warning);
  }
  /// For a broken constraint that old compilers let pass: a warning in the `gnu` modes and C89, else an error.
  template <class... Args>
  Diagnostics::Report tolerate(Warning warning, SourceLocation where, std::format_string<const Args &...> text,
                               const Args &...arguments) {
    const bool isLenient = language.gnu || !language.atLeast(Standard::C99);
    return report(where, text.get(), std::make_format_args(arguments...),
                  isLenient ? std::optional(warning) : std::nullopt);
  }
  /// Reports an error, and gives an expression about which nothing more will be said.
  template <class... Args>
  Expr *reject(SourceLocation where, std::format_string<const Args &...> text, const Args &...arguments) {
    error(where, text, arguments...);
    return trees.invalid();
  }
  /// For -pedantic: `feature` is standard only from `since`, or not at all.
  void noteExtension(SourceLocation where, std::string_view feature, std::optional<Standard> since = std::nullopt);

  /// An object that the program cannot name.
  Symbol *hiddenSymbol(SymbolKind kind, QualType type, SourceLocation where);
  /// Closes the innermost scope, and warns of what it declared in vain.
  void closeScope();
  /// A hidden variable that is given `bytes`, if not null, where the type being declared is reached.
  Symbol *pendingSize(Expr *bytes);
  /// `value`, after the pending sizes from the `first` on, which are no longer pending.
  Expr *afterSizes(size_t first, Expr *value);

  const LanguageOptions &language;
  Warnings &warnings;
  IdentifierTable &names;
  Arena arena;
  Types types;
  Trees trees{types, arena};
  Scopes scopes{arena};
  TranslationUnit unit;
  /// The symbols that have linkage, whether in scope or not.
  llvm::DenseMap<Identifier *, Symbol *> linked;
  /// Assignments to the hidden sizes of the variable-length arrays just declared, which have no place in a tree yet.
  std::vector<Expr *> pendingSizes;
  /// The function being defined.
  Symbol *function = nullptr;

  /// Set while the parser backs out of a syntax error.
  bool isMuted = false;
  /// Within an initializer that must be constant, the values of `const` objects count as constants.
  bool readsConstObjects = false;
  /// Not zero within operands that are never evaluated, where warnings about values would be noise.
  unsigned unevaluated = 0;
  unsigned extensionDepth = 0; ///< Of `__extension__`.

private:
  Diagnostics::Report report(SourceLocation where, std::string_view text, std::format_args arguments,
                             std::optional<Warning> warning);
};

/// The variable or function that an lvalue is or is a member of, if any.
Symbol *rootSymbol(const Expr &object);

} // namespace segue::frontend
