// Counting bits, classifying floats and detecting overflow.
#include "frontend/sema/Numerics.h"

namespace segue::frontend {

using enum Operator;

namespace {

Expr *countFields(Trees &trees, Expr *x, unsigned width) {
  if (width >= x->type->bits)
    return x;
  // Each field of `width` bits holds its own count. Adding neighbours doubles the width.
  const uint64_t alternate = UINT64_MAX / ((uint64_t{1} << width) + 1);
  Expr *sums = trees.arithmetic(Add, trees.arithmetic(And, x, alternate),
                                trees.arithmetic(And, trees.arithmetic(ShiftRight, x, width), alternate));
  return trees.let(sums, [&](Expr *next) { return countFields(trees, next, 2 * width); });
}

} // namespace

Expr *Numerics::countOnes(Expr *x) {
  return trees_.convert(trees_.let(x, [&](Expr *bits) { return countFields(trees_, bits, 1); }), types_.intType());
}

Expr *Numerics::parity(Expr *x) { return trees_.arithmetic(And, countOnes(x), 1); }

Expr *Numerics::smearRight(Expr *x, unsigned distance) {
  if (distance >= x->type->bits)
    return x;
  return trees_.let(trees_.arithmetic(Or, x, trees_.arithmetic(ShiftRight, x, distance)),
                    [&](Expr *next) { return smearRight(next, 2 * distance); });
}

Expr *Numerics::leadingZeros(Expr *x) { return countOnes(trees_.arithmetic(Xor, smearRight(x, 1), UINT64_MAX)); }

Expr *Numerics::trailingZeros(Expr *x) {
  return countOnes(trees_.arithmetic(And, trees_.arithmetic(Xor, x, UINT64_MAX), trees_.arithmetic(Subtract, x, 1)));
}

Expr *Numerics::firstSet(Expr *x) {
  return trees_.conditional(x, trees_.arithmetic(Add, trailingZeros(x), 1), trees_.zero(types_.intType()));
}

Expr *Numerics::swapBytes(Expr *x) {
  const unsigned last = x->type->bits - 8;
  Expr *result = trees_.arithmetic(Or, trees_.arithmetic(ShiftLeft, x, last), trees_.arithmetic(ShiftRight, x, last));
  for (unsigned from = 8; from < last; from += 8) {
    Expr *byte = trees_.arithmetic(And, trees_.arithmetic(ShiftRight, x, from), 0xFF);
    result = trees_.arithmetic(Or, result, trees_.arithmetic(ShiftLeft, byte, last - from));
  }
  return result;
}

Expr *Numerics::redundantSignBits(Expr *x) {
  Expr *positive = trees_.arithmetic(Xor, x, trees_.arithmetic(ShiftRight, x, x->type->bits - 1));
  return trees_.let(trees_.convert(positive, types_.withSign(x->type, false)),
                    [&](Expr *bits) { return trees_.arithmetic(Subtract, leadingZeros(bits), 1); });
}

Expr *Numerics::absolute(Expr *x) { return trees_.magnitude(x); }

Expr *Numerics::bitsOf(Expr *x) { return trees_.reinterpret(x, types_.integer(x->type->bits, false)); }

Expr *Numerics::compareMagnitude(Operator op, Expr *x, const llvm::APFloat &limit) {
  return trees_.compare(op, magnitudeBits(x), bitsOf(trees_.floating(x->type, limit)));
}

Expr *Numerics::signBit(Expr *x) {
  return trees_.convert(trees_.arithmetic(ShiftRight, bitsOf(x), x->type->bits - 1), types_.intType());
}

Expr *Numerics::isNan(Expr *x) { return compareMagnitude(Greater, x, llvm::APFloat::getInf(semanticsOf(x->type))); }

Expr *Numerics::isInfinite(Expr *x) { return compareMagnitude(Equal, x, llvm::APFloat::getInf(semanticsOf(x->type))); }

Expr *Numerics::infinitySign(Expr *x) {
  Expr *sign = trees_.arithmetic(Or, trees_.negate(signBit(x)), 1);
  return trees_.conditional(isInfinite(x), sign, trees_.zero(sign->type));
}

Expr *Numerics::isFinite(Expr *x) { return compareMagnitude(Less, x, llvm::APFloat::getInf(semanticsOf(x->type))); }

Expr *Numerics::isNormal(Expr *x) {
  const llvm::APFloat smallest = llvm::APFloat::getSmallestNormalized(semanticsOf(x->type));
  return trees_.logical(LogicalAnd, isFinite(x), compareMagnitude(GreaterEqual, x, smallest));
}

Expr *Numerics::clearSign(Expr *x) { return trees_.reinterpret(magnitudeBits(x), x->type); }

Expr *Numerics::copySign(Expr *x, Expr *sign) {
  Expr *signAlone = trees_.arithmetic(And, bitsOf(sign), llvm::minIntN(x->type->bits));
  return trees_.reinterpret(trees_.arithmetic(Or, magnitudeBits(x), signAlone), x->type);
}

Expr *Numerics::checked(Operator op, Expr *a, Expr *b, QualType type, llvm::function_ref<Expr *(Expr *, Expr *)> use) {
  const bool isSigned = a->type->isSigned || b->type->isSigned || type->isSigned || op == Subtract;
  const auto bitsFor = [&](QualType part) { return unsigned(part->bits + (isSigned && !part->isSigned)); };
  const unsigned x = bitsFor(a->type), y = bitsFor(b->type);
  const unsigned bits = std::max(op == Multiply ? x + y : std::max(x, y) + 1, bitsFor(type));
  if (bits > 64)
    return checkedByMagnitudes(op, a, b, type, use);
  const QualType wide = types_.integer(std::max(bits, types_.platform().intBits), isSigned);
  return trees_.let(trees_.arithmetic(op, trees_.convert(a, wide), trees_.convert(b, wide)), [&](Expr *exact) {
    Expr *cut = trees_.convert(exact, type);
    return use(cut, trees_.compare(NotEqual, trees_.convert(cut, wide), exact));
  });
}

/// No type is wide enough for the exact result, so it is found as a sign, a 64-bit magnitude and a carry.
Expr *Numerics::checkedByMagnitudes(Operator op, Expr *a, Expr *b, QualType type,
                                    llvm::function_ref<Expr *(Expr *, Expr *)> use) {
  const QualType wide = types_[TypeKind::UnsignedLongLong];
  const auto magnitudeOf = [&](Expr *x) {
    return trees_.conditional(isNegative(x), trees_.negate(trees_.convert(x, wide)), trees_.convert(x, wide));
  };
  const auto exceeds = [&](Expr *negative, Expr *magnitude) {
    const uint64_t largest = llvm::maxUIntN(type->bits - type->isSigned);
    Expr *limit = trees_.conditional(negative, trees_.integer(wide, type->isSigned ? largest + 1 : 0),
                                     trees_.integer(wide, largest));
    return trees_.compare(Greater, magnitude, limit);
  };
  const auto overflows = [&](Expr *x, Expr *y) {
    Expr *aIsNegative = isNegative(a), *bIsNegative = op == Subtract ? trees_.logicalNot(isNegative(b)) : isNegative(b);
    Expr *signsDiffer = trees_.compare(NotEqual, aIsNegative, bIsNegative);
    if (op == Multiply) {
      Expr *most = trees_.arithmetic(Divide, trees_.integer(wide, UINT64_MAX), x);
      Expr *carries = trees_.logical(LogicalAnd, x, trees_.compare(Greater, y, most));
      return trees_.logical(LogicalOr, carries, exceeds(signsDiffer, trees_.arithmetic(Multiply, x, y)));
    }
    Expr *sum = trees_.arithmetic(Add, x, y);
    Expr *ofDifference =
        trees_.conditional(trees_.compare(Less, x, y), exceeds(bIsNegative, trees_.arithmetic(Subtract, y, x)),
                           exceeds(aIsNegative, trees_.arithmetic(Subtract, x, y)));
    return trees_.conditional(signsDiffer, ofDifference,
                              trees_.logical(LogicalOr, trees_.compare(Less, sum, x), exceeds(aIsNegative, sum)));
  };
  Expr *wrapped = trees_.arithmetic(op, trees_.convert(a, wide), trees_.convert(b, wide));
  return use(trees_.convert(wrapped, type), trees_.letBoth(magnitudeOf(a), magnitudeOf(b), overflows));
}

} // namespace segue::frontend
