// Makes expression trees from operands that are known to be right, folding constants as it goes (C23 6.6). So an
// expression is an arithmetic constant exactly when it is a single Integer or Float, or a MakeComplex of two.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "frontend/ast/Expr.h"
#include "frontend/types/Types.h"

namespace segue::frontend {

class Trees {
public:
  Trees(Types &types, Arena &arena) : types_(types), arena_(arena) {}

  /// Makes the node as it is, with no folding.
  Expr *node(ExprKind kind, QualType type, llvm::ArrayRef<Expr *> operands = {});
  Expr *invalid() { return node(ExprKind::Invalid, types_.invalid()); }
  /// `value` is cut to fit.
  Expr *integer(QualType type, uint64_t value);
  Expr *floating(QualType type, const llvm::APFloat &value);
  /// Of a real or pointer type.
  Expr *zero(QualType type) { return convert(integer(types_.intType(), 0), type); }
  Expr *name(Symbol *symbol);
  Expr *read(Expr *lvalue);
  Expr *deref(Expr *pointer);
  Expr *member(Expr *record, const Member &member);
  Expr *addressOf(Expr *object, QualType pointer);

  /// Between any scalar types, or to void.
  Expr *convert(Expr *value, QualType type);
  Expr *reinterpret(Expr *value, QualType type);
  Expr *negate(Expr *value);
  Expr *arithmetic(Operator op, Expr *a, Expr *b);
  Expr *arithmetic(Operator op, Expr *a, uint64_t b) { return arithmetic(op, a, integer(a->type, b)); }
  Expr *compare(Operator op, Expr *a, Expr *b);
  Expr *pointerAdd(Expr *pointer, Expr *bytes);
  Expr *pointerDiff(Expr *a, Expr *b, QualType type);
  /// The operands of the next three are tested against zero, and so must not be complex.
  Expr *logicalNot(Expr *value) { return compare(Operator::Equal, value, zero(value->type)); }
  Expr *logical(Operator op, Expr *a, Expr *b);
  Expr *conditional(Expr *condition, Expr *a, Expr *b);
  Expr *comma(Expr *first, Expr *second);
  Expr *assign(Expr *target, Expr *value) {
    return node(ExprKind::Assign, target->type.unqualified(), {target, value});
  }
  /// `use` may put its argument in its result any number of times, and `value` is still computed once.
  Expr *let(Expr *value, llvm::function_ref<Expr *(Expr *)> use);

  Expr *letBoth(Expr *a, Expr *b, llvm::function_ref<Expr *(Expr *, Expr *)> use) {
    return let(a, [&](Expr *x) { return let(b, [&](Expr *y) { return use(x, y); }); });
  }
  /// Uses `x` more than once.
  Expr *magnitude(Expr *x);

  Expr *makeComplex(Expr *real, Expr *imaginary);
  /// Part 0 is the real one and part 1 the imaginary one. A real value has both too.
  Expr *part(Expr *value, unsigned index);

  /// Where new nodes are said to be.
  SourceLocation location;
  /// Set when folding meets a result that C leaves undefined, for the caller to report and clear.
  bool overflowed = false;

private:
  Expr *foldConversion(Expr *value, QualType type);
  Expr *foldIntegers(Operator op, const Expr &a, const Expr &b);
  Expr *foldFloats(Operator op, const Expr &a, const Expr &b);
  Expr *convertComplex(Expr *value, QualType type);
  Expr *complexArithmetic(Operator op, Expr *a, Expr *b);
  Expr *complexQuotient(Expr *x, Expr *y);
  Expr *plainQuotient(Expr *x, Expr *y);
  Expr *smithQuotient(Expr *x, Expr *y);
  Expr *safeScale(Expr *x, Expr *y);

  Types &types_;
  Arena &arena_;
};

/// Whether a scalar is not zero, if that is known.
std::optional<bool> truthOf(const Expr &value);

} // namespace segue::frontend
