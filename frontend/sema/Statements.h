// Checks the statements (C23 6.8) of one function as the parser meets them, and makes their trees.
#pragma once

#include "frontend/sema/Expressions.h"

namespace segue::frontend {

struct AssemblyOperand {
  llvm::StringRef constraint;
  Expr *value;
};

class Statements {
public:
  /// What was in force at the start of a block.
  struct BlockStart {
    const Guard *guard;
    size_t localLabels, largeObjects, reusable;
  };

  Statements(Expressions &expressions, Symbol &function);
  void finish(Stmt *code, SourceLocation end);

  BlockStart beginBlock();
  Stmt *endBlock(const BlockStart &start, SourceLocation where, llvm::ArrayRef<Stmt *> children);
  /// `value` has been checked already.
  Stmt *evaluate(Expr *value);
  /// Null if nothing happens when the declaration is reached.
  Stmt *declaration(Symbol &symbol);
  /// GNU's `({ ... })`, whose last statement gives its value.
  void beginExpression() { guard_ = context_.arena.make(Guard{guard_}); }
  Expr *endExpression(Stmt *block);

  Expr *condition(Expr *operand);
  Stmt *choice(SourceLocation where, Expr *test, Stmt *body, Stmt *otherwise);
  /// `break`, `continue` and `case` refer to a loop or switch from when it begins until `end` gives it its body.
  Stmt *beginLoop(StmtKind kind, SourceLocation where);
  Stmt *beginSwitch(SourceLocation where, Expr *operand);
  Stmt *end(Stmt *body);

  Stmt *label(SourceLocation where, Identifier *name);
  /// `low` is null for `default`, and `high` unless it is a range.
  Stmt *caseLabel(SourceLocation where, Expr *low, Expr *high);
  void declareLocalLabel(Identifier *name);
  Expr *labelAddress(SourceLocation where, Identifier *name);

  Stmt *jump(SourceLocation where, Identifier *name);
  Stmt *computedJump(SourceLocation where, Expr *address);
  Stmt *leave(SourceLocation where, bool continues);
  Stmt *returnFrom(SourceLocation where, Expr *operand);
  Stmt *emptyAssembly(SourceLocation where, llvm::ArrayRef<AssemblyOperand> outputs,
                      llvm::ArrayRef<AssemblyOperand> inputs);

private:
  struct Construct {
    Stmt *statement;
    std::vector<Case> cases;
  };

  Stmt *make(const Stmt &statement) { return context_.arena.make(statement); }
  Label *makeLabel(SourceLocation where, Identifier *name = nullptr);
  Label *useLabel(SourceLocation where, Identifier *name);
  std::optional<Case> caseRange(const Stmt &selection, Expr *low, Expr *high);
  void reuseStorage(Symbol &object);
  void sortCases(Construct &selection);
  void checkEntry(SourceLocation where, const Guard *from, const Guard *to);

  Expressions &expressions_;
  SemaContext &context_;
  Symbol &function_;
  const Guard *guard_ = nullptr;
  std::vector<Construct> constructs_;
  llvm::DenseMap<Identifier *, Label *> labelsByName_;
  std::vector<Label *> namedLabels_, addressedLabels_;
  /// The names that `__label__` has taken over, with what they meant before.
  std::vector<std::pair<Identifier *, Label *>> localLabels_;
  std::vector<Stmt *> jumps_;
  /// The large automatic objects in scope, and those whose blocks have ended. Only the first `reusable_` of the dead
  /// had ended before the present block began, which is when the lives of its objects begin.
  std::vector<Symbol *> largeObjects_, deadObjects_;
  size_t reusable_ = 0;
};

} // namespace segue::frontend
