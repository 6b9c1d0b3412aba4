// Operations on numbers that builtins offer, spelled with C's own operators. So they fold when their operands are
// constant, and every target has them. Operands must be constants or Bounds, since they are used more than once.
#pragma once

#include "frontend/ast/Trees.h"

namespace segue::frontend {

class Numerics {
public:
  Numerics(Trees &trees, Types &types) : trees_(trees), types_(types) {}

  // Of an unsigned integer.
  Expr *countOnes(Expr *x);
  Expr *parity(Expr *x);
  Expr *leadingZeros(Expr *x);
  Expr *trailingZeros(Expr *x);
  Expr *firstSet(Expr *x);
  Expr *swapBytes(Expr *x);
  // Of a signed one.
  Expr *redundantSignBits(Expr *x);
  Expr *absolute(Expr *x);

  // Of a float, from its bits.
  Expr *signBit(Expr *x);
  Expr *isNan(Expr *x);
  Expr *isInfinite(Expr *x);
  Expr *infinitySign(Expr *x);
  Expr *isFinite(Expr *x);
  Expr *isNormal(Expr *x);
  Expr *clearSign(Expr *x);
  Expr *copySign(Expr *x, Expr *sign);

  /// Gives `use` the exact result of `a op b` cut to `type`, and whether that changed it.
  Expr *checked(Operator op, Expr *a, Expr *b, QualType type, llvm::function_ref<Expr *(Expr *, Expr *)> use);

private:
  Expr *bitsOf(Expr *x);
  Expr *magnitudeBits(Expr *x) { return trees_.arithmetic(Operator::And, bitsOf(x), llvm::maxIntN(x->type->bits)); }
  Expr *compareMagnitude(Operator op, Expr *x, const llvm::APFloat &limit);
  Expr *isNegative(Expr *x) { return trees_.compare(Operator::Less, x, trees_.zero(x->type)); }
  Expr *smearRight(Expr *x, unsigned distance);
  Expr *checkedByMagnitudes(Operator op, Expr *a, Expr *b, QualType type,
                            llvm::function_ref<Expr *(Expr *, Expr *)> use);

  Trees &trees_;
  Types &types_;
};

} // namespace segue::frontend
