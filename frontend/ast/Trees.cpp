// Making expression nodes.
#include "frontend/ast/Trees.h"

namespace segue::frontend {

using enum ExprKind;

namespace {

bool isEffect(ExprKind kind, llvm::ArrayRef<Expr *> operands) {
  switch (kind) {
  case Assign:
  case Update:
  case PostUpdate:
  case Call:
  case Statements:
  case CompoundLiteral:
  case NextArgument:
  case StackAllocate:
  case Unreachable: return true;
  case Read: return operands[0]->type.isVolatile();
  default: return false;
  }
}

/// The constant address of an object that is reached from a constant pointer, as in `&((T *)0)->member`.
std::optional<uint64_t> absoluteAddress(const Expr &object) {
  if (object.is(Deref) && object.operand()->is(Integer))
    return object.operand()->integer;
  if (!object.is(MemberOf) || object.member->displacement)
    return std::nullopt;
  return absoluteAddress(*object.operand()).transform([&](uint64_t base) { return base + object.member->offset; });
}

} // namespace

std::optional<bool> truthOf(const Expr &value) {
  if (value.is(Integer))
    return value.integer != 0;
  if (value.is(Float))
    return !value.floatValue().isZero();
  if (value.is(AddressOf) &&
      (value.operand()->is(Name) ? !value.operand()->symbol->properties.isWeak : value.operand()->is(String)))
    return true;
  return std::nullopt;
}

Expr *Trees::node(ExprKind kind, QualType type, llvm::ArrayRef<Expr *> operands) {
  auto *made = new (arena_.allocate(sizeof(Expr) + (operands.size() * sizeof(void *)), alignof(Expr)))
      Expr{.kind = kind,
           .hasEffects = isEffect(kind, operands),
           .operandCount = uint16_t(operands.size()),
           .location = location,
           .type = type};
  std::uninitialized_copy(operands.begin(), operands.end(), reinterpret_cast<Expr **>(made + 1));
  for (const Expr *operand : operands) {
    made->hasEffects |= operand->hasEffects;
    made->depth = std::max<uint16_t>(made->depth, std::min(operand->depth + 1, UINT16_MAX));
  }
  return made;
}

Expr *Trees::integer(QualType type, uint64_t value) {
  Expr *made = node(Integer, type.unqualified());
  made->integer = type->isSigned ? llvm::SignExtend64(value, type->bits) : value & llvm::maxUIntN(type->bits);
  return made;
}

Expr *Trees::floating(QualType type, const llvm::APFloat &value) {
  const llvm::APInt bits = value.bitcastToAPInt();
  const uint64_t *words = bits.getRawData();
  Expr *made = node(Float, type.unqualified());
  made->floatWords = arena_.make(std::array{words[0], bits.getNumWords() > 1 ? words[1] : 0})->data();
  return made;
}

Expr *Trees::name(Symbol *symbol) {
  Expr *made = node(Name, symbol->type);
  made->symbol = symbol;
  made->isLvalue = symbol->kind != SymbolKind::Function;
  return made;
}

Expr *Trees::read(Expr *lvalue) {
  Expr *made = node(Read, lvalue->type.unqualified(), lvalue);
  made->location = lvalue->location;
  return made;
}

Expr *Trees::deref(Expr *pointer) {
  Expr *made = node(Deref, pointer->type->base, pointer);
  made->isLvalue = !made->type->isFunction();
  return made;
}

Expr *Trees::member(Expr *record, const Member &member) {
  Expr *made = node(ExprKind::MemberOf, member.type.with(record->type.qualifiers()), record);
  made->member = &member;
  made->isLvalue = record->isLvalue;
  return made;
}

Expr *Trees::addressOf(Expr *object, QualType pointer) {
  if (const std::optional<uint64_t> address = absoluteAddress(*object))
    return integer(pointer, *address);
  Expr *made = node(AddressOf, pointer, object);
  made->location = object->location;
  return made;
}

Expr *Trees::convert(Expr *value, QualType type) {
  type = type.unqualified();
  if (value->type.get() == type.get())
    return value;
  if (!type->isVoid() && (type->isComplex() || value->type->isComplex()))
    return convertComplex(value, type);
  if (Expr *folded = foldConversion(value, type))
    return folded;
  Expr *made = node(Convert, type, value);
  made->location = value->location;
  return made;
}

Expr *Trees::logical(Operator op, Expr *a, Expr *b) {
  const bool decides = op == Operator::LogicalOr;
  const std::optional<bool> first = truthOf(*a);
  if (first == decides || (truthOf(*b) == decides && !a->hasEffects))
    return integer(types_.intType(), decides);
  if (first)
    return compare(Operator::NotEqual, b, zero(b->type));
  return node(decides ? LogicalOr : LogicalAnd, types_.intType(), {a, b});
}

Expr *Trees::conditional(Expr *condition, Expr *a, Expr *b) {
  if (const std::optional<bool> truth = truthOf(*condition))
    return *truth ? a : b;
  return node(Conditional, a->type, {condition, a, b});
}

Expr *Trees::comma(Expr *first, Expr *second) { return node(Comma, second->type, {first, second}); }

Expr *Trees::let(Expr *value, llvm::function_ref<Expr *(Expr *)> use) {
  const bool isConstant = value->is(MakeComplex) ? value->operand(0)->isConstant() && value->operand(1)->isConstant()
                                                 : value->isConstant() || value->is(Bound);
  if (isConstant)
    return use(value);
  Expr *bound = node(Bound, value->type);
  Expr *result = use(bound);
  return node(Let, result->type, {bound, value, result});
}

} // namespace segue::frontend
