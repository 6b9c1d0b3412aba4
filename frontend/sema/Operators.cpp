// The unary, binary, conditional and assignment operators (C23 6.5.4 to 6.5.18).
#include "frontend/sema/Expressions.h"

namespace segue::frontend {

using enum Operator;

namespace {

std::string_view spelling(Operator op) {
  return std::array{"",  "*", "/", "%",  "+",  "-",  "<<", ">>", "&", "^",
                    "|", "<", ">", "<=", ">=", "==", "!=", "&&", "||"}[size_t(op)];
}

bool needsIntegers(Operator op) { return op == Remainder || (op >= ShiftLeft && op <= Or); }

QualType realTypeOf(QualType type) { return type->isComplex() ? type->base : type; }

bool mayBeNegative(const Expr &value) {
  if (!value.type->isSigned || value.is(ExprKind::Compare))
    return false;
  if (value.is(ExprKind::Convert) && value.operand()->type->bits < value.type->bits)
    return mayBeNegative(*value.operand());
  if (value.is(ExprKind::Arithmetic) && value.op == And)
    return mayBeNegative(*value.operand(0)) && mayBeNegative(*value.operand(1));
  if (value.is(ExprKind::Arithmetic) && value.op != Subtract)
    return mayBeNegative(*value.operand(0)) || mayBeNegative(*value.operand(1));
  return !value.is(ExprKind::Integer) || value.isNegativeConstant();
}

} // namespace

Expr *Expressions::reportOverflow(SourceLocation where, Expr *result) {
  if (!std::exchange(trees_.overflowed, false) || !result->is(ExprKind::Integer) || context_.unevaluated)
    return result;
  const Diagnostics::Report report =
      context_.warn(Warning::Overflow, where, "this overflows '{}', which has {} bits, and gives {}", result->type,
                    unsigned(result->type->bits), int64_t(result->integer));
  if (result->type->bits < types_.platform().longBits)
    report.note("make an operand 'long', as with the suffix 'L'");
  return result;
}

/// C23 6.5.4.4.
Expr *Expressions::unary(SourceLocation where, Operator op, Expr *operand) {
  operand = op == LogicalOr ? condition(operand) : promoted(operand);
  if (operand->isInvalid())
    return operand;
  trees_.location = where;
  trees_.overflowed = false;
  if (op == LogicalOr) {
    Expr *result = trees_.logicalNot(operand);
    result->isParenthesized = true; // It binds tighter than the comparison that it is made of.
    return result;
  }
  if (!operand->type->isArithmetic() || (op == Xor && operand->type->isFloating()))
    return context_.reject(where, "'{}' cannot be applied to '{}'", op == Xor ? "~" : spelling(op), operand->type);
  if (op == Add)
    return operand;
  if (op == Xor && operand->type->isComplex())
    return trees_.let(operand,
                      [&](Expr *z) { return trees_.makeComplex(trees_.part(z, 0), trees_.negate(trees_.part(z, 1))); });
  Expr *result = op == Xor ? trees_.arithmetic(Xor, operand, UINT64_MAX) : trees_.negate(operand);
  result->isParenthesized = !result->isConstant();
  return reportOverflow(where, result);
}

/// The real type in which two arithmetic operands, or their parts, are combined.
QualType Expressions::commonArithmetic(QualType a, QualType b) {
  if (a->isComplex() && b->isComplex() && a->base->kind == b->base->kind)
    return a->base;
  return types_.common(types_.promoted(realTypeOf(a)), types_.promoted(realTypeOf(b)));
}

Expr *Expressions::arithmetic(SourceLocation where, Operator op, Expr *a, Expr *b) {
  const bool isComplex = a->type->isComplex() || b->type->isComplex();
  if ((needsIntegers(op) && !(a->type->isInteger() && b->type->isInteger())) ||
      (isComplex && isComparison(op) && !isEquality(op)))
    return nullptr;
  const QualType common = commonArithmetic(a->type, b->type);
  if (isComparison(op) && !common->isSigned && context_.warnings.enabled(Warning::SignCompare) &&
      (mayBeNegative(*a) || mayBeNegative(*b)))
    context_.warn(Warning::SignCompare, where, "comparing '{}' with '{}' makes a negative value a large one", a->type,
                  b->type);
  const auto widened = [&](Expr *x) {
    return trees_.convert(x, x->type->isComplex() ? types_.complexOf(common) : common);
  };
  a = widened(a);
  b = widened(b);
  if (isComparison(op))
    return trees_.compare(op, a, b);
  if ((op == Divide || op == Remainder) && b->isIntegerConstant() && !b->integer && !context_.unevaluated)
    context_.warn(Warning::DivisionByZero, where, "division by zero");
  return reportOverflow(where, trees_.arithmetic(op, a, b));
}

/// C23 6.5.8.
Expr *Expressions::shift(SourceLocation where, Operator op, Expr *a, Expr *b) {
  if (!a->type->isInteger() || !b->type->isInteger())
    return nullptr;
  a = promoted(a);
  b = promoted(b);
  if (b->is(ExprKind::Integer) && b->integer >= a->type->bits && !context_.unevaluated)
    context_.warn(Warning::ShiftCount, where, "cannot shift by {}, because '{}' has {} bits", int64_t(b->integer),
                  a->type, unsigned(a->type->bits));
  return reportOverflow(where, trees_.arithmetic(op, a, b));
}

bool Expressions::checkSteppable(SourceLocation where, QualType pointer) {
  const QualType target = pointer->base;
  if (target->isVoid() || target->isFunction())
    context_.noteExtension(where, "arithmetic on pointers to 'void' or functions");
  else if (!target->isComplete)
    context_.error(where, "cannot step over '{}', whose size is not known", target.unqualified());
  return target->isComplete || target->isVoid();
}

/// C23 6.5.7.
Expr *Expressions::step(SourceLocation where, Operator op, Expr *pointer, Expr *index) {
  if (!checkSteppable(where, pointer->type))
    return trees_.invalid();
  const QualType offset = types_.offsetType(pointer->type);
  Expr *bytes =
      trees_.arithmetic(Multiply, trees_.convert(index, offset), trees_.convert(byteSize(pointer->type->base), offset));
  return trees_.pointerAdd(pointer, op == Subtract ? trees_.negate(bytes) : bytes);
}

/// C23 6.5.7. On a small CPU the difference in bytes may need one bit more than the difference in elements.
Expr *Expressions::difference(SourceLocation where, Expr *a, Expr *b) {
  const QualType target = a->type->base;
  if (!types_.compatible(target.unqualified(), b->type->base.unqualified()) && target->size != b->type->base->size)
    return nullptr;
  if (!checkSteppable(where, a->type))
    return trees_.invalid();
  const QualType pointer = commonPointer(where, *a, *b, "subtraction");
  const QualType wide = types_.integer(std::max(32U, types_.layout().wordBits), true);
  const QualType result = types_.isHugePointer(pointer) ? wide : types_.differenceType();
  const QualType exact = target->size == 1 ? result : wide;
  Expr *bytes = trees_.pointerDiff(trees_.convert(a, pointer), trees_.convert(b, pointer), exact);
  Expr *count = trees_.arithmetic(Divide, bytes, trees_.convert(byteSize(target), exact));
  count->isExact = true;
  return trees_.convert(count, result);
}

/// The type that can hold either operand, at least one of which is a pointer.
QualType Expressions::commonPointer(SourceLocation where, const Expr &a, const Expr &b, std::string_view operation) {
  if (isNullPointerConstant(b) && a.type->isPointerLike() && (a.type->isPointer() || !b.type->isPointer()))
    return a.type;
  if (isNullPointerConstant(a) && b.type->isPointerLike())
    return b.type;
  if (!a.type->isPointer() || !b.type->isPointer()) {
    context_.tolerate(Warning::IntConversion, where, "{} mixes '{}' and '{}' without a cast", operation, a.type,
                      b.type);
    return a.type->isPointerLike() ? a.type : b.type;
  }
  const QualType x = a.type->base, y = b.type->base;
  QualType target = types_.voidType();
  if (types_.compatible(x.unqualified(), y.unqualified()))
    target = types_.composite(x.unqualified(), y.unqualified());
  else if (!x->isVoid() && !y->isVoid())
    context_.tolerate(Warning::IncompatiblePointers, where, "{} mixes the incompatible '{}' and '{}'", operation,
                      a.type, b.type);
  const auto reach = [&](QualType pointer) { return std::pair(pointer->bits, types_.isHugePointer(pointer)); };
  const QualType wider = reach(a.type) < reach(b.type) ? b.type : a.type;
  target = target.with(x.access() | y.access()).at(wider->base.distance());
  const QualType common = types_.pointerTo(target);
  return common->bits < wider->bits ? types_.pointerTo(target.at(Distance::Far)) : common;
}

/// C23 6.5.9 and 6.5.10.
Expr *Expressions::comparePointers(SourceLocation where, Operator op, Expr *a, Expr *b) {
  const auto suits = [&](QualType type) {
    return type->isPointer() || type->isInteger() || (type->is(TypeKind::Nullptr) && isEquality(op));
  };
  if (!suits(a->type) || !suits(b->type))
    return nullptr;
  const QualType common = commonPointer(where, *a, *b, "comparison");
  return trees_.compare(op, trees_.convert(a, common), trees_.convert(b, common));
}

Expr *Expressions::combine(SourceLocation where, Operator op, Expr *a, Expr *b) {
  if (a->isInvalid() || b->isInvalid())
    return trees_.invalid();
  trees_.location = where;
  trees_.overflowed = false;
  const QualType x = a->type, y = b->type;
  Expr *result = nullptr;
  if (isShift(op))
    result = shift(where, op, a, b);
  else if (x->isArithmetic() && y->isArithmetic())
    result = arithmetic(where, op, a, b);
  else if (isComparison(op))
    result = comparePointers(where, op, a, b);
  else if ((op == Add || op == Subtract) && x->isPointer() && y->isInteger())
    result = step(where, op, a, b);
  else if (op == Add && x->isInteger() && y->isPointer())
    result = step(where, op, b, a);
  else if (op == Subtract && x->isPointer() && y->isPointer())
    result = difference(where, a, b);
  return result ? result : context_.reject(where, "'{}' cannot be applied to '{}' and '{}'", spelling(op), x, y);
}

void Expressions::checkPrecedence(Operator op, const Expr &operand) {
  if (operand.isParenthesized || operand.isExplicitCast)
    return;
  const Operator inner = operand.is(ExprKind::LogicalAnd) ? LogicalAnd : operand.op;
  const bool surprises = (op >= And && op <= Or && isComparison(inner)) || (op == LogicalOr && inner == LogicalAnd) ||
                         (isShift(op) && (inner == Add || inner == Subtract));
  if (surprises)
    context_.warn(Warning::Parentheses, operand.location, "'{}' binds tighter than '{}'; add parentheses",
                  spelling(inner), spelling(op));
}

Expr *Expressions::binary(SourceLocation where, Operator op, Expr *left, Expr *right) {
  checkPrecedence(op, *left);
  checkPrecedence(op, *right);
  const bool isLogical = op == LogicalAnd || op == LogicalOr;
  Expr *a = isLogical ? condition(left) : value(left);
  Expr *b = isLogical ? condition(right) : value(right);
  if (!isLogical || a->isInvalid() || b->isInvalid())
    return combine(where, op, a, b);
  trees_.location = where;
  return trees_.logical(op, a, b);
}

/// C23 6.5.16.
QualType Expressions::commonOfBranches(SourceLocation where, const Expr &a, const Expr &b) {
  const QualType x = a.type, y = b.type;
  if (x->isArithmetic() && y->isArithmetic())
    return x->isComplex() || y->isComplex() ? types_.complexOf(commonArithmetic(x, y)) : commonArithmetic(x, y);
  if (x->isVoid() || y->isVoid())
    return types_.voidType();
  if (x->isRecord() && types_.compatible(x, y))
    return x;
  if ((x->isPointerLike() || x->isInteger()) && (y->isPointerLike() || y->isInteger()))
    return commonPointer(where, a, b, "'?:'");
  context_.error(where, "the branches of '?:' have the mismatched types '{}' and '{}'", x, y);
  return types_.invalid();
}

Expr *Expressions::conditional(SourceLocation where, Expr *test, Expr *ifTrue, Expr *ifFalse) {
  if (!ifTrue) {
    test = value(test);
    return trees_.let(test, [&](Expr *shared) { return conditional(where, shared, shared, ifFalse); });
  }
  test = condition(test);
  Expr *a = value(ifTrue), *b = value(ifFalse);
  if (test->isInvalid() || a->isInvalid() || b->isInvalid())
    return trees_.invalid();
  const QualType type = commonOfBranches(where, *a, *b);
  if (type->isInvalid())
    return trees_.invalid();
  trees_.location = where;
  return type->isRecord() ? trees_.conditional(test, a, b)
                          : trees_.conditional(test, trees_.convert(a, type), trees_.convert(b, type));
}

Expr *Expressions::comma(SourceLocation where, Expr *first, Expr *second) {
  first = discarded(first);
  second = value(second);
  trees_.location = where;
  return trees_.comma(first, second);
}

/// C23 6.3.3.1.
bool Expressions::checkModifiable(SourceLocation where, Expr *target) {
  const QualType type = target->type;
  Symbol *symbol = rootSymbol(*target);
  if (type->isInvalid())
    return false;
  if (!target->isLvalue) {
    context_.error(where, "cannot assign to a {}", type->isFunction() ? "function" : "value that is not an object");
  } else if (type->isArray()) {
    context_.error(where, "cannot assign to an array; copy its elements");
  } else if (!type->isComplete) {
    context_.error(where, "cannot assign to an object of the incomplete type '{}'", type);
  } else if (type.isConst() || (type->tag && type->tag->hasConstMember)) {
    context_.error(where, "cannot assign to {}, because {} 'const'",
                   target->is(ExprKind::Name) ? format("'{}'", symbol->spelling()) : "this object",
                   type.isConst() ? "it is" : "a member is");
  } else {
    if (symbol)
      symbol->isAssigned = true;
    return true;
  }
  return false;
}

/// C23 6.5.17.2.
Expr *Expressions::assign(SourceLocation where, Expr *target, Expr *source) {
  if (!checkModifiable(where, target))
    return trees_.invalid();
  source = assignable(source, target->type, {});
  trees_.location = where;
  return source->isInvalid() ? source : trees_.convert(trees_.assign(target, source), valueType(*target));
}

/// C23 6.5.17.3. The right operand is evaluated first, so that a call in it cannot come between the read and the write.
Expr *Expressions::update(SourceLocation where, ExprKind kind, Operator op, Expr *target, Expr *source) {
  if (!checkModifiable(where, target))
    return trees_.invalid();
  if (Symbol *symbol = rootSymbol(*target))
    symbol->isRead = true;
  const QualType type = target->type.unqualified();
  const auto updateBy = [&](Expr *amount) {
    Expr *old = trees_.node(ExprKind::Bound, type);
    Expr *computed = combine(where, op, trees_.convert(old, valueType(*target)), amount);
    computed->location = where;
    ++context_.unevaluated;
    computed = assignable(computed, type, {});
    --context_.unevaluated;
    if (computed->isInvalid())
      return computed;
    return trees_.convert(trees_.node(kind, type, {target, old, computed}), valueType(*target));
  };
  source = value(source);
  return source->hasEffects ? trees_.let(source, updateBy) : updateBy(source);
}

} // namespace segue::frontend
