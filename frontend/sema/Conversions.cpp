// Conversions, implicit and explicit (C23 6.3, 6.5.5, 6.5.17.2).
#include "frontend/ast/StaticAddress.h"
#include "frontend/sema/Expressions.h"

namespace segue::frontend {

using enum ExprKind;

namespace {

std::string describe(const Purpose &purpose) {
  if (purpose.kind != Purpose::Argument)
    return std::array{"assignment", "initialization", "", "return"}[purpose.kind];
  if (!purpose.callee)
    return format("argument {}", purpose.argument);
  return format("argument {} of '{}'", purpose.argument, purpose.callee->spelling());
}

bool differOnlyInSign(Types &types, QualType a, QualType b) {
  const auto isPlain = [](QualType type) { return type->isInteger() && type->isComplete && !type->isBool(); };
  return isPlain(a) && isPlain(b) && types.compatible(types.withSign(a, true), types.withSign(b, true));
}

} // namespace

bool isNullPointerConstant(const Expr &value) {
  if (value.type->is(TypeKind::Nullptr))
    return true;
  const bool isVoidPointer = value.type->isPointer() && value.type->base->isVoid() && !value.type->base.access();
  return value.is(Integer) && value.integer == 0 && (value.type->isInteger() || isVoidPointer);
}

Expr *Expressions::decayed(Expr *object) {
  if (Symbol *symbol = rootSymbol(*object))
    symbol->isAddressTaken = symbol->isRead = true;
  if (object->is(String) && object->type->size > types_.capacity(ir::AddressSpace::Near))
    return context_.reject(object->location, "this string needs {} bytes, but an object can have only {}",
                           object->type->size, types_.capacity(ir::AddressSpace::Near));
  if (object->is(Deref) && object->type->isFunction())
    return object->operand();
  return trees_.addressOf(object, types_.pointerTo(object->type->isArray() ? elementOf(object->type) : object->type));
}

/// C23 6.3.2.1: a bit-field is promoted by its width, not by its declared type.
QualType Expressions::valueType(const Expr &lvalue) {
  const Member *field = lvalue.bitField();
  const QualType type = lvalue.type.unqualified();
  const unsigned intBits = types_.platform().intBits;
  if (!field || type->bits < intBits || type->is(TypeKind::BitInt))
    return type;
  if (field->bitWidth <= intBits)
    return types_.integer(intBits, type->isSigned || field->bitWidth < intBits);
  const bool hasOwnWidth = field->bitWidth > 32 && field->bitWidth < type->bits; // As in gcc.
  return hasOwnWidth ? types_.bitInt(field->bitWidth, type->isSigned) : type;
}

Expr *Expressions::value(Expr *operand) {
  const QualType type = operand->type;
  if (type->isArray() || type->isFunction())
    return decayed(operand);
  if ((!operand->isLvalue && !operand->is(ExprKind::MemberOf)) || type->isInvalid())
    return operand;
  Symbol *symbol = rootSymbol(*operand);
  if (symbol)
    symbol->isRead = true;
  if (type->isVoid())
    return trees_.convert(trees_.addressOf(operand, types_.pointerTo(type)), type);
  if (!type->isComplete)
    return context_.reject(operand->location, "cannot use a value of the incomplete type '{}'", type);
  Expr *known = nullptr;
  if (context_.readsConstObjects || (symbol && symbol->isConstexpr))
    known = initialValue(*operand, trees_, types_, context_.readsConstObjects);
  return trees_.convert(known ? known : trees_.read(operand), valueType(*operand));
}

Expr *Expressions::promoted(Expr *operand) {
  operand = value(operand);
  return trees_.convert(operand, types_.promoted(operand->type));
}

Expr *Expressions::condition(Expr *operand) {
  operand = value(operand);
  if (operand->type->isComplex())
    return trees_.convert(operand, types_.boolType());
  if (operand->type->isScalar() || operand->isInvalid())
    return operand;
  return context_.reject(operand->location, "a condition must be a number or a pointer, not '{}'", operand->type);
}

void Expressions::warnIfUnused(const Expr &operand) {
  if (operand.is(Comma))
    return warnIfUnused(*operand.operand(1));
  if (operand.is(Call) && operand.operand()->is(AddressOf)) {
    const Symbol *callee = rootSymbol(*operand.operand()->operand());
    if (callee && callee->properties.mustUseResult && !operand.type->isVoid())
      context_.warn(Warning::UnusedResult, operand.location, "the result of '{}' should not be ignored",
                    callee->spelling());
  }
  const bool isComputed = !operand.hasEffects || operand.is(Compare) || operand.is(Arithmetic);
  const bool isQuiet = operand.type->isVoid() || operand.isExplicitCast || operand.isInvalid() ||
                       (operand.isConstant() && operand.isParenthesized) || context_.unevaluated;
  if (isComputed && !isQuiet)
    context_.warn(Warning::UnusedValue, operand.location, "this value is computed but never used");
}

Expr *Expressions::discarded(Expr *operand) {
  operand = value(operand);
  warnIfUnused(*operand);
  return operand;
}

void Expressions::checkNarrowing(const Expr &pointer, QualType type, bool isExplicit) {
  if (type->bits >= pointer.type->bits || isNullPointerConstant(pointer))
    return;
  const Expr *object = pointedObject(pointer);
  if (object && (object->is(Name) || object->is(CompoundLiteral)) && object->symbol->isLocal()) {
    if (types_.spaceOf(types_.voidType()) != ir::AddressSpace::Near)
      context_
          .warn(Warning::StackToNear, pointer.location,
                "a near pointer cannot reach '{}', because this model keeps the stack outside the data segment",
                object->symbol->spelling())
          .note("use a far pointer, or make the variable static");
    return;
  }
  const bool isStatic = object && (object->is(Name) || object->is(String));
  if (!isExplicit && !(isStatic && types_.spaceOfStatic(object->type) == ir::AddressSpace::Near))
    context_.warn(Warning::FarToNear, pointer.location, "converting '{}' to '{}' loses the segment", pointer.type, type)
        .note("use a far pointer, or a cast if the offset is all that is wanted");
}

void Expressions::checkConstantFits(Expr &constant, QualType type) {
  if (!constant.isConstant() || !type->isInteger() || type->isBool() || context_.unevaluated)
    return;
  trees_.overflowed = false;
  const Expr *result = trees_.convert(trees_.convert(&constant, type), types_[TypeKind::LongLong]);
  const bool losesBits = constant.is(Integer) && !llvm::isUIntN(type->bits, constant.integer) &&
                         !llvm::isIntN(type->bits, llvm::SignExtend64(constant.integer, constant.type->bits));
  if (std::exchange(trees_.overflowed, false) || losesBits)
    context_.warn(Warning::Overflow, constant.location, "this constant does not fit in '{}', and becomes {}", type,
                  int64_t(result->integer));
}

Expr *Expressions::convertedPointer(Expr *pointer, QualType type, const Purpose &purpose) {
  const QualType from = pointer->type->base, to = type->base;
  const bool sameCalls = !from->isFunction() || types_.spaceOf(from) == types_.spaceOf(to);
  if (from->isVoid() || to->isVoid() || (sameCalls && types_.compatible(from.unqualified(), to.unqualified()))) {
    if (const unsigned lost = from.access() & ~to.access(); lost && !from->isFunction())
      context_.warn(Warning::DiscardedQualifiers, pointer->location, "{} drops a qualifier in converting '{}' to '{}'",
                    describe(purpose), pointer->type, type);
  } else if (differOnlyInSign(types_, from, to)) {
    context_.warn(Warning::PointerSign, pointer->location, "{} converts '{}' to '{}', whose target differs in sign",
                  describe(purpose), pointer->type, type);
  } else {
    context_.tolerate(Warning::IncompatiblePointers, pointer->location, "{} converts '{}' to the incompatible '{}'",
                      describe(purpose), pointer->type, type);
    return trees_.convert(pointer, type);
  }
  checkNarrowing(*pointer, type, /*isExplicit=*/false);
  return trees_.convert(pointer, type);
}

/// C23 6.5.17.2.
Expr *Expressions::assignable(Expr *operand, QualType type, const Purpose &purpose) {
  operand = value(operand);
  type = type.unqualified();
  const QualType from = operand->type;
  if (from->isInvalid() || type->isInvalid())
    return trees_.invalid();
  trees_.location = operand->location;
  if (type->isArithmetic() && from->isArithmetic()) {
    checkConstantFits(*operand, type);
    return trees_.convert(operand, type);
  }
  if ((type->isPointerLike() && isNullPointerConstant(*operand)) || (type->isBool() && from->isPointerLike()))
    return trees_.convert(operand, type);
  if (type->isPointer() && from->isPointer())
    return convertedPointer(operand, type, purpose);
  if ((type->isPointer() && from->isInteger()) || (type->isInteger() && from->isPointer())) {
    context_.tolerate(Warning::IntConversion, operand->location, "{} converts '{}' to '{}' without a cast",
                      describe(purpose), from, type);
    return trees_.convert(operand, type);
  }
  if (type->isRecord() && types_.compatible(type, from.unqualified()))
    return operand;
  return context_.reject(operand->location, "{} cannot convert '{}' to '{}'", describe(purpose), from, type);
}

Expr *Expressions::castToUnion(SourceLocation where, QualType type, Expr *operand) {
  for (const Member &member : type->tag->members) {
    if (member.isBitField || !types_.compatible(member.type.unqualified(), operand->type))
      continue;
    context_.noteExtension(where, "casts to a union");
    const Initializer::Item item{.size = member.type->size, .value = operand};
    Symbol *symbol = context_.hiddenSymbol(SymbolKind::Automatic, type, where);
    symbol->initializer = context_.arena.make(Initializer{context_.arena.copy(llvm::ArrayRef(item)), type->size});
    return trees_.read(compoundLiteral(symbol));
  }
  return context_.reject(where, "cannot cast '{}' to '{}', which has no member of that type", operand->type, type);
}

/// C23 6.5.5.
Expr *Expressions::cast(SourceLocation where, QualType type, Expr *operand) {
  operand = value(operand);
  type = type.unqualified();
  const QualType from = operand->type;
  if (from->isInvalid() || type->isInvalid())
    return trees_.invalid();
  trees_.location = where;
  if (type->isRecord() && types_.compatible(type, from))
    return operand;
  if (type->is(TypeKind::Union))
    return castToUnion(where, type, operand);
  const auto holdsAddress = [](QualType side) { return side->isPointer() || side->isInteger(); };
  const bool isAllowed = (type->isArithmetic() && from->isArithmetic()) || (holdsAddress(type) && holdsAddress(from)) ||
                         (type->isPointerLike() && isNullPointerConstant(*operand)) ||
                         (type->isBool() && from->isPointerLike());
  if (!type->isVoid() && (!isAllowed || !type->isComplete))
    return context_.reject(where, "cannot cast '{}' to '{}'", from, type);
  if (type->isPointer() && from->isPointer())
    checkNarrowing(*operand, type, /*isExplicit=*/true);
  Expr *result = trees_.convert(operand, type);
  result->isExplicitCast = true;
  return result;
}

Expr *Expressions::integerConstant(Expr *operand, std::string_view what) {
  operand = value(operand);
  if (operand->isIntegerConstant())
    return operand;
  if (operand->isInvalid())
    return nullptr;
  if (operand->type->isInteger())
    context_.error(operand->location, "{} must be a constant", what);
  else
    context_.error(operand->location, "{} must be an integer, not '{}'", what, operand->type);
  return nullptr;
}

} // namespace segue::frontend
