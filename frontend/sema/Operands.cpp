// Expressions that name objects, reach into them, or ask about them (C23 6.5.2 to 6.5.4).
#include "frontend/sema/Expressions.h"

namespace segue::frontend {

using enum ExprKind;

bool findMember(const Type &record, const Identifier *name, llvm::SmallVectorImpl<unsigned> &path) {
  const auto *found = llvm::lower_bound(record.tag->memberNames, std::pair(name, 0U));
  if (found == record.tag->memberNames.end() || found->first != name)
    return false;
  path.push_back(found->second);
  const Member &member = record.tag->members[found->second];
  return member.name || findMember(*member.type, name, path);
}

Expr *Expressions::functionName(SourceLocation where) {
  if (!context_.function)
    context_.tolerate(Warning::Lenient, where, "there is no function here to name");
  return string(context_.function ? context_.function->spelling() : "", types_.charType().with(Qualifiers::Const));
}

Expr *Expressions::name(SourceLocation where, Identifier *name) {
  trees_.location = where;
  Symbol *symbol = Scopes::find(name);
  if (!symbol) {
    if (name->name == "__func__" || name->name == "__FUNCTION__" || name->name == "__PRETTY_FUNCTION__")
      return functionName(where);
    // Old compilers keep a function in view after the block that declared or called it has ended.
    symbol = context_.linked.lookup(name);
    if (symbol && symbol->kind == SymbolKind::Function) {
      context_.tolerate(Warning::Lenient, where, "the declaration of '{}' is no longer in scope", name->name);
    } else {
      context_.error(where, "'{}' is not declared", name->name);
      symbol = context_.hiddenSymbol(SymbolKind::Automatic, types_.invalid(), where);
      context_.scopes.bind({.name = name, .symbol = symbol});
    }
  }
  symbol->isReferenced = true;
  if (symbol->properties.deprecated)
    context_.warn(Warning::Deprecated, where, "'{}' is deprecated", name->name);
  if (symbol->kind == SymbolKind::Enumerator)
    return trees_.integer(symbol->type, symbol->value);
  if (symbol->kind == SymbolKind::Typedef)
    return context_.reject(where, "'{}' is a type, but a value is needed here", name->name);
  return trees_.name(symbol);
}

/// C23 6.5.3.4.
Expr *Expressions::member(SourceLocation where, Expr *record, Identifier *name, bool throughPointer) {
  if (throughPointer) {
    record = value(record);
    if (record->type->isRecord())
      return context_.reject(where, "'{}' is not a pointer; use '.' in place of '->'", record->type);
    if (record->type->isPointer())
      record = deref(where, record);
  } else if (record->type->isPointer() && record->type->base->isRecord()) {
    return context_.reject(where, "'{}' is a pointer; use '->' in place of '.'", record->type);
  }
  if (record->isInvalid())
    return record;
  if (!record->type->isRecord())
    return context_.reject(where, "'{}' is not a struct or union, so it has no member '{}'", record->type, name->name);
  if (!record->type->isComplete)
    return context_.reject(where, "'{}' is incomplete, so its members are not known", record->type);
  llvm::SmallVector<unsigned, 4> path;
  if (!findMember(*record->type, name, path))
    return context_.reject(where, "'{}' has no member named '{}'", record->type.unqualified(), name->name);
  trees_.location = where;
  for (const unsigned index : path)
    record = trees_.member(record, record->type->tag->members[index]);
  return record;
}

/// C23 6.5.3.2.
Expr *Expressions::subscript(SourceLocation where, Expr *base, Expr *index) {
  base = value(base);
  index = value(index);
  if (base->isInvalid() || index->isInvalid())
    return trees_.invalid();
  if (index->type->isPointer())
    std::swap(base, index);
  if (!base->type->isPointer() || base->type->base->isFunction())
    return context_.reject(where, "'{}' is not an array or a pointer to objects, so it cannot be indexed", base->type);
  if (!index->type->isInteger())
    return context_.reject(index->location, "an index must be an integer, not '{}'", index->type);
  trees_.location = where;
  return deref(where, step(where, Operator::Add, base, index));
}

/// C23 6.5.4.3.
Expr *Expressions::deref(SourceLocation where, Expr *pointer) {
  pointer = value(pointer);
  if (pointer->isInvalid())
    return pointer;
  if (!pointer->type->isPointer())
    return context_.reject(where, "'*' needs a pointer, not '{}'", pointer->type);
  trees_.location = where;
  return trees_.deref(pointer);
}

/// C23 6.5.4.3.
Expr *Expressions::addressOf(SourceLocation where, Expr *object) {
  if (object->isInvalid())
    return object;
  if (!object->isLvalue && !object->type->isFunction())
    return context_.reject(where, "'&' needs an object or a function, not a value");
  if (object->bitField())
    return context_.reject(where, "a bit-field has no address");
  if (Symbol *symbol = rootSymbol(*object)) {
    if (symbol->isRegister)
      context_.tolerate(Warning::Lenient, where, "'{}' is declared 'register', so it has no address",
                        symbol->spelling());
    symbol->isAddressTaken = symbol->isRead = true;
  }
  trees_.location = where;
  return object->is(Deref) ? object->operand() : trees_.addressOf(object, types_.pointerTo(object->type));
}

Expr *Expressions::complexPart(SourceLocation where, Expr *operand, unsigned index) {
  if (operand->isInvalid())
    return operand;
  if (!operand->type->isArithmetic())
    return context_.reject(where, "only a number has real and imaginary parts, not '{}'", operand->type);
  trees_.location = where;
  if (operand->type->isReal() && index)
    return trees_.comma(value(operand), trees_.zero(operand->type));
  return trees_.part(operand, index);
}

/// The size of a huge array may not fit in `size_t`, and is then an `unsigned long`.
Expr *Expressions::byteSize(QualType type) {
  if (type->variableSize)
    return trees_.read(trees_.name(type->variableSize));
  const bool fits = llvm::isUIntN(types_.sizeType()->bits, type->size);
  return trees_.integer(fits ? types_.sizeType() : types_.integer(std::bit_width(type->size), false), type->size);
}

/// C23 6.5.4.5.
Expr *Expressions::sizeOf(SourceLocation where, QualType type, Expr *operand) {
  if (type->isInvalid())
    return trees_.invalid();
  if (operand && operand->bitField())
    return context_.reject(where, "a bit-field has no size in bytes");
  if (type->isVoid() || type->isFunction())
    context_.noteExtension(where, "sizes of 'void' and functions");
  else if (!type->isComplete)
    return context_.reject(where, "'{}' is incomplete, so its size is not known", type);
  if (Symbol *symbol = operand ? rootSymbol(*operand) : nullptr)
    symbol->isRead = true;
  trees_.location = where;
  const bool evaluatesOperand = operand && type->variableSize && !operand->is(Name);
  return evaluatesOperand ? trees_.comma(value(operand), byteSize(type)) : byteSize(type);
}

Expr *Expressions::alignOf(SourceLocation where, QualType type, const Expr *operand) {
  if (type->isInvalid())
    return trees_.invalid();
  if (!type->isComplete && !type->isVoid() && !type->isArray())
    return context_.reject(where, "'{}' is incomplete, so its alignment is not known", type);
  uint32_t alignment = types_.leastAlignment(*type);
  if (operand && operand->is(Name))
    alignment = std::max(alignment, operand->symbol->properties.alignment);
  else if (operand && operand->is(ExprKind::MemberOf))
    alignment = std::max(operand->member->isPacked ? 1 : alignment, operand->member->requestedAlignment);
  trees_.location = where;
  return trees_.integer(types_.sizeType(), alignment);
}

Expr *Expressions::compoundLiteral(Symbol *symbol) {
  trees_.location = symbol->location;
  symbol->isReferenced = true;
  if (!symbol->isLocal())
    return trees_.name(symbol);
  Expr *made = trees_.node(CompoundLiteral, symbol->type);
  made->symbol = symbol;
  made->isLvalue = true;
  return made;
}

} // namespace segue::frontend
