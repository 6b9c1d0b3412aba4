// A declaration as the parser hands it over: specifiers, and a declarator for each name.
#pragma once

#include <optional>

#include "frontend/ast/Expr.h"
#include "frontend/sema/Scopes.h"

namespace segue::frontend {

/// What attributes say, of a symbol or of its type.
struct Attributes : Properties {
  bool isPacked = false;
  bool mayAlias = false;
  bool isAlignas = false;
  uint8_t modeBits = 0; ///< The width that `mode` asks for.
  std::optional<ir::Convention> convention;
};

/// Qualifiers, a distance and a calling convention, wherever they stand in a declaration.
struct Modifiers {
  unsigned qualifiers = 0;
  std::optional<ir::Convention> convention;

  explicit operator bool() const { return qualifiers || convention; }
};

enum class Storage : uint8_t { None, Typedef, Extern, Static, Auto, Register };

struct Specifiers {
  SourceLocation location;
  /// Null if there was no type specifier.
  QualType type;
  Modifiers modifiers;
  /// A distance or convention after the last type specifier. It belongs to the first declarator alone, as in
  /// `char far *p, far *q;`.
  Modifiers ofFirstDeclarator;
  Storage storage = Storage::None;
  bool isInline = false;
  bool isConstexpr = false;
  bool infersType = false; ///< `auto` with no type, or `__auto_type`.
  bool namesTag = false;   ///< Whether `type` was written with `struct`, `union` or `enum`.
  Attributes attributes;
};

/// One step from the specifiers' type to the declared one.
struct Derivation {
  enum Kind : uint8_t { Modify, Pointer, Array, Function };

  Kind kind = Modify;
  SourceLocation location;
  Modifiers modifiers; ///< For an array, the qualifiers in its brackets.

  Expr *count = nullptr;
  bool hasStar = false; ///< `[*]`
  bool isStatic = false;

  bool hasPrototype = false;
  bool isVariadic = false;
  /// Those of an old-style list have no types yet.
  llvm::ArrayRef<Symbol *> parameters;
  /// What the list declares, and the sizes of its variable-length arrays, for the body if this is a definition.
  llvm::ArrayRef<Binding *> scope;
  Expr *sizes = nullptr;
};

struct Declarator {
  Identifier *name = nullptr;
  SourceLocation location;
  /// In the order in which they apply, so the last is nearest the name.
  llvm::SmallVector<Derivation, 3> steps;
  Attributes attributes; ///< With those of the specifiers.

  /// The step that decides what kind of thing is declared, if any.
  const Derivation *outermost() const {
    for (const Derivation &step : llvm::reverse(steps))
      if (step.kind != Derivation::Modify)
        return &step;
    return nullptr;
  }
  bool declaresFunction() const { return outermost() && outermost()->kind == Derivation::Function; }
};

} // namespace segue::frontend
