// Rules for masks and shifts, and those that follow from which bits are known and which are wanted. Small CPUs shift
// one bit at a time, so a mask is always preferred to a second shift.
#include <bit>

#include "ir/passes/narrowing/DemandedBits.h"
#include "ir/passes/simplify/Rules.h"

namespace segue::ir::rules {
namespace {

using enum Opcode;

constexpr unsigned demandDepth = 4;

/// An operation whose range holds one value is that value.
Value *knownResult(Rewriter &r, Instruction &i) {
  const std::optional<uint64_t> only = quickRange(&i).single();
  return only ? r.constant(i.type(), int64_t(*only)) : nullptr;
}

/// Signed operations on operands that are never negative become the cheaper unsigned ones.
Value *dropSign(Rewriter &r, Instruction &i) {
  if (!llvm::all_of(i.operands(), [](Value *operand) { return quickRange(operand).isNonNegative(); }) &&
      !(i.is(AShr) && quickRange(i.operand(0)).isNonNegative()))
    return nullptr;
  if (i.is(SExt))
    return r.convert(ZExt, i.operand(0), i.type());
  const Opcode division = i.is(SDiv) ? UDiv : URem;
  return r.binary(i.is(AShr) ? LShr : division, i.operand(0), i.operand(1), i.attributes);
}

/// The operand of a bitwise operation or sum that has the same `wanted` bits as its result, or null.
Value *equivalentOperand(const Instruction &i, uint64_t wanted) {
  if (!(on(i.opcode()) & on(And, Or, Xor, Add)))
    return nullptr;
  for (const unsigned side : {1U, 0U}) {
    const Range other = quickRange(i.operand(side));
    uint64_t harmless = i.is(And) ? other.ones() : other.zeros();
    if (i.is(And) || i.is(Or)) {
      const Range kept = quickRange(i.operand(1 - side));
      harmless |= i.is(And) ? kept.zeros() : kept.ones();
    }
    // A carry can come from any lower bit.
    const uint64_t affected = i.is(Add) ? llvm::maskTrailingOnes<uint64_t>(std::bit_width(wanted)) : wanted;
    if ((affected & ~harmless) == 0)
      return i.operand(1 - side);
  }
  return nullptr;
}

/// x & m  ->  x, if the mask clears nothing that could be set; and likewise for `or`
Value *dropIdleOperand(Rewriter &, Instruction &i) {
  return i.type().bits() <= 64 ? equivalentOperand(i, llvm::maxUIntN(i.type().bits())) : nullptr;
}

/// Simplifies an operand of `i`, given that only the `wanted` bits of its result matter.
bool simplifyOperands(Rewriter &r, Instruction &i, uint64_t wanted, unsigned depth) {
  for (Use &use : i.operandUses()) {
    auto *operand = dyn_cast<Instruction>(use.get());
    if (!operand || !operand->isPure() || !operand->type().isInteger() || operand->type().bits() > 64)
      continue;
    const uint64_t needed = DemandedBits::ofOperand(use, wanted), all = llvm::maxUIntN(operand->type().bits());
    if (needed == all)
      continue;
    unsigned amount = 0;
    if (Value *simpler = equivalentOperand(*operand, needed))
      r.replace(use, simpler);
    else if (!operand->hasOneUse())
      continue;
    else if (operand->is(SExt) && llvm::isUIntN(operand->operand(0)->type().bits(), needed) &&
             !operand->operand(0)->type().isBoolean())
      operand->setOpcode(ZExt);
    else if (match(operand, ashr(any(), count(amount, operand->type().bits()))) && needed <= all >> amount)
      operand->setOpcode(LShr);
    else if (depth == 0 || !simplifyOperands(r, *operand, needed, depth - 1))
      continue;
    i.attributes.noSignedWrap = i.attributes.noUnsignedWrap = i.attributes.exact = false;
    r.replace(use, use.get()); // So that it is looked at again.
    return true;
  }
  return false;
}

/// Skips the work that only affects bits which are then thrown away.
Value *dropUnwantedBits(Rewriter &r, Instruction &i) {
  return i.type().bits() <= 64 && simplifyOperands(r, i, llvm::maxUIntN(i.type().bits()), demandDepth) ? &i : nullptr;
}

/// (x >> a) >> b  ->  x >> (a + b), in either direction
Value *mergeShifts(Rewriter &r, Instruction &i) {
  const unsigned bits = i.type().bits();
  Value *x = nullptr;
  unsigned a = 0, b = 0;
  if (!match(&i, operation(i.opcode(), oneUse(operation(i.opcode(), bind(x), count(a, bits))), count(b, bits))))
    return nullptr;
  if (a + b >= bits && !i.is(AShr))
    return r.constant(i.type(), 0);
  const bool noWrap = i.attributes.noSignedWrap && cast<Instruction>(i.operand(0))->attributes.noSignedWrap;
  return r.binary(i.opcode(), x, r.constant(i.type(), std::min(a + b, bits - 1)), {.noSignedWrap = noWrap});
}

/// ((x >> a) & m) << b  ->  (x >> (a - b)) & m', and likewise for a left shift and then a logical right one
Value *cancelShifts(Rewriter &r, Instruction &i) {
  const unsigned bits = i.type().bits();
  Value *inner = i.operand(0), *x = nullptr;
  APInt mask = APInt::getAllOnes(bits);
  if (Constant *c = nullptr; match(inner, oneUse(bitAnd(bind(x), bind(c))))) {
    inner = x;
    mask = c->bits();
  }
  const auto *first = dyn_cast<Instruction>(inner);
  unsigned a = 0, b = 0;
  if (!first || !(i.is(Shl) ? first->is(LShr) || first->is(AShr) : first->is(Shl)) ||
      !match(first->operand(1), count(a, bits)) || !match(i.operand(1), count(b, bits)))
    return nullptr;
  // While the first shift has other uses, only a shorter one in its place is a gain.
  if (!first->hasOneUse() && a >= 2 * b)
    return nullptr;
  const APInt all = APInt::getAllOnes(bits);
  if (!first->is(AShr))
    mask &= first->is(Shl) ? all.shl(a) : all.lshr(a);
  Value *shifted = r.binary(a > b ? first->opcode() : i.opcode(), first->operand(0), a > b ? a - b : b - a);
  if (first->attributes.exact && inner == i.operand(0))
    return shifted;
  return r.binary(And, shifted, i.is(Shl) ? mask.shl(b) : mask.lshr(b));
}

/// (x << n) >> n, with sign  ->  sext (trunc x), or x itself if no bit was lost
Value *shiftsExtendSign(Rewriter &r, Instruction &i) {
  const unsigned bits = i.type().bits();
  Value *x = nullptr;
  unsigned a = 0, b = 0;
  if (!match(&i, ashr(shl(bind(x), count(a, bits)), count(b, bits))) || a != b)
    return nullptr;
  if (cast<Instruction>(i.operand(0))->attributes.noSignedWrap || quickRange(x).fitsSigned(bits - a))
    return x;
  if (bits - a < 8 || !std::has_single_bit(bits - a))
    return nullptr;
  return r.convert(SExt, r.convert(Trunc, x, Type::integer(bits - a)), i.type());
}

/// (x & a) | (x & b)  ->  x & (a | b), and the like
Value *factorMask(Rewriter &r, Instruction &i) {
  const Instruction *left = as(And, i.operand(0));
  if (!left || !left->hasOneUse())
    return nullptr;
  for (const unsigned side : {0U, 1U}) {
    Value *shared = left->operand(side), *other = nullptr;
    if (match(i.operand(1), oneUse(bitAnd(is(shared), bind(other)))))
      return r.binary(And, r.binary(i.opcode(), left->operand(1 - side), other), shared);
  }
  return nullptr;
}

/// (x & a) + (x & b)  ->  x & (a | b), if the masks share no bit
Value *joinFields(Rewriter &r, Instruction &i) {
  Value *x = nullptr;
  Constant *a = nullptr, *b = nullptr;
  if (!match(&i, add(bitAnd(bind(x), bind(a)), bitAnd(is(x), bind(b)))) || a->bits().intersects(b->bits()))
    return nullptr;
  return r.binary(And, x, a->bits() | b->bits());
}

/// (a ^ b) ^ b  ->  a;  (a & b) | b  ->  b;  (a | b) & b  ->  b;  (a & b) & b  ->  a & b
Value *absorbRepeatedOperand(Rewriter &, Instruction &i) {
  for (const unsigned side : {0U, 1U}) {
    Value *b = i.operand(side), *inner = i.operand(1 - side), *a = nullptr;
    if (match(inner, operation(i.opcode(), is(b), bind(a))))
      return i.is(Xor) ? a : inner;
    if (!i.is(Xor) && match(inner, operation(i.is(And) ? Or : And, is(b), any())))
      return b;
  }
  return nullptr;
}

/// ~x + 1  ->  -x
Value *complementAndAdd(Rewriter &r, Instruction &i) {
  Value *x = nullptr;
  return match(&i, add(bitNot(bind(x)), number(1))) ? r.negate(x) : nullptr;
}

constexpr auto rules = std::to_array<Rule>({
    {on(And, Or, LShr, AShr, Shl, UDiv, URem, Trunc, Compare), knownResult},
    {on(SDiv, SRem, AShr, SExt), dropSign},
    {on(And, Or), dropIdleOperand},
    {on(And, Trunc, Shl, LShr, AShr), dropUnwantedBits},
    {on(Shl, LShr, AShr), mergeShifts},
    {on(Shl, LShr), cancelShifts},
    {on(AShr), shiftsExtendSign},
    {on(Or, Xor), factorMask},
    {on(And, Or, Xor), absorbRepeatedOperand},
    {on(Add), joinFields},
    {on(Add), complementAndAdd},
});

} // namespace

std::span<const Rule> bitRules() { return rules; }

} // namespace segue::ir::rules
