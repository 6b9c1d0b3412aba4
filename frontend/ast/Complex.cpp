// Complex arithmetic, spelled out on the real and imaginary parts, so that no later stage need know of it.
#include "frontend/ast/Trees.h"

namespace segue::frontend {

using enum Operator;

Expr *Trees::makeComplex(Expr *real, Expr *imaginary) {
  return node(ExprKind::MakeComplex, types_.complexOf(real->type), {real, imaginary});
}

Expr *Trees::part(Expr *value, unsigned index) {
  if (!value->type->isComplex())
    return index ? zero(value->type) : value;
  if (value->is(ExprKind::MakeComplex) && !value->hasEffects)
    return value->operand(index);
  return member(value, value->type->tag->members[index]);
}

Expr *Trees::convertComplex(Expr *value, QualType type) {
  if (type->isBool())
    return convert(compare(NotEqual, value, zero(value->type->base)), type);
  if (!type->isComplex())
    return convert(part(value, 0), type);
  if (value->type->isComplex() && value->type->base->kind == type->base->kind)
    return value;
  return let(value,
             [&](Expr *z) { return makeComplex(convert(part(z, 0), type->base), convert(part(z, 1), type->base)); });
}

/// One operand may be real. It then has no imaginary part, which is not the same as one of zero (C23 G.5.2).
Expr *Trees::complexArithmetic(Operator op, Expr *a, Expr *b) {
  const auto combine = [&](Expr *x, Expr *y) {
    const auto on = [&](Operator partOp, unsigned i, unsigned j) { return arithmetic(partOp, part(x, i), part(y, j)); };
    const bool xIsReal = x->type->isReal(), yIsReal = y->type->isReal();
    switch (op) {
    case Add:
    case Subtract:
      if (xIsReal)
        return makeComplex(on(op, 0, 0), op == Add ? part(y, 1) : negate(part(y, 1)));
      return makeComplex(on(op, 0, 0), yIsReal ? part(x, 1) : on(op, 1, 1));
    case Multiply:
      if (xIsReal || yIsReal)
        return makeComplex(on(op, 0, 0), on(op, !xIsReal, !yIsReal));
      return makeComplex(arithmetic(Subtract, on(op, 0, 0), on(op, 1, 1)), arithmetic(Add, on(op, 0, 1), on(op, 1, 0)));
    case Divide: return yIsReal ? makeComplex(on(op, 0, 0), on(op, 1, 0)) : complexQuotient(x, y);
    default:
      return logical(op == Equal ? LogicalAnd : LogicalOr, compare(op, part(x, 0), part(y, 0)),
                     compare(op, part(x, 1), part(y, 1)));
    }
  };
  return letBoth(a, b, combine);
}

/// (a + bi) / (c + di), by multiplying above and below by the divisor's conjugate.
Expr *Trees::plainQuotient(Expr *x, Expr *y) {
  Expr *a = part(x, 0), *b = part(x, 1), *c = part(y, 0), *d = part(y, 1);
  const auto products = [&](Expr *first, Operator op, Expr *second) {
    return arithmetic(op, arithmetic(Multiply, first, c), arithmetic(Multiply, second, d));
  };
  return let(products(c, Add, d), [&](Expr *divisor) {
    return makeComplex(arithmetic(Divide, products(a, Add, b), divisor),
                       arithmetic(Divide, products(b, Subtract, a), divisor));
  });
}

Expr *Trees::magnitude(Expr *x) { return conditional(compare(Less, x, zero(x->type)), negate(x), x); }

/// Smith's method, which never squares. It needs |c| >= |d|. Where d / c underflows, it divides by c first instead.
Expr *Trees::smithQuotient(Expr *x, Expr *y) {
  Expr *a = part(x, 0), *b = part(x, 1), *c = part(y, 0), *d = part(y, 1);
  Expr *smallest = floating(c->type, llvm::APFloat::getSmallestNormalized(semanticsOf(c->type)));
  return let(arithmetic(Divide, d, c), [&](Expr *ratio) {
    const auto timesRatio = [&](Expr *v) {
      return conditional(compare(Less, magnitude(ratio), smallest), arithmetic(Multiply, d, arithmetic(Divide, v, c)),
                         arithmetic(Multiply, v, ratio));
    };
    return let(arithmetic(Add, c, arithmetic(Multiply, d, ratio)), [&](Expr *divisor) {
      return makeComplex(arithmetic(Divide, arithmetic(Add, a, timesRatio(b)), divisor),
                         arithmetic(Divide, arithmetic(Subtract, b, timesRatio(a)), divisor));
    });
  });
}

/// A power of two that moves both operands of smithQuotient away from overflow, or out of the subnormals.
Expr *Trees::safeScale(Expr *x, Expr *y) {
  const QualType type = y->type->base;
  const llvm::fltSemantics &semantics = semanticsOf(type);
  const auto power = [&](int exponent) {
    return floating(type, scalbn(llvm::APFloat::getOne(semantics), exponent, llvm::APFloat::rmNearestTiesToEven));
  };
  const int top = llvm::APFloat::semanticsMaxExponent(semantics);
  const int digits = int(llvm::APFloat::semanticsPrecision(semantics));
  Expr *total = arithmetic(Add, arithmetic(Add, magnitude(part(x, 0)), magnitude(part(x, 1))), magnitude(part(y, 0)));
  return let(total, [&](Expr *size) {
    return conditional(compare(Less, size, power(top - digits)), power(digits),
                       conditional(compare(Less, size, power(top)), power(0), power(-1)));
  });
}

Expr *Trees::complexQuotient(Expr *x, Expr *y) {
  if (y->type->base->isInteger())
    return plainQuotient(x, y);
  if (y->type->base->is(TypeKind::Float)) {
    const QualType wide = types_.complexOf(types_[TypeKind::Double]);
    return convert(letBoth(convert(x, wide), convert(y, wide), [&](Expr *p, Expr *q) { return plainQuotient(p, q); }),
                   y->type);
  }
  // Multiplying both by -i exchanges the divisor's parts.
  return let(compare(Less, magnitude(part(y, 0)), magnitude(part(y, 1))), [&](Expr *exchanges) {
    const auto turned = [&](Expr *z) {
      return makeComplex(conditional(exchanges, part(z, 1), part(z, 0)),
                         conditional(exchanges, negate(part(z, 0)), part(z, 1)));
    };
    return letBoth(turned(x), turned(y), [&](Expr *p, Expr *q) {
      return let(safeScale(p, q), [&](Expr *scale) {
        return letBoth(arithmetic(Multiply, p, scale), arithmetic(Multiply, q, scale),
                       [&](Expr *above, Expr *below) { return smithQuotient(above, below); });
      });
    });
  });
}

} // namespace segue::frontend
