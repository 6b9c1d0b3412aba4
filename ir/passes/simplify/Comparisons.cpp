// Rules for comparisons. With a constant they are strict, and as near to a test against zero as they can be.
#include "ir/Fold.h"
#include "ir/analysis/Aliases.h"
#include "ir/passes/simplify/Rules.h"

namespace segue::ir::rules {
namespace {

using enum Opcode;

/// The constant of a comparison of integers.
const APInt *integerBound(const Instruction &i) {
  return i.operand(0)->type().isInteger() ? constantOperand(i) : nullptr;
}

Value *compareWith(Rewriter &r, Predicate predicate, Value *value, const APInt &bound) {
  return r.compare(predicate, value, r.constant(value->type(), bound));
}

/// c < x  ->  x > c
Value *boundGoesRight(Rewriter &r, Instruction &i) {
  if (!isa<Constant>(i.operand(0)) || isa<Constant>(i.operand(1)))
    return nullptr;
  return r.compare(swapped(i.attributes.predicate), i.operand(1), i.operand(0));
}

/// x <= c  ->  x < c + 1;  x < 1u  ->  x == 0;  x > 0u  ->  x != 0
Value *makeStrict(Rewriter &r, Instruction &i) {
  const Predicate predicate = i.attributes.predicate;
  const APInt *c = integerBound(i);
  if (!c || isEquality(predicate))
    return nullptr;
  if (const auto known = Range(c->getBitWidth()).compare(predicate, Range::exactly(*c)))
    return r.constant(i.type(), *known);
  if (includes(predicate, Predicate::Equal) && c->getBitWidth() <= 64)
    return compareWith(r, Predicate(uint8_t(predicate) & ~uint8_t(Predicate::Equal)), i.operand(0),
                       includes(predicate, Predicate::Less) ? *c + 1 : *c - 1);
  const bool isZero = predicate == Predicate::Ult && c->isOne();
  if (isZero || (predicate == Predicate::Ugt && c->isZero()))
    return compareWith(r, isZero ? Predicate::Eq : Predicate::Ne, i.operand(0), APInt::getZero(c->getBitWidth()));
  return nullptr;
}

/// A comparison of a truth value with a constant is that value, or its opposite.
Value *compareTruth(Rewriter &r, Instruction &i) {
  const APInt *c = integerBound(i);
  Value *truth = i.operand(0);
  if (const auto *extension = dyn_cast<Instruction>(truth); extension && (extension->is(ZExt) || extension->is(SExt)))
    truth = extension->operand(0);
  if (!c || !truth->type().isBoolean())
    return nullptr;
  const auto outcomeFor = [&](const APInt &value) {
    return Range::exactly(value).compare(i.attributes.predicate, Range::exactly(*c));
  };
  const APInt zero = APInt::getZero(c->getBitWidth());
  const std::optional<bool> ifFalse = outcomeFor(zero), ifTrue = outcomeFor(as(SExt, i.operand(0)) ? ~zero : zero + 1);
  if (!ifFalse || !ifTrue || ifFalse == ifTrue)
    return nullptr;
  return *ifTrue ? truth : r.invert(truth);
}

/// ext a < ext b  ->  a < b, also with a constant that fits
Value *compareUnextended(Rewriter &r, Instruction &i) {
  const auto *left = dyn_cast<Instruction>(i.operand(0));
  if (!left || !(left->is(ZExt) || left->is(SExt)) || left->operand(0)->type().isBoolean())
    return nullptr;
  const Type narrow = left->operand(0)->type();
  const Predicate predicate = left->is(ZExt) ? asUnsigned(i.attributes.predicate) : i.attributes.predicate;
  if (const APInt *c = constantOperand(i);
      c && (left->is(ZExt) ? c->isIntN(narrow.bits()) : c->isSignedIntN(narrow.bits())))
    return compareWith(r, predicate, left->operand(0), c->trunc(narrow.bits()));
  const Instruction *right = as(left->opcode(), i.operand(1));
  return right && right->operand(0)->type() == narrow ? r.compare(predicate, left->operand(0), right->operand(0))
                                                      : nullptr;
}

/// x + a == c  ->  x == c - a;  a - b == 0  ->  a == b; and likewise for `xor` and for sums that cannot overflow
Value *compareTerms(Rewriter &r, Instruction &i) {
  const Predicate predicate = i.attributes.predicate;
  const APInt *c = integerBound(i);
  auto *inner = dyn_cast<Instruction>(i.operand(0));
  if (!c || !inner || !inner->hasOneUse() || !(on(inner->opcode()) & on(Add, Sub, Xor)))
    return nullptr;
  if (!isEquality(predicate) && !(isSigned(predicate) && inner->attributes.noSignedWrap))
    return nullptr;
  const APInt *term = constantOperand(*inner);
  if (!term) {
    if (inner->is(Sub) && predicate == Predicate::Sgt && c->isAllOnes())
      return r.compare(Predicate::Sge, inner->operand(0), inner->operand(1));
    if (inner->is(Sub) && predicate == Predicate::Slt && c->isOne())
      return r.compare(Predicate::Sle, inner->operand(0), inner->operand(1));
    return c->isZero() && !inner->is(Add) ? r.compare(predicate, inner->operand(0), inner->operand(1)) : nullptr;
  }
  bool overflows = false;
  const APInt bound = inner->is(Xor) ? *c ^ *term : c->ssub_ov(*term, overflows);
  if (inner->is(Sub) || (overflows && !isEquality(predicate)))
    return nullptr;
  return compareWith(r, predicate, inner->operand(0), bound);
}

/// (x >> n) & m == c  ->  x & (m << n) == c << n, which tests bits where they lie
Value *compareBitsInPlace(Rewriter &r, Instruction &i) {
  const APInt *c = integerBound(i);
  if (!c || !isEquality(i.attributes.predicate) || !i.operand(0)->hasOneUse())
    return nullptr;
  const unsigned bits = c->getBitWidth();
  Value *field = i.operand(0), *x = nullptr;
  APInt mask = APInt::getAllOnes(bits);
  if (Constant *given = nullptr; match(field, bitAnd(oneUse(bind(x)), bind(given)))) {
    field = x;
    mask = given->bits();
  }
  unsigned amount = 0;
  if (!match(field, lshr(bind(x), count(amount, bits))) || !c->isSubsetOf(mask) || !c->isIntN(bits - amount))
    return nullptr;
  return compareWith(r, i.attributes.predicate, r.binary(And, x, mask.shl(amount)), c->shl(amount));
}

/// x & bit == bit  ->  x & bit != 0;  x & sign != 0  ->  x < 0;  x % 2^n == 0  ->  x & (2^n - 1) == 0
Value *testBits(Rewriter &r, Instruction &i) {
  const Predicate predicate = i.attributes.predicate;
  const APInt *c = integerBound(i);
  Value *x = nullptr;
  Constant *m = nullptr;
  if (!c || !isEquality(predicate))
    return nullptr;
  const APInt zero = APInt::getZero(c->getBitWidth());
  if (match(i.operand(0), oneUse(operation(SRem, bind(x), bind(m)))) && c->isZero() && m->bits().isPowerOf2())
    return compareWith(r, predicate, r.binary(And, x, m->bits() - 1), zero);
  if (!match(i.operand(0), bitAnd(bind(x), bind(m))) || !m->bits().isPowerOf2())
    return nullptr;
  if (*c == m->bits())
    return compareWith(r, inverse(predicate), i.operand(0), zero);
  if (c->isZero() && m->bits().isSignMask() && i.operand(0)->hasOneUse())
    return compareWith(r, predicate == Predicate::Ne ? Predicate::Slt : Predicate::Sge, x, zero);
  return nullptr;
}

/// Nothing is ordered with a NaN, and no magnitude is below zero.
Value *compareKnownFloats(Rewriter &r, Instruction &i) {
  const APInt *c = i.operand(0)->type().isFloat() ? constantOperand(i) : nullptr;
  if (c && llvm::APFloat(floatSemantics(i.operand(0)->type()), *c).isNaN())
    return r.constant(i.type(), includes(i.attributes.predicate, Predicate::Unordered));
  Value *bits = nullptr;
  if (c && c->isZero() && i.attributes.predicate == Predicate::FLt &&
      match(i.operand(0), operation(Bitcast, bind(bits))) && quickRange(bits).isNonNegative())
    return r.constant(i.type(), 0);
  return nullptr;
}

Value *compareKnownAddresses(Rewriter &r, Instruction &i) {
  if (!i.operand(0)->type().isPointer())
    return nullptr;
  const std::optional<bool> known = compareAddresses(i.attributes.predicate, i.operand(0), i.operand(1));
  return known ? r.constant(i.type(), *known) : nullptr;
}

/// Pointers that were given the same segment are compared and subtracted without it.
Value *compareUncast(Rewriter &r, Instruction &i) {
  Value *a = uncast(i.operand(0)), *b = uncast(i.operand(1));
  const auto *global = dyn_cast_if_present<Global>(a);
  if (global && global->weak && match(i.operand(1), number(0)))
    return r.compute(i.opcode(), i.type(), {a, r.constant(a->type(), 0)}, i.attributes);
  if (a && !a->type().hasSegment() && i.operand(0)->type().hasSegment() && i.is(Compare) &&
      isEquality(i.attributes.predicate) && match(i.operand(1), number(0)))
    return r.constant(i.type(), i.attributes.predicate == Predicate::Ne);
  if (!a || !b || a->type() != b->type() || a->type().hasSegment())
    return nullptr;
  return r.compute(i.opcode(), i.type(), {a, b}, i.attributes);
}

/// !(a < b)  ->  a >= b
Value *invertComparison(Rewriter &r, Instruction &i) {
  return match(&i, bitNot(operation(Compare, any()))) ? r.invert(i.operand(0)) : nullptr;
}

constexpr auto rules = std::to_array<Rule>({
    {on(Compare), boundGoesRight},
    {on(Compare), compareTruth},
    {on(Compare), makeStrict},
    {on(Compare), compareUnextended},
    {on(Compare), compareTerms},
    {on(Compare), compareBitsInPlace},
    {on(Compare), testBits},
    {on(Compare), compareKnownFloats},
    {on(Compare), compareKnownAddresses},
    {on(Compare, PtrDiff), compareUncast},
    {on(Xor), invertComparison},
});

} // namespace

std::span<const Rule> comparisonRules() { return rules; }

} // namespace segue::ir::rules
