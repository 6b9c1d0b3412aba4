// Rules for sums, products and quotients. Constants move right and outwards, where they meet and fold.
#include "ir/Fold.h"
#include "ir/passes/simplify/Rules.h"

namespace segue::ir::rules {
namespace {

using enum Opcode;

/// c op x  ->  x op c
Value *constantGoesRight(Rewriter &r, Instruction &i) {
  Value *first = i.operand(0);
  if (!isa<Constant>(first) || isa<Constant>(i.operand(1)))
    return nullptr;
  r.replace(i.operandUses()[0], i.operand(1));
  return r.replace(i.operandUses()[1], first);
}

/// x - c  ->  x + -c
Value *subtractConstant(Rewriter &r, Instruction &i) {
  const APInt *c = constantOperand(i);
  if (!c)
    return nullptr;
  return r.binary(Add, i.operand(0), -*c, {.noSignedWrap = i.attributes.noSignedWrap && !c->isMinSignedValue()});
}

/// (x op c1) op c2  ->  x op (c1 op c2)
Value *mergeConstants(Rewriter &r, Instruction &i) {
  Value *x = nullptr;
  Constant *c1 = nullptr, *c2 = nullptr;
  if (!match(&i, operation(i.opcode(), operation(i.opcode(), bind(x), bind(c1)), bind(c2))))
    return nullptr;
  if (i.is(Add) && isStepOf(i.operand(0), x) && c1->bits() != -c2->bits())
    return nullptr;
  const auto *inner = dyn_cast<Instruction>(i.operand(0));
  const bool noWrap = inner && i.attributes.noSignedWrap && inner->attributes.noSignedWrap &&
                      neverWraps(i.opcode(), quickRange(c1), quickRange(c2), true);
  return r.binary(i.opcode(), x, r.binary(i.opcode(), c1, c2), {.noSignedWrap = noWrap});
}

/// A regrouped operation is free of overflow only if the ranges of its operands show it.
Value *regrouped(Rewriter &r, Opcode opcode, Value *a, Value *b) {
  return r.binary(opcode, a, b, {.noSignedWrap = neverWraps(opcode, quickRange(a), quickRange(b), true)});
}

/// (x + c) + y  ->  (x + y) + c, and likewise for subtraction
Value *constantGoesOut(Rewriter &r, Instruction &i) {
  Value *x = nullptr, *y = nullptr;
  Constant *c = nullptr;
  const auto offset = oneUse(add(bind(x), bind(c)));
  if (match(&i, operation(i.opcode(), offset, bind(y))) && !isa<Constant>(y))
    return r.binary(Add, regrouped(r, i.opcode(), x, y), c);
  if (match(&i, sub(bind(y), offset)))
    return isa<Constant>(y) ? r.binary(Sub, r.binary(Sub, y, c), x)
                            : r.binary(Add, regrouped(r, Sub, y, x), -c->bits());
  if (Constant *outer = nullptr; match(&i, add(oneUse(sub(bind(c), bind(x))), bind(outer))))
    return r.binary(Sub, r.binary(Add, c, outer), x);
  return nullptr;
}

/// (a + b) - a  ->  b, and the like
Value *cancelTerms(Rewriter &r, Instruction &i) {
  Value *a = nullptr, *b = nullptr, *c = nullptr;
  if (match(&i, add(sub(bind(a), bind(b)), is(b))))
    return a;
  if (!i.is(Sub))
    return nullptr;
  Value *left = i.operand(0), *right = i.operand(1);
  if (match(left, add(is(right), bind(b))) || match(right, sub(is(left), bind(b))))
    return b;
  if (match(right, add(is(left), bind(b))) || match(left, sub(is(right), bind(b))))
    return r.negate(b);
  for (const unsigned side : {0U, 1U})
    if (const Instruction *terms = as(Add, left);
        terms && (a = terms->operand(side), match(right, add(is(a), bind(c)))))
      return r.binary(Sub, terms->operand(1 - side), c);
  return nullptr;
}

/// a + -b  ->  a - b;  a - -b  ->  a + b;  -(a - b)  ->  b - a
Value *absorbNegation(Rewriter &r, Instruction &i) {
  Value *a = nullptr, *b = nullptr;
  if (match(&i, operation(i.opcode(), bind(a), negation(bind(b)))))
    return r.binary(i.is(Add) ? Sub : Add, a, b);
  return match(&i, negation(oneUse(sub(bind(a), bind(b))))) ? r.binary(Sub, b, a) : nullptr;
}

/// x + x  ->  x << 1
Value *doubleByShift(Rewriter &r, Instruction &i) {
  if (i.operand(0) != i.operand(1) || i.type().isBoolean())
    return nullptr;
  return r.binary(Shl, i.operand(0), r.constant(i.type(), 1), i.attributes);
}

/// `value` as x * factor, if it is a product with a constant or a shift by one.
bool isScaled(Value *value, Value *&x, APInt &factor) {
  const unsigned bits = value->type().bits();
  unsigned amount = 0;
  if (Constant *c = nullptr; match(value, mul(bind(x), bind(c))))
    factor = c->bits();
  else if (match(value, shl(bind(x), count(amount, bits))))
    factor = APInt::getOneBitSet(bits, amount);
  else
    return false;
  return true;
}

/// x * 2^n  ->  x << n;  x * -1  ->  -x
Value *multiplyByShift(Rewriter &r, Instruction &i) {
  const APInt *c = constantOperand(i);
  if (c && c->isAllOnes())
    return r.negate(i.operand(0));
  if (!c || !c->isPowerOf2())
    return nullptr;
  return r.binary(Shl, i.operand(0), r.constant(i.type(), c->logBase2()),
                  c->isNegative() ? Attributes() : i.attributes);
}

/// (x << a) * b  ->  x * (b << a), and the other way round
Value *mergeFactors(Rewriter &r, Instruction &i) {
  Value *inner = nullptr, *x = nullptr;
  APInt a, b;
  if (!isScaled(&i, inner, b) || !inner->hasOneUse() || !isScaled(inner, x, a) || (i.is(Shl) && as(Shl, inner)))
    return nullptr;
  bool overflows = false;
  const APInt product = a.smul_ov(b, overflows);
  const bool noWrap = i.attributes.noSignedWrap && cast<Instruction>(inner)->attributes.noSignedWrap && !overflows &&
                      !a.isMinSignedValue() && !b.isMinSignedValue();
  return r.binary(Mul, x, product, {.noSignedWrap = noWrap});
}

/// (x + c) * k  ->  x * k + c * k, since the constant can then join an address or another constant
Value *distributeFactor(Rewriter &r, Instruction &i) {
  Value *inner = nullptr, *x = nullptr;
  Constant *c = nullptr;
  APInt factor;
  const auto absorbs = [&](const Instruction *user) {
    return user->is(PtrAdd) || (user->is(Add) && inner->hasOneUse());
  };
  if (!isScaled(&i, inner, factor) || !match(inner, add(bind(x), bind(c))) || !llvm::all_of(i.users(), absorbs))
    return nullptr;
  if (isStepOf(inner, x))
    return nullptr;
  return r.binary(Add, regrouped(r, Mul, x, r.constant(i.type(), factor)), c->bits() * factor);
}

/// x * a + x * b  ->  x * (a + b);  x * k + y * k  ->  (x + y) * k
Value *factorSum(Rewriter &r, Instruction &i) {
  Value *x = nullptr, *y = nullptr;
  APInt a, b;
  if (!i.operand(0)->hasOneUse() || !i.operand(1)->hasOneUse() || !isScaled(i.operand(0), x, a) ||
      !isScaled(i.operand(1), y, b))
    return nullptr;
  if (x == y && (as(Mul, i.operand(0)) || as(Mul, i.operand(1))))
    return r.binary(Mul, x, i.is(Add) ? a + b : a - b);
  return a == b ? r.binary(Mul, r.binary(i.opcode(), x, y), a) : nullptr;
}

/// Dividing by 2^n is shifting, and its remainder masking, unless a negative dividend must be rounded.
Value *divideByShift(Rewriter &r, Instruction &i) {
  const APInt *c = constantOperand(i);
  if (!c || !c->isPowerOf2() || (i.is(SDiv) && (!i.attributes.exact || c->isNegative())))
    return nullptr;
  if (i.is(URem))
    return r.binary(And, i.operand(0), *c - 1);
  return r.binary(i.is(SDiv) ? AShr : LShr, i.operand(0), r.constant(i.type(), c->logBase2()), i.attributes);
}

/// x * (k * c) / c  ->  x * k, if the product did not overflow
Value *divideProduct(Rewriter &r, Instruction &i) {
  const APInt *c = constantOperand(i);
  Value *x = nullptr;
  APInt factor;
  if (!c || !c->isStrictlyPositive() || !isScaled(i.operand(0), x, factor) || factor.isNegative() ||
      !factor.urem(*c).isZero())
    return nullptr;
  const Attributes &product = cast<Instruction>(i.operand(0))->attributes;
  return (i.is(SDiv) ? product.noSignedWrap : product.noUnsignedWrap) ? r.binary(Mul, x, factor.udiv(*c)) : nullptr;
}

/// x / -1  ->  -x;  x % -1  ->  0
Value *divideByMinusOne(Rewriter &r, Instruction &i) {
  if (!match(i.operand(1), number(-1)))
    return nullptr;
  return i.is(SDiv) ? r.negate(i.operand(0)) : r.constant(i.type(), 0);
}

/// x / c  ->  x * (1 / c), if that is exact;  x * 2  ->  x + x
Value *cheapenFloatConstant(Rewriter &r, Instruction &i) {
  const APInt *c = constantOperand(i);
  if (!c)
    return nullptr;
  const llvm::APFloat value(floatSemantics(i.type()), *c);
  if (llvm::APFloat inverse = value; i.is(FDiv) && value.getExactInverse(&inverse))
    return r.binary(FMul, i.operand(0), inverse.bitcastToAPInt());
  return i.is(FMul) && value.isExactlyValue(2) ? r.binary(FAdd, i.operand(0), i.operand(0)) : nullptr;
}

/// -(-x)  ->  x
Value *cancelFloatNegation(Rewriter &, Instruction &i) {
  const Instruction *inner = as(FNeg, i.operand(0));
  return inner ? inner->operand(0) : nullptr;
}

constexpr auto rules = std::to_array<Rule>({
    {on(Add, Mul, And, Or, Xor, SMulWide, UMulWide, FAdd, FMul), constantGoesRight},
    {on(Sub), subtractConstant},
    {on(Add, Mul, And, Or, Xor), mergeConstants},
    {on(Add, Sub), cancelTerms},
    {on(Add, Sub), absorbNegation},
    {on(Add, Sub), constantGoesOut},
    {on(Add), doubleByShift},
    {on(Mul), multiplyByShift},
    {on(Mul, Shl), mergeFactors, early},
    {on(Mul, Shl), distributeFactor, early},
    {on(Add, Sub), factorSum, early},
    {on(SDiv, UDiv), divideProduct, early},
    {on(SDiv, UDiv, URem), divideByShift},
    {on(SDiv, SRem), divideByMinusOne},
    {on(FMul, FDiv), cheapenFloatConstant},
    {on(FNeg), cancelFloatNegation},
});

} // namespace

std::span<const Rule> arithmeticRules() { return rules; }

} // namespace segue::ir::rules
