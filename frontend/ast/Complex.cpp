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
  return let(a, [&](Expr *x) { return let(b, [&](Expr *y) { return combine(x, y); }); });
}

/// (a + bi) / (c + di). For floats it is Smith's method, which never squares and so seldom overflows.
Expr *Trees::complexQuotient(Expr *x, Expr *y) {
  Expr *a = part(x, 0), *b = part(x, 1), *c = part(y, 0), *d = part(y, 1);
  // Multiplies above and below by (p - qi), which is proportional to the divisor's conjugate.
  const auto scaledBy = [&](Expr *p, Expr *q) {
    const auto products = [&](Expr *first, Operator op, Expr *second) {
      return arithmetic(op, arithmetic(Multiply, first, p), arithmetic(Multiply, second, q));
    };
    return let(products(c, Add, d), [&](Expr *divisor) {
      return makeComplex(arithmetic(Divide, products(a, Add, b), divisor),
                         arithmetic(Divide, products(b, Subtract, a), divisor));
    });
  };
  if (c->type->isInteger())
    return scaledBy(c, d);
  const auto magnitude = [&](Expr *v) { return conditional(compare(Less, v, zero(v->type)), negate(v), v); };
  Expr *one = convert(integer(types_.intType(), 1), c->type);
  return conditional(compare(Less, magnitude(c), magnitude(d)),
                     let(arithmetic(Divide, c, d), [&](Expr *ratio) { return scaledBy(ratio, one); }),
                     let(arithmetic(Divide, d, c), [&](Expr *ratio) { return scaledBy(one, ratio); }));
}

} // namespace segue::frontend
