// Arithmetic on constants, exactly as the target would do it.
#include <llvm/ADT/APSInt.h>

#include "frontend/ast/StaticAddress.h"
#include "frontend/ast/Trees.h"

namespace segue::frontend {

using enum Operator;
using llvm::APFloat;
using llvm::APInt;

namespace {

constexpr auto toNearest = APFloat::rmNearestTiesToEven;

APInt bitsOf(const Expr &constant) {
  return {constant.type->bits, constant.integer, constant.type->isSigned, /*implicitTrunc=*/true};
}

bool holds(Operator op, std::partial_ordering order) {
  switch (op) {
  case Less: return std::is_lt(order);
  case Greater: return std::is_gt(order);
  case LessEqual: return std::is_lteq(order);
  case GreaterEqual: return std::is_gteq(order);
  case Equal: return std::is_eq(order);
  default: return std::is_neq(order);
  }
}

std::partial_ordering orderOf(const Expr &a, const Expr &b) {
  using Order = std::partial_ordering;
  if (a.is(ExprKind::Float))
    return std::array{Order::less, Order::equivalent, Order::greater,
                      Order::unordered}[a.floatValue().compare(b.floatValue())];
  return a.type->isSigned ? int64_t(a.integer) <=> int64_t(b.integer) : a.integer <=> b.integer;
}

bool isIdentity(Operator op, const Expr &right) {
  if (!right.is(ExprKind::Integer))
    return false;
  return op == Multiply || op == Divide ? right.integer == 1 : right.integer == 0 && op != And && op != Remainder;
}

} // namespace

Expr *Trees::foldConversion(Expr *value, QualType type) {
  if (type->isBool())
    return truthOf(*value) ? integer(type, *truthOf(*value)) : nullptr;
  if (!value->isConstant() || type->isVoid())
    return nullptr;
  bool ignored = false;
  if (value->is(ExprKind::Float)) {
    APFloat number = value->floatValue();
    if (type->isFloating()) {
      number.convert(semanticsOf(type), toNearest, &ignored);
      return floating(type, number);
    }
    llvm::APSInt whole(type->bits, !type->isSigned);
    overflowed |= number.convertToInteger(whole, APFloat::rmTowardZero, &ignored) == APFloat::opInvalidOp;
    return integer(type, whole.getZExtValue());
  }
  if (type->isFloating()) {
    APFloat number(semanticsOf(type));
    number.convertFromAPInt(bitsOf(*value), value->type->isSigned, toNearest);
    return floating(type, number);
  }
  const bool gainsSegment = value->type->isPointer() && type->isPointer() && type->bits > value->type->bits;
  return gainsSegment && value->integer ? nullptr : integer(type, value->integer);
}

Expr *Trees::reinterpret(Expr *value, QualType type) {
  if (value->is(ExprKind::Float))
    return integer(type, value->floatWords[0]);
  if (value->is(ExprKind::Integer))
    return floating(type, APFloat(semanticsOf(type), bitsOf(*value)));
  return node(ExprKind::Reinterpret, type, value);
}

Expr *Trees::negate(Expr *value) {
  if (value->type->isComplex())
    return let(value, [&](Expr *z) { return makeComplex(negate(part(z, 0)), negate(part(z, 1))); });
  if (value->is(ExprKind::Float))
    return floating(value->type, -value->floatValue());
  if (value->type->isFloating())
    return node(ExprKind::Negate, value->type, value);
  return arithmetic(Subtract, integer(value->type, 0), value);
}

Expr *Trees::foldIntegers(Operator op, const Expr &a, const Expr &b) {
  if ((op == Divide || op == Remainder) && b.integer == 0)
    return nullptr;
  const APInt x = bitsOf(a), y = bitsOf(b);
  const bool isSigned = a.type->isSigned;
  const unsigned count = std::min<uint64_t>(b.integer, a.type->bits);
  bool wraps = false;
  APInt result;
  switch (op) {
  case Add: result = x.sadd_ov(y, wraps); break;
  case Subtract: result = x.ssub_ov(y, wraps); break;
  case Multiply: result = x.smul_ov(y, wraps); break;
  case Divide: result = isSigned ? x.sdiv_ov(y, wraps) : x.udiv(y); break;
  case Remainder: result = isSigned ? x.srem(y) : x.urem(y); break;
  case And: result = x & y; break;
  case Or: result = x | y; break;
  case Xor: result = x ^ y; break;
  case ShiftRight: result = isSigned ? x.ashr(count) : x.lshr(count); break;
  default:
    result = x.shl(count);
    // Shifting a one into the sign is an idiom. Losing bits past it is a mistake.
    wraps = count < a.type->bits && !x.isNegative() && count > x.countl_zero();
  }
  overflowed |= wraps && isSigned;
  return integer(a.type, result.getZExtValue());
}

Expr *Trees::foldFloats(Operator op, const Expr &a, const Expr &b) {
  const APFloat x = a.floatValue(), y = b.floatValue();
  switch (op) {
  case Add: return floating(a.type, x + y);
  case Subtract: return floating(a.type, x - y);
  case Multiply: return floating(a.type, x * y);
  default: return floating(a.type, x / y);
  }
}

Expr *Trees::arithmetic(Operator op, Expr *a, Expr *b) {
  if (a->type->isComplex() || b->type->isComplex())
    return complexArithmetic(op, a, b);
  if (a->isConstant() && b->isConstant())
    if (Expr *folded = a->is(ExprKind::Float) ? foldFloats(op, *a, *b) : foldIntegers(op, *a, *b))
      return folded;
  if (isIdentity(op, *b))
    return a;
  Expr *made = node(ExprKind::Arithmetic, a->type, {a, b});
  made->op = op;
  return made;
}

Expr *Trees::compare(Operator op, Expr *a, Expr *b) {
  if (a->type->isComplex() || b->type->isComplex())
    return complexArithmetic(op, a, b);
  const bool hasSegments = a->type->isPointer() && a->type->bits > types_.layout().wordBits;
  const bool testsForZero = isEquality(op) && truthOf(*b) == false;
  if (testsForZero && truthOf(*a))
    return integer(types_.intType(), *truthOf(*a) == (op == NotEqual));
  const bool passesInfinity =
      b->is(ExprKind::Float) && b->floatValue().isInfinity() && op == (b->floatValue().isNegative() ? Less : Greater);
  if (passesInfinity && !a->hasEffects)
    return integer(types_.intType(), 0);
  if (a->isConstant() && b->isConstant() && !hasSegments)
    return integer(types_.intType(), holds(op, orderOf(*a, *b)));
  if (const std::optional<int64_t> bytes = a->type->isPointer() ? staticDistance(*a, *b, types_) : std::nullopt)
    return integer(types_.intType(), holds(op, *bytes <=> 0));
  Expr *made = node(ExprKind::Compare, types_.intType(), {a, b});
  made->op = op;
  return made;
}

Expr *Trees::pointerAdd(Expr *pointer, Expr *bytes) {
  if (isIdentity(Add, *bytes))
    return pointer;
  if (!pointer->is(ExprKind::Integer) || !bytes->is(ExprKind::Integer))
    return node(ExprKind::PointerAdd, pointer->type, {pointer, bytes});
  const ir::DataLayout &layout = types_.layout();
  const uint64_t offsetMask = llvm::maxUIntN(layout.wordBits);
  uint64_t segment = pointer->integer & ~offsetMask;
  uint64_t offset = (pointer->integer & offsetMask) + bytes->integer;
  if (types_.isHugePointer(pointer->type) && offset > offsetMask) {
    segment += offset >> layout.segmentShift << layout.wordBits;
    offset &= llvm::maxUIntN(layout.segmentShift);
  }
  return integer(pointer->type, segment | (offset & offsetMask));
}

Expr *Trees::pointerDiff(Expr *a, Expr *b, QualType type) {
  if (const std::optional<int64_t> bytes = staticDistance(*a, *b, types_))
    return integer(type, *bytes);
  if (!a->is(ExprKind::Integer) || !b->is(ExprKind::Integer) || types_.isHugePointer(a->type))
    return node(ExprKind::PointerDiff, type, {a, b});
  const uint64_t offsetMask = llvm::maxUIntN(types_.layout().wordBits);
  return integer(type, (a->integer & offsetMask) - (b->integer & offsetMask));
}

} // namespace segue::frontend
