// Declaring and redeclaring objects, functions and type names: linkage (C23 6.2.2) and definitions (6.9).
#include "frontend/sema/Declarations.h"

#include "frontend/sema/Library.h"

namespace segue::frontend {
namespace {

bool isPascal(const Modifiers &modifiers) { return modifiers.convention == ir::Convention::Pascal; }

bool isPointerToFunction(QualType type) {
  while (type->isPointer() || type->isArray())
    type = type->base;
  return type->isFunction();
}

} // namespace

Symbol Declarations::fresh(SymbolKind kind, QualType type, const Specifiers &specifiers, const Declarator &declarator) {
  const Attributes &attributes = declarator.attributes;
  Symbol symbol{.kind = kind,
                .isRegister = specifiers.storage == Storage::Register,
                .isConstexpr = specifiers.isConstexpr,
                .isInline = specifiers.isInline,
                .name = declarator.name,
                .type = specifiers.isConstexpr ? type.with(Qualifiers::Const) : type,
                .location = declarator.location,
                .properties = static_cast<const Properties &>(attributes)};
  const bool saysPascal =
      isPascal(specifiers.modifiers) || isPascal(specifiers.ofFirstDeclarator) ||
      llvm::any_of(declarator.steps, [](const Derivation &step) { return isPascal(step.modifiers); });
  symbol.properties.upperCaseName =
      type->isFunction() ? type->convention == ir::Convention::Pascal : saysPascal && !isPointerToFunction(type);
  if (specifiers.isInline && kind != SymbolKind::Function)
    context_.tolerate(Warning::Lenient, declarator.location, "only a function can be 'inline'");
  // C23 6.7.6.
  if (attributes.isAlignas && (kind > SymbolKind::Static || kind == SymbolKind::Parameter || symbol.isRegister))
    context_.error(declarator.location, "'alignas' cannot be applied to '{}'", symbol.spelling());
  else if (attributes.isAlignas && attributes.alignment && attributes.alignment < types_.leastAlignment(*type))
    context_.error(declarator.location, "'alignas' cannot lower the alignment of '{}' below {}", type,
                   types_.leastAlignment(*type));
  return symbol;
}

void Declarations::reportRedefinition(SourceLocation where, const Symbol &earlier) {
  context_.error(where, "'{}' is defined twice", earlier.spelling())
      .note(earlier.location, "it was first defined here");
}

/// C23 6.7.1: a name without linkage is declared once in its scope, but a typedef may be repeated.
Symbol *Declarations::bindUnlinked(const Symbol &symbol) {
  Symbol *made = context_.arena.make(symbol);
  if (!symbol.name)
    return made;
  if (context_.scopes.isInnermost(symbol.name->binding)) {
    const Symbol &earlier = *symbol.name->binding->symbol;
    const bool repeatsTypedef = symbol.kind == SymbolKind::Typedef && earlier.kind == SymbolKind::Typedef &&
                                types_.compatible(symbol.type, earlier.type);
    if (!repeatsTypedef && !earlier.type->isInvalid())
      reportRedefinition(symbol.location, earlier);
  }
  context_.scopes.bind({.name = symbol.name, .symbol = made});
  return made;
}

/// A redeclaration need not repeat a distance or a convention.
QualType Declarations::inheriting(QualType later, QualType earlier) {
  if (later.distance() == Distance::Default)
    later = later.at(earlier.distance());
  if (later->isFunction() && later->convention == ir::Convention::Standard && earlier->convention != later->convention)
    later = withConvention(later, earlier->convention);
  return later;
}

bool Declarations::differOnlyInPlainChar(QualType a, QualType b) {
  if (a->isCharacter() && b->isCharacter())
    return a->isSigned == b->isSigned && a.access() == b.access();
  if (a->kind != b->kind || !(a->isPointer() || a->isArray() || a->isFunction()))
    return types_.compatible(a, b);
  return a->size == b->size && a->convention == b->convention && a->isVariadic == b->isVariadic &&
         differOnlyInPlainChar(a->base, b->base) &&
         llvm::equal(a->parameters, b->parameters, [&](QualType x, QualType y) { return differOnlyInPlainChar(x, y); });
}

/// Merges `later` into `earlier`, unless they conflict.
bool Declarations::redeclare(Symbol &earlier, Symbol &later, Storage storage) {
  const auto noteEarlier = [&](const Diagnostics::Report &report) {
    if (earlier.location)
      report.note(earlier.location, "it was {} here", earlier.isImplicit ? "first called" : "declared");
  };
  if (earlier.kind != later.kind) {
    if (!earlier.type->isInvalid() && !later.type->isInvalid())
      noteEarlier(context_.error(later.location, "'{}' is redeclared as a different kind of thing", later.spelling()));
    return false;
  }
  later.type = inheriting(later.type, earlier.type);
  const bool movesAway = earlier.type.distance() != later.type.distance() &&
                         types_.spaceOfStatic(earlier.type) != types_.spaceOfStatic(later.type);
  const auto conflict = [&] {
    return format("'{}' is declared as '{}', but was '{}'", later.spelling(), later.type, earlier.type);
  };
  if (!movesAway && types_.compatible(earlier.type, later.type)) {
    earlier.type = earlier.isImplicit ? later.type : types_.composite(later.type, earlier.type);
  } else if (earlier.isImplicit || (!movesAway && differOnlyInPlainChar(earlier.type, later.type))) {
    if (earlier.location)
      noteEarlier(context_.tolerate(Warning::Lenient, later.location, "{}", conflict()));
    earlier.type = later.type;
  } else {
    noteEarlier(context_.error(later.location, "{}", conflict()));
    return false;
  }
  const bool changesLinkage =
      earlier.linkage != later.linkage &&
      (storage == Storage::Static || (storage == Storage::None && later.kind == SymbolKind::Static));
  if (changesLinkage && earlier.location)
    noteEarlier(context_.tolerate(Warning::Lenient, later.location, "'{}' is declared both with and without 'static'",
                                  later.spelling()));
  if (storage == Storage::Static)
    earlier.linkage = SymbolLinkage::Internal;
  if (earlier.isImplicit) {
    earlier.isImplicit = false;
    earlier.location = later.location;
    earlier.properties = {};
  }
  earlier.properties.merge(later.properties);
  earlier.isInline |= later.isInline;
  return true;
}

Symbol *Declarations::declareLinked(Symbol symbol, Storage storage) {
  symbol.linkage = storage == Storage::Static || symbol.isConstexpr ? SymbolLinkage::Internal : SymbolLinkage::External;
  Binding *visible = symbol.name->binding;
  const bool isBoundHere = context_.scopes.isInnermost(visible);
  Symbol *&linked = context_.linked[symbol.name];
  Symbol *earlier = isBoundHere ? visible->symbol : linked;
  if (earlier && earlier->linkage == SymbolLinkage::None && earlier->kind == symbol.kind)
    reportRedefinition(symbol.location, *earlier);
  else if (!earlier || !redeclare(*earlier, symbol, storage))
    earlier = linked = context_.arena.make(symbol);
  if (!isBoundHere || visible->symbol != earlier)
    context_.scopes.bind({.name = symbol.name, .symbol = earlier});
  if (symbol.properties.aliasOf)
    aliases_.push_back(earlier);
  return earlier;
}

Symbol *Declarations::declareFunction(QualType type, const Specifiers &specifiers, const Declarator &declarator) {
  const Storage storage = specifiers.storage;
  if (storage == Storage::Auto || storage == Storage::Register || specifiers.isConstexpr)
    context_.error(specifiers.location, "the only storage classes that a function can have are 'static' and 'extern'");
  else if (storage == Storage::Static && !context_.scopes.atFileScope())
    context_.tolerate(Warning::Lenient, specifiers.location, "a function declared in a block cannot be 'static'");
  Symbol symbol = fresh(SymbolKind::Function, type, specifiers, declarator);
  symbol.isConstexpr = symbol.isRegister = false;
  if (storage != Storage::Static) {
    Properties known = libraryProperties(symbol.spelling());
    known.neverReturns &= context_.language.builtins && types_.platform().hosted;
    symbol.properties.merge(known);
  }
  Symbol *function = declareLinked(symbol, storage);
  // C23 6.7.5. GNU's older rule is nearly the opposite: there only `extern inline` withholds the definition.
  const bool followsGnu =
      function->properties.gnuInline || context_.language.gnu89Inline || !context_.language.atLeast(Standard::C99);
  if (symbol.properties.gnuInline && !function->body && storage == Storage::Extern)
    function->isExternalDefinition = false;
  else if (followsGnu)
    function->isExternalDefinition |= specifiers.isInline && storage != Storage::Extern;
  else if (context_.scopes.atFileScope())
    function->isExternalDefinition |= !specifiers.isInline || storage == Storage::Extern;
  return function;
}

void Declarations::define(Symbol &symbol) {
  if (!symbol.isDefined)
    context_.unit.definitions.push_back(&symbol);
  symbol.isDefined = true;
}

Symbol *Declarations::declareObject(QualType type, const Specifiers &specifiers, const Declarator &declarator,
                                    bool hasInitializer) {
  const Storage storage = specifiers.storage;
  const SourceLocation where = declarator.location;
  const bool atFileScope = context_.scopes.atFileScope();
  const bool isStatic = atFileScope || storage == Storage::Static || storage == Storage::Extern;
  if (atFileScope && (storage == Storage::Auto || storage == Storage::Register))
    context_.error(specifiers.location, "only an object in a function can be 'auto' or 'register'");
  if (specifiers.isConstexpr && !hasInitializer)
    context_.error(where, "a 'constexpr' object needs an initializer");
  if ((isStatic && type->variableSize) || (storage == Storage::Extern && type->isVariablyModified)) {
    context_.error(where, "'{}' is not automatic, so its size must be a constant", declarator.name->name);
    type = types_.invalid();
  }
  if (hasInitializer && !type->isComplete && !type->isArray()) {
    context_.error(where, "'{}' has the incomplete type '{}'", declarator.name->name, type);
    type = types_.invalid();
  }
  if (!isStatic)
    return bindUnlinked(fresh(SymbolKind::Automatic, type.at(Distance::Default), specifiers, declarator));
  const Symbol symbol = fresh(SymbolKind::Static, type, specifiers, declarator);
  Symbol *object = atFileScope || storage == Storage::Extern ? declareLinked(symbol, storage) : bindUnlinked(symbol);
  if (hasInitializer && storage == Storage::Extern && !atFileScope)
    context_.error(where, "an 'extern' declaration in a block cannot have an initializer");
  else if (hasInitializer && object->initializer)
    reportRedefinition(where, *object);
  if (hasInitializer || (storage != Storage::Extern && !symbol.properties.aliasOf)) {
    if (!object->initializer)
      object->location = where;
    define(*object);
  }
  return object;
}

Symbol *Declarations::declare(const Specifiers &specifiers, const Declarator &declarator, bool hasInitializer) {
  const QualType type = typeOf(specifiers, declarator);
  if (specifiers.storage == Storage::Typedef)
    return bindUnlinked(fresh(SymbolKind::Typedef, type, specifiers, declarator));
  if (!type->isFunction())
    return declareObject(type, specifiers, declarator, hasInitializer);
  const Derivation *list = declarator.outermost();
  if (list && !list->hasPrototype && !list->parameters.empty())
    context_.tolerate(Warning::Lenient, list->location, "only a definition can name parameters without their types");
  return declareFunction(type, specifiers, declarator);
}

void Declarations::checkSize(const Symbol &object) {
  const ir::AddressSpace space = object.isLocal() ? ir::AddressSpace::Stack : types_.spaceOfStatic(object.type);
  const uint64_t capacity = types_.capacity(space);
  if (object.size() <= capacity)
    return;
  const Diagnostics::Report report = context_.error(object.location, "'{}' needs {} bytes, but can have at most {}",
                                                    object.spelling(), object.size(), capacity);
  if (types_.layout().isSegmented() && space != ir::AddressSpace::Huge)
    report.note("declare it '{}huge' to let it span several segments", object.isLocal() ? "static " : "");
}

void Declarations::completeObject(Symbol &object) {
  // One with linkage may be completed by a later declaration.
  if (object.kind > SymbolKind::Static || object.linkage != SymbolLinkage::None)
    return;
  if (!object.type->isComplete) {
    context_.error(object.location, "'{}' has the incomplete type '{}'", object.spelling(), object.type);
    object.type = types_.invalid();
  }
  checkSize(object);
}

/// C23 6.5.3.6.
Symbol *Declarations::declareLiteral(const Specifiers &specifiers, QualType type) {
  if (type->isFunction() || type->variableSize || (!type->isComplete && !type->isArray())) {
    context_.error(specifiers.location, "a compound literal cannot have the type '{}'", type);
    type = types_.invalid();
  }
  const bool isStatic = !context_.function || specifiers.storage == Storage::Static;
  Symbol *symbol =
      context_.hiddenSymbol(isStatic ? SymbolKind::Static : SymbolKind::Automatic,
                            type.with(specifiers.isConstexpr ? Qualifiers::Const : 0), specifiers.location);
  symbol->isConstexpr = specifiers.isConstexpr;
  symbol->properties.alignment = specifiers.attributes.alignment;
  return symbol;
}

/// C17 6.9.1: the arguments of an old-style definition arrive promoted, unless a prototype came first.
llvm::ArrayRef<QualType> Declarations::passedTypes(const Symbol &function, const Derivation &list) {
  const llvm::ArrayRef<QualType> declared = function.type->parameters;
  const bool followsPrototype = function.type->hasPrototype && declared.size() == list.parameters.size();
  if (function.type->hasPrototype && !followsPrototype)
    context_.error(list.location, "'{}' is defined with {} parameters, but its prototype has {}", function.spelling(),
                   list.parameters.size(), declared.size());
  llvm::SmallVector<QualType, 8> passed;
  for (Symbol *parameter : list.parameters) {
    if (!parameter->type->isComplete) {
      context_.error(parameter->location, "parameter '{}' has the incomplete type '{}'", parameter->spelling(),
                     parameter->type);
      parameter->type = types_.invalid();
    }
    const QualType own = parameter->type.unqualified();
    passed.push_back(followsPrototype ? declared[passed.size()] : types_.promotedArgument(own));
    if (!types_.compatible(passed.back(), own) && !types_.compatible(passed.back(), types_.promotedArgument(own)))
      context_.error(parameter->location, "parameter '{}' has the type '{}', but the prototype says '{}'",
                     parameter->spelling(), own, passed.back());
  }
  return context_.arena.copy<QualType>(passed);
}

Symbol *Declarations::beginFunction(const Specifiers &specifiers, const Declarator &declarator) {
  const Derivation &list = *declarator.outermost();
  QualType type = typeOf(specifiers, declarator);
  if (!type->isFunction())
    type = types_.function(types_.invalid(), {}, {});
  // An old-style definition is checked against an earlier prototype parameter by parameter, below.
  if (const Symbol *earlier = context_.linked.lookup(declarator.name);
      !list.hasPrototype && earlier && !earlier->isImplicit && earlier->type->hasPrototype) {
    Type shape = *earlier->type;
    shape.convention = type->convention;
    type = types_.function(type->base.at(type.distance()), shape, shape.parameters);
  }
  if (specifiers.storage == Storage::Typedef)
    context_.error(specifiers.location, "a typedef cannot have a body");
  if (!type->base->isComplete && !type->base->isVoid())
    context_.error(declarator.location, "'{}' returns the incomplete type '{}'", declarator.name->name, type->base);
  Symbol *function = declareFunction(type, specifiers, declarator);
  const bool replacesInlineBody = function->isInline && !specifiers.isInline && !function->isExternalDefinition;
  if (function->body && !replacesInlineBody)
    reportRedefinition(declarator.location, *function);
  function->isExternalDefinition |= !specifiers.isInline;
  function->location = declarator.location;
  define(*function);

  context_.scopes.open(Scopes::Kind::Block);
  for (const Binding *binding : list.scope)
    context_.scopes.bind(*binding);
  for (Symbol *parameter : list.parameters) {
    if (!parameter->name)
      context_.noteExtension(parameter->location, "unnamed parameters in definitions", Standard::C23);
    if (list.hasPrototype)
      continue;
    if (!parameter->type)
      parameter->type = baseType({}, {.location = parameter->location});
    context_.scopes.bind({.name = parameter->name, .symbol = parameter});
  }
  function->body = context_.arena.make(Body{list.parameters, passedTypes(*function, list)});
  return function;
}

void Declarations::resolveAlias(Symbol &alias) {
  Symbol *target = context_.linked.lookup(alias.properties.aliasOf);
  if (!target || !target->isDefined || target->kind != alias.kind || alias.isDefined) {
    context_.error(alias.location, "'{}' can be an alias only of something like it that this file defines",
                   alias.spelling());
    return;
  }
  if (alias.linkage == SymbolLinkage::External)
    context_.warn(Warning::Attributes, alias.location, "other files cannot see the alias '{}'", alias.spelling())
        .note("make it 'static', or define it in the ordinary way");
  alias.aliased = target;
  target->isReferenced = true;
}

void Declarations::endUnit() {
  for (Symbol *alias : aliases_)
    resolveAlias(*alias);
  for (Symbol *symbol : context_.unit.definitions) {
    if (symbol->linkage == SymbolLinkage::None)
      continue;
    const bool isFunction = symbol->kind == SymbolKind::Function;
    if (symbol->linkage == SymbolLinkage::Internal && !symbol->isReferenced && !symbol->isInline &&
        !symbol->type.isConst() && !symbol->properties.maybeUnused && !symbol->properties.retained)
      context_.warn(isFunction ? Warning::UnusedFunction : Warning::UnusedVariable, symbol->location,
                    "{} '{}' is never used", isFunction ? "function" : "variable", symbol->spelling());
    if (isFunction)
      continue;
    // C23 6.9.3.
    if (symbol->type->isArray() && !symbol->type->isComplete) {
      context_.warn(Warning::Lenient, symbol->location, "'{}' is taken to have one element", symbol->spelling());
      symbol->type = types_.arrayOf(elementOf(symbol->type), 1);
    }
    if (!symbol->type->isComplete)
      context_.error(symbol->location, "'{}' has the incomplete type '{}'", symbol->spelling(), symbol->type);
    checkSize(*symbol);
  }
}

} // namespace segue::frontend
