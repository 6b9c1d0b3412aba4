// Function calls (C23 6.5.3.3), with and without declarations.
#include "frontend/sema/Builtins.h"
#include "frontend/sema/Formats.h"
#include "frontend/sema/Library.h"

namespace segue::frontend {
namespace {

/// Whether a call can be meant for the library's function of that name, and not for one of the program's own.
bool suits(const Type &function, llvm::ArrayRef<Expr *> arguments) {
  const size_t count = function.parameters.size();
  if (function.isVariadic ? arguments.size() < count : arguments.size() != count)
    return false;
  return llvm::all_of(llvm::zip_first(function.parameters, arguments), [](const auto &pair) {
    const auto [parameter, argument] = pair;
    const Type &type = *argument->type;
    if (parameter->isPointer())
      return type.isPointerLike() || type.isArray() || isNullPointerConstant(*argument);
    return parameter->isFloating() ? type.isFloating() : type.isInteger();
  });
}

} // namespace

Expr *Expressions::argument(Expr *operand, QualType parameter, const Purpose &purpose) {
  if (parameter)
    return assignable(operand, parameter, purpose);
  operand = value(operand);
  if (operand->type->isVoid())
    return context_.reject(operand->location, "an argument must have a value, but this has type 'void'");
  if (operand->type->variableSize)
    return trees_.addressOf(operand, types_.pointerTo(operand->type));
  return trees_.convert(operand, types_.promotedArgument(operand->type));
}

Expr *Expressions::call(SourceLocation where, Expr *callee, llvm::ArrayRef<Expr *> arguments) {
  const Symbol *symbol = callee->is(ExprKind::Name) ? callee->symbol : nullptr;
  const auto called = [&] { return symbol ? format("'{}'", symbol->spelling()) : std::string("the function"); };
  if (Expr *result = withoutCall(where, *callee, arguments))
    return result;
  callee = value(callee);
  if (callee->isInvalid())
    return callee;
  if (!callee->type->isPointer() || !callee->type->base->isFunction())
    return context_.reject(where, "'{}' is not a function, so it cannot be called", callee->type);
  const Type &function = *callee->type->base;
  const size_t count = function.parameters.size();
  // A handler's parameters are the registers that it saves, so a call need pass none.
  const bool isCounted = function.hasPrototype && function.convention != ir::Convention::Interrupt;
  if (isCounted && (arguments.size() < count || (arguments.size() > count && !function.isVariadic))) {
    const Diagnostics::Report report =
        context_.error(where, "{} takes {}{} argument{}, but is given {}", called(),
                       function.isVariadic ? "at least " : "", count, count == 1 ? "" : "s", arguments.size());
    if (symbol && symbol->location)
      report.note(symbol->location, "it is declared here");
    return trees_.invalid();
  }
  if (!function.base->isComplete && !function.base->isVoid())
    return context_.reject(where, "{} returns the incomplete type '{}'", called(), function.base);
  llvm::SmallVector<Expr *, 8> operands{callee};
  for (unsigned i = 0; i < arguments.size(); ++i)
    operands.push_back(
        argument(arguments[i], i < count ? function.parameters[i] : QualType(), {Purpose::Argument, i + 1, symbol}));
  if (llvm::any_of(operands, [](const Expr *operand) { return operand->isInvalid(); }))
    return trees_.invalid();
  if (symbol && symbol->properties.returnsTwice && context_.function)
    context_.function->body->isResumable = true;
  if (symbol && symbol->properties.formatIndex && context_.warnings.enabled(Warning::Format))
    checkFormat(context_, symbol->properties, llvm::ArrayRef(operands).drop_front());
  trees_.location = where;
  return trees_.node(ExprKind::Call, function.base, operands);
}

Expr *Expressions::undeclaredFunction(SourceLocation where, Identifier *name, QualType type,
                                      const Properties &properties) {
  Symbol *&symbol = context_.linked[name];
  if (!symbol)
    symbol = context_.arena.make(Symbol{.kind = SymbolKind::Function,
                                        .linkage = SymbolLinkage::External,
                                        .isImplicit = true,
                                        .name = name,
                                        .type = type,
                                        .location = type->hasPrototype ? SourceLocation() : where,
                                        .properties = properties});
  if (symbol->kind != SymbolKind::Function)
    return context_.reject(where, "'{}' was declared as an object, so it cannot be called", name->name);
  symbol->isReferenced = true;
  trees_.location = where;
  Expr *callee = trees_.name(symbol);
  if (type->hasPrototype)
    callee->type = type;
  return callee;
}

Expr *Expressions::callUndeclared(SourceLocation where, Identifier *name, llvm::ArrayRef<Expr *> arguments) {
  llvm::StringRef plainName = name->name;
  const bool isBuiltin = plainName.consume_front("__builtin_");
  if (isBuiltin || (context_.language.gnu && plainName == "alloca"))
    if (Expr *result = callBuiltin(*this, where, plainName, arguments))
      return result;
  const std::optional<LibraryFunction> known = findLibraryFunction(plainName, types_);
  if (isBuiltin && !isBuiltinFunction(plainName))
    return context_.reject(where, "'{}' is not a builtin that Segue has", name->name);
  if (isBuiltin) {
    Expr *callee = undeclaredFunction(where, &context_.names.get(plainName), known->type, known->properties);
    callee->isBuiltin = true;
    return call(where, callee, arguments);
  }

  const Symbol *earlier = context_.linked.lookup(name);
  const bool isFirst = !earlier || (earlier->isImplicit && !earlier->isCalledUndeclared);
  if (isFirst && context_.language.atLeast(Standard::C99))
    context_.tolerate(Warning::ImplicitFunction, where, "'{}' is called without a declaration", name->name)
        .note("include the header that declares it, or declare it before this call");
  // The library's own prototype keeps a far pointer or a double whole, where `int` would cut it.
  const bool usesKnown =
      known && context_.language.builtins && (!earlier || earlier->isImplicit) && suits(*known->type, arguments);
  Expr *callee = usesKnown ? undeclaredFunction(where, name, known->type, known->properties)
                           : undeclaredFunction(where, name, types_.function(types_.intType(), {}, {}),
                                                {.returnsTwice = known && known->properties.returnsTwice});
  if (!callee->isInvalid())
    callee->symbol->isCalledUndeclared = true;
  return call(where, callee, arguments);
}

/// What a call of a standard function comes to, if that needs no call; else null.
Expr *Expressions::withoutCall(SourceLocation where, const Expr &callee, llvm::ArrayRef<Expr *> arguments) {
  if (!isStandardFunction(callee, context_.language) || arguments.size() != 1)
    return nullptr;
  const std::string_view name = callee.symbol->spelling();
  constexpr auto expanded =
      std::to_array<std::string_view>({"abs", "labs", "llabs", "fabs", "fabsf", "fabsl", "strlen"});
  if (name == "alloca" && context_.language.gnu)
    return callBuiltin(*this, where, name, arguments);
  if (!llvm::is_contained(expanded, name) || !types_.compatible(callee.type, findLibraryFunction(name, types_)->type) ||
      !suits(*findLibraryFunction(name, types_)->type, arguments))
    return nullptr;
  if (name != "strlen")
    return callBuiltin(*this, where, name, arguments);
  const bool isLiteral = arguments[0]->is(ExprKind::String) && arguments[0]->type->base->size == 1;
  return isLiteral ? trees_.integer(types_.sizeType(), llvm::StringRef(arguments[0]->bytes).size()) : nullptr;
}

Expr *Expressions::nextArgument(SourceLocation where, Expr *list, QualType type) {
  if (type->isInvalid() || !checkModifiable(where, list))
    return trees_.invalid();
  if (!list->type->isPointer())
    return context_.reject(list->location, "'va_arg' needs a 'va_list', not '{}'", list->type);
  if (!type->isComplete || type->isArray() || type->isFunction())
    return context_.reject(where, "no argument can have the type '{}'", type);
  value(list);
  trees_.location = where;
  // A struct of variable size is passed by its address.
  if (type->variableSize)
    return trees_.read(trees_.deref(trees_.node(ExprKind::NextArgument, types_.pointerTo(type), list)));
  const QualType passed = types_.promotedArgument(type);
  return trees_.convert(trees_.node(ExprKind::NextArgument, passed, list), type);
}

void Expressions::checkReturned(const Expr &value) {
  const Expr *object = value.type->isPointer() ? pointedObject(value) : nullptr;
  if (object && object->is(ExprKind::Name) && object->symbol->isLocal())
    context_.warn(Warning::ReturnLocalAddress, value.location, "'{}' no longer exists once the function has returned",
                  object->symbol->spelling());
}

} // namespace segue::frontend
