// From specifiers and a declarator to a type (C23 6.7.7).
//
// A distance is a qualifier of the type so far, and a function takes that of its result: so `void far (*f)()` and
// `void (far *f)()` agree. A convention goes to the type so far if that is a function, else to the next function made.
#include "frontend/sema/Declarations.h"

namespace segue::frontend {

QualType Declarations::baseType(const Specifiers &specifiers, const Declarator &declarator) {
  if (specifiers.type)
    return specifiers.type;
  if (context_.language.atLeast(Standard::C99))
    context_.tolerate(Warning::ImplicitInt, declarator.location, "no type is given, so it is taken to be 'int'");
  return types_.intType();
}

QualType Declarations::qualified(QualType type, unsigned qualifiers, SourceLocation where) {
  QualType inner = type;
  while (inner->isArray())
    inner = inner->base;
  if (qualifiers & Qualifiers::Restrict && !inner->isPointer() && !inner->isInvalid())
    context_.error(where, "only a pointer can be 'restrict', not '{}'", type);
  return type.with(type->isFunction() ? qualifiers & ~Qualifiers::Access : qualifiers);
}

/// Applies to the function that `type` is or leads to, if any.
QualType Declarations::withConvention(QualType type, ir::Convention convention) {
  if (type->isPointer())
    return types_.pointerTo(withConvention(type->base, convention)).with(type.qualifiers());
  if (!type->isFunction())
    return type;
  Type *function = types_.variant(type);
  // Only the caller knows how many arguments to remove from a variadic call.
  function->convention = type->isVariadic ? ir::Convention::Standard : convention;
  return {function, type.qualifiers()};
}

QualType Declarations::variableArrayOf(QualType element, Expr *count, SourceLocation where) {
  Trees &trees = context_.trees;
  const QualType size = types_.sizeType();
  Expr *each = trees.convert(expressions_.sizeOf(where, element), size);
  Expr *bytes = count ? trees.arithmetic(Operator::Multiply, trees.convert(count, size), each) : nullptr;
  return types_.variableArrayOf(element, context_.pendingSize(bytes));
}

/// C23 6.7.7.3.
QualType Declarations::arrayOf(QualType element, const Derivation &step, bool isParameter) {
  const auto reject = [&](std::string_view message) {
    context_.error(step.location, "{}", message);
    return types_.invalid();
  };
  if (element->isFunction())
    return reject("an array cannot hold functions; make it hold pointers to them");
  if (!element->isComplete)
    return reject(format("an array cannot hold '{}', whose size is not known", element));
  if ((step.modifiers || step.isStatic) && !isParameter)
    return reject("only a parameter can have 'static' or qualifiers in its brackets");
  if (step.hasStar && context_.scopes.kind() != Scopes::Kind::Prototype)
    return reject("'[*]' is allowed only in a prototype");
  if (!step.count)
    return step.hasStar ? variableArrayOf(element, nullptr, step.location) : types_.arrayOf(element, std::nullopt);
  Expr *count = expressions_.value(step.count);
  if (count->isInvalid())
    return count->type;
  if (!count->type->isInteger())
    return reject(format("the size of an array must be an integer, not '{}'", count->type));
  if (count->isNegativeConstant())
    return reject(format("the size of an array cannot be negative, but this is {}", int64_t(count->integer)));
  if (!count->isConstant() || element->variableSize) {
    if (context_.scopes.atFileScope())
      return reject("outside a function, the size of an array must be a constant");
    context_.noteExtension(step.location, "variable-length arrays", Standard::C99);
    return variableArrayOf(element, count, step.location);
  }
  if (!count->integer)
    context_.noteExtension(step.location, "arrays of no elements");
  const QualType array = types_.arrayOf(element, count->integer);
  if (const uint64_t capacity = types_.capacity(ir::AddressSpace::Huge); array->size > capacity)
    return reject(format("'{}' is too large: no object can have more than {} bytes", array, capacity));
  return array;
}

/// C23 6.7.7.4.
QualType Declarations::functionOf(QualType result, const Derivation &step, ir::Convention convention) {
  const auto hasVariableSize = [](const Symbol *parameter) { return parameter->type && parameter->type->variableSize; };
  if ((result->isRecord() && result->variableSize) || llvm::any_of(step.parameters, hasVariableSize)) {
    context_.error(step.location, "a function cannot take or return a struct of variable size; use a pointer");
    return types_.invalid();
  }
  if (result->isArray() || result->isFunction()) {
    context_.error(step.location, "a function cannot return {}; return a pointer",
                   result->isArray() ? "an array" : "a function");
    return types_.invalid();
  }
  llvm::SmallVector<QualType, 8> parameters;
  if (step.hasPrototype)
    for (const Symbol *parameter : step.parameters)
      parameters.push_back(parameter->type.unqualified());
  const Type shape{.hasPrototype = step.hasPrototype,
                   .isVariadic = step.isVariadic,
                   .convention = step.isVariadic ? ir::Convention::Standard : convention};
  return types_.function(result, shape, parameters);
}

QualType Declarations::withAttributes(QualType type, const Declarator &declarator, bool isTypedef) {
  const Attributes &attributes = declarator.attributes;
  if (attributes.modeBits && type->isInteger())
    type = types_.integer(attributes.modeBits, type->isSigned).with(type.qualifiers());
  else if (attributes.modeBits && type->isFloating())
    type = types_[attributes.modeBits == 32 ? TypeKind::Float : TypeKind::Double].with(type.qualifiers());
  if (attributes.convention)
    type = withConvention(type, *attributes.convention);
  if (!isTypedef || !type->isComplete || !(attributes.alignment || attributes.mayAlias))
    return type;
  Type *variant = types_.variant(type);
  variant->mayAlias |= attributes.mayAlias;
  variant->isAlignedByRequest |= attributes.alignment != 0;
  if (attributes.alignment)
    variant->alignment = attributes.alignment;
  return {variant, type.qualifiers()};
}

QualType Declarations::typeOf(const Specifiers &specifiers, const Declarator &declarator, bool isParameter) {
  QualType type = baseType(specifiers, declarator);
  ir::Convention convention = ir::Convention::Standard; // For the next function.
  const auto modify = [&](const Modifiers &modifiers, SourceLocation where) {
    if (modifiers.qualifiers)
      type = qualified(type, modifiers.qualifiers, where);
    if (modifiers.convention && type->isFunction())
      type = withConvention(type, *modifiers.convention);
    else if (modifiers.convention)
      convention = *modifiers.convention;
  };
  modify(specifiers.modifiers, specifiers.location);
  modify(specifiers.ofFirstDeclarator, specifiers.location);
  for (const Derivation &step : declarator.steps) {
    if (type->isInvalid() && step.kind != Derivation::Function)
      continue;
    switch (step.kind) {
    case Derivation::Modify: modify(step.modifiers, step.location); break;
    case Derivation::Pointer: type = types_.pointerTo(type); break;
    case Derivation::Array: type = arrayOf(type, step, isParameter && &step == declarator.outermost()); break;
    case Derivation::Function:
      type = functionOf(type, step, std::exchange(convention, ir::Convention::Standard));
      break;
    }
  }
  if (convention != ir::Convention::Standard)
    type = withConvention(type, convention);
  return withAttributes(type, declarator, specifiers.storage == Storage::Typedef);
}

/// C23 6.7.7.4: an array or a function is passed as a pointer.
QualType Declarations::parameterType(const Specifiers &specifiers, const Declarator &declarator) {
  if ((specifiers.storage != Storage::None && specifiers.storage != Storage::Register) || specifiers.isConstexpr)
    context_.error(specifiers.location, "the only storage class that a parameter can have is 'register'");
  const QualType type = typeOf(specifiers, declarator, /*isParameter=*/true);
  if (type->isFunction())
    return types_.pointerTo(type);
  if (!type->isArray())
    return type.at(Distance::Default);
  const Derivation *brackets = declarator.outermost();
  return types_.pointerTo(elementOf(type)).with(brackets ? brackets->modifiers.qualifiers & Qualifiers::Access : 0);
}

Symbol *Declarations::declareParameter(const Specifiers &specifiers, const Declarator &declarator) {
  return bindUnlinked(fresh(SymbolKind::Parameter, parameterType(specifiers, declarator), specifiers, declarator));
}

void Declarations::describeParameter(const Specifiers &specifiers, const Declarator &declarator,
                                     llvm::ArrayRef<Symbol *> parameters) {
  const Symbol described = fresh(SymbolKind::Parameter, parameterType(specifiers, declarator), specifiers, declarator);
  const auto *found = llvm::find_if(parameters, [&](const Symbol *listed) { return listed->name == declarator.name; });
  if (found == parameters.end()) {
    context_.error(declarator.location, "'{}' is not in the list of parameters", described.spelling());
  } else if ((*found)->type) {
    reportRedefinition(declarator.location, **found);
  } else {
    **found = described;
    context_.scopes.bind({.name = declarator.name, .symbol = *found});
  }
}

} // namespace segue::frontend
