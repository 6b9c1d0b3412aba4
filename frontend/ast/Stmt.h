// Statements that have been checked, and the translation unit that holds them.
#pragma once

#include <vector>

#include "frontend/ast/Expr.h"

namespace segue::frontend {

/// A scope that cannot be jumped into: that of a name with a variably modified type or a clean-up, or, with no symbol,
/// a statement expression. Those in force form a chain from the innermost.
struct Guard {
  const Guard *outer = nullptr;
  Symbol *symbol = nullptr;
  Expr *cleanup = nullptr;
};

/// Whether a jump from under one chain of guards to under another enters none.
inline bool entersNoGuard(const Guard *from, const Guard *to) {
  while (from && from != to)
    from = from->outer;
  return from == to;
}

/// Somewhere to jump to: a named label, a `case`, or where `break` or `continue` goes.
struct Label {
  Identifier *name = nullptr;
  SourceLocation location;
  const Guard *guard = nullptr;
  uint32_t address = 0; ///< Its value under `&&`, or zero.
  bool isDefined = false;
  bool isUsed = false;
  bool maybeUnused = false;
};

struct Case {
  uint64_t low = 0, high = 0; ///< As Expr::integer.
  Label *label = nullptr;
};

enum class StmtKind : uint8_t {
  Block,        ///< children
  Expression,   ///< value
  Declaration,  ///< symbol
  If,           ///< value, body, otherwise
  Loop,         ///< value (none means always), step, body, label (to break), next (to continue)
  DoLoop,       ///< The same, but the body comes first.
  Switch,       ///< value, body, cases, label (to break), next (the default, if any)
  Label,        ///< label. It stands alone, before what it labels.
  Goto,         ///< label. Also `break` and `continue`.
  ComputedGoto, ///< value
  Return,       ///< value, if any
};

struct Stmt {
  StmtKind kind = StmtKind::Block;
  /// Whether a jump from outside may land in it.
  bool hasLabel = false;
  SourceLocation location;
  Expr *value = nullptr;
  Expr *step = nullptr;
  Symbol *symbol = nullptr;
  Stmt *body = nullptr, *otherwise = nullptr;
  Label *label = nullptr, *next = nullptr;
  llvm::ArrayRef<Stmt *> children;
  llvm::ArrayRef<Case> cases; ///< In order of value.
  /// The guards in force at a jump, or at the end of a block; and at the start of a block.
  const Guard *guard = nullptr, *outerGuard = nullptr;
};

struct TranslationUnit {
  /// The functions and static objects that it defines, in order.
  std::vector<Symbol *> definitions;
};

} // namespace segue::frontend
