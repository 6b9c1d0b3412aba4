// Rules for conversions.
#include "ir/Fold.h"
#include "ir/analysis/Aliases.h"
#include "ir/passes/simplify/Rules.h"

namespace segue::ir::rules {
namespace {

using enum Opcode;

/// Two changes of width that can be one.
Value *mergeResizes(Rewriter &r, Instruction &i) {
  const auto *inner = dyn_cast<Instruction>(i.operand(0));
  if (!inner || !(inner->is(ZExt) || inner->is(i.opcode()) || (i.is(Trunc) && inner->is(SExt))))
    return nullptr;
  return r.resize(inner->operand(0), i.type(), inner->is(SExt));
}

/// ext (trunc x)  ->  x, if nothing was cut off;  zext (trunc x)  ->  x & m
Value *extendTruncated(Rewriter &r, Instruction &i) {
  Value *x = nullptr;
  if (!match(i.operand(0), trunc(bind(x))))
    return nullptr;
  const unsigned kept = i.operand(0)->type().bits();
  if (i.is(SExt) ? quickRange(x).fitsSigned(kept) : quickRange(x).fitsUnsigned(kept))
    return r.resize(x, i.type(), i.is(SExt));
  if (i.is(ZExt) && x->type() == i.type() && i.operand(0)->hasOneUse() && i.type().bits() <= r.layout().wordBits)
    return r.binary(And, x, APInt::getLowBitsSet(i.type().bits(), kept));
  return nullptr;
}

/// inttoptr (ptrtoint p + c)  ->  p + c. A variable term could lead to another object.
Value *restorePointer(Rewriter &r, Instruction &i) {
  Value *p = nullptr;
  Constant *c = nullptr;
  if (match(i.operand(0), ptrToInt(bind(p))) && p->type() == i.type())
    return p;
  if (match(i.operand(0), add(ptrToInt(bind(p)), bind(c))) && p->type() == i.type() && !i.type().hasSegment())
    return r.ptrAdd(p, c);
  return nullptr;
}

/// A cast of a cast that kept the address is one cast.
Value *mergePointerCasts(Rewriter &r, Instruction &i) {
  Value *source = uncast(i.operand(0));
  return source ? r.convert(PointerCast, source, i.type()) : nullptr;
}

/// `value` as a float of `type`, if it is a widened one or a constant that fits. Else null.
Value *narrowFloat(Rewriter &r, Value *value, Type type) {
  if (const Instruction *widened = as(FloatCast, value))
    return widened->operand(0)->type() == type && type.bits() < value->type().bits() ? widened->operand(0) : nullptr;
  if (!isa<Constant>(value))
    return nullptr;
  Value *narrow = r.convert(FloatCast, value, type);
  return r.convert(FloatCast, narrow, value->type()) == value ? narrow : nullptr;
}

/// (float)((double)a op (double)b)  ->  a op b. Rounding twice does no harm with more than twice the digits.
Value *narrowFloatOperation(Rewriter &r, Instruction &i) {
  if (Value *original = narrowFloat(r, i.operand(0), i.type()))
    return original;
  const auto *inner = dyn_cast<Instruction>(i.operand(0));
  if (!inner || !(on(inner->opcode()) & on(FAdd, FSub, FMul, FDiv)) || !inner->hasOneUse() ||
      llvm::APFloat::semanticsPrecision(floatSemantics(inner->type())) <
          (2 * llvm::APFloat::semanticsPrecision(floatSemantics(i.type()))) + 2)
    return nullptr;
  Value *a = narrowFloat(r, inner->operand(0), i.type()), *b = narrowFloat(r, inner->operand(1), i.type());
  return a && b ? r.binary(inner->opcode(), a, b) : nullptr;
}

/// (double)a < (double)b  ->  a < b
Value *narrowFloatComparison(Rewriter &r, Instruction &i) {
  const Instruction *widened = as(FloatCast, i.operand(0));
  if (!widened)
    return nullptr;
  const Type type = widened->operand(0)->type();
  Value *a = narrowFloat(r, i.operand(0), type), *b = narrowFloat(r, i.operand(1), type);
  return a && b ? r.compare(i.attributes.predicate, a, b) : nullptr;
}

/// join (part x #0, part x #1...)  ->  x
Value *rejoinParts(Rewriter &r, Instruction &i) {
  const Instruction *first = as(Part, i.operand(0));
  if (!first || first->operand(0)->type().bits() != i.type().bits())
    return nullptr;
  for (const Use &use : i.operandUses())
    if (const Instruction *part = as(Part, use.get());
        !part || part->operand(0) != first->operand(0) || part->attributes.immediate != use.index())
      return nullptr;
  return r.reinterpret(first->operand(0), i.type());
}

constexpr auto rules = std::to_array<Rule>({
    {on(Trunc, ZExt, SExt), mergeResizes},
    {on(ZExt, SExt), extendTruncated},
    {on(IntToPtr), restorePointer},
    {on(PointerCast), mergePointerCasts},
    {on(FloatCast), narrowFloatOperation},
    {on(Compare), narrowFloatComparison},
    {on(Join), rejoinParts, early},
});

} // namespace

std::span<const Rule> castRules() { return rules; }

} // namespace segue::ir::rules
