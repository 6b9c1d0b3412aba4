// Naming and declaring globals, and finding which are needed.
#include "frontend/lower/Globals.h"

#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {

bool isMain(const Symbol &function) {
  return function.linkage == SymbolLinkage::External && function.spelling() == "main";
}

bool Globals::isInlineOnly(const Symbol &symbol) {
  return symbol.isInline && symbol.linkage == SymbolLinkage::External && !symbol.isExternalDefinition;
}

std::string Globals::privateName(std::string_view stem) {
  return module.uniqueName(format("{}{}@{}", types.platform().symbolPrefix, stem, ++privateNames_));
}

std::string Globals::nameOf(const Symbol &symbol) {
  if (!symbol.properties.assemblyName.empty())
    return symbol.properties.assemblyName.str();
  if (symbol.linkage == SymbolLinkage::None)
    return privateName(symbol.name ? symbol.name->name : "literal");
  if (symbol.properties.upperCaseName && symbol.linkage == SymbolLinkage::External)
    return llvm::StringRef(symbol.name->name).upper();
  return types.platform().symbolPrefix + std::string(symbol.name->name);
}

ir::Signature Globals::signatureOf(const Symbol &function) const {
  ir::Signature signature =
      abi.signature(*function.type, function.body ? function.body->passedTypes : function.type->parameters);
  if (isMain(function) && function.type->base->isVoid())
    signature.result = abi.typeOf(types.intType());
  return signature;
}

ir::Global *Globals::declare(const Symbol &symbol) {
  std::string name = nameOf(symbol);
  const ir::Type address = abi.pointer(types.spaceOfStatic(symbol.type));
  const bool isFunction = symbol.kind == SymbolKind::Function;
  if (ir::Global *namesake = module.find(name)) {
    if (isa<ir::Function>(namesake) == isFunction && namesake->type() == address)
      return namesake;
    warnings.diags().error(symbol.location, "'{}' has the assembly name '{}', as does something unlike it",
                           symbol.spelling(), name);
    name = module.uniqueName(name);
  }
  ir::Global *global = nullptr;
  if (isFunction) {
    ir::Function *function = module.addFunction(std::move(name), address, signatureOf(symbol));
    function->neverReturns = symbol.properties.neverReturns;
    global = function;
  } else {
    ir::Variable *variable = module.addVariable(std::move(name), address);
    const Tag *tag = nullptr;
    for (QualType part = symbol.type; part; part = part->isArray() ? part->base : QualType())
      tag = part->tag;
    variable->readOnly = symbol.type.isConst() && !symbol.type.isVolatile() && !(tag && tag->hasVolatileMember);
    const bool mayBeLonger = !symbol.isDefined && tag && !tag->members.empty() && !tag->members.back().type->size;
    variable->size = symbol.type->isComplete && !mayBeLonger ? symbol.size() : 0;
    variable->alignment = symbol.alignment();
    global = variable;
  }
  global->weak = symbol.properties.isWeak && symbol.linkage == SymbolLinkage::External;
  global->location = symbol.location;
  return global;
}

ir::Global *Globals::addressOf(const Symbol &symbol) {
  if (symbol.aliased)
    return addressOf(*symbol.aliased);
  Entry &entry = entries_[&symbol];
  if (!entry.global)
    entry.global = declare(symbol);
  const bool hasUsefulBody = !isInlineOnly(symbol) || optimizing || symbol.properties.alwaysInline;
  if (!std::exchange(entry.isNeeded, true) && symbol.isDefined && hasUsefulBody)
    pending_.push_back(&symbol);
  return entry.global;
}

ir::Variable *Globals::addConstant(std::string_view stem, QualType type, uint64_t size) {
  ir::Variable *variable = module.addVariable(privateName(stem), abi.pointer(types.spaceOfStatic(type)));
  variable->linkage = ir::Linkage::Internal;
  variable->defined = variable->readOnly = true;
  variable->size = size;
  variable->alignment = type->alignment;
  return variable;
}

ir::Variable *Globals::addressOfString(const Expr &string) {
  ir::Variable *&variable = strings_[{string.string(), string.type->alignment}];
  if (!variable) {
    variable = addConstant("string", string.type, string.type->size);
    variable->location = string.location;
    variable->bytes.assign(string.string().bytes_begin(), string.string().bytes_end());
  }
  return variable;
}

ir::Variable *Globals::imageOf(const Symbol &symbol) {
  ir::Variable *variable = addConstant("initial", symbol.type, symbol.size());
  variable->location = symbol.location;
  fill(*variable, *symbol.initializer);
  return variable;
}

void Globals::define(const Symbol &symbol, ir::Global &global) {
  if (global.isDefined()) {
    if (!isInlineOnly(symbol))
      warnings.diags().error(symbol.location, "the assembly name '{}' is defined twice", global.name());
    return;
  }
  global.linkage = symbol.linkage != SymbolLinkage::External ? ir::Linkage::Internal
                   : isInlineOnly(symbol)                    ? ir::Linkage::InlineOnly
                                                             : ir::Linkage::External;
  global.retained = symbol.properties.retained;
  global.section = symbol.properties.section;
  if (auto *function = dyn_cast<ir::Function>(&global)) {
    if (ir::Signature signature = signatureOf(symbol); signature != function->signature())
      function->setSignature(std::move(signature));
    return FunctionLowering(*this, symbol, *function).run();
  }
  auto &variable = cast<ir::Variable>(global);
  variable.defined = true;
  variable.size = std::max<uint64_t>(symbol.size(), 1);
  variable.tentative = !symbol.initializer && symbol.linkage == SymbolLinkage::External && language.commonVariables &&
                       global.section.empty() && !symbol.properties.isWeak;
  if (symbol.initializer)
    fill(variable, *symbol.initializer);
}

void Globals::lower(const TranslationUnit &unit) {
  // Declaring first keeps the order of the source.
  for (const Symbol *symbol : unit.definitions) {
    const bool isExported = symbol->linkage == SymbolLinkage::External && !isInlineOnly(*symbol);
    if (isExported || symbol->properties.retained)
      addressOf(*symbol);
    else if (symbol->isReferenced)
      entries_[symbol].global = declare(*symbol);
  }
  for (size_t done = 0; done < pending_.size();) {
    const Symbol *symbol = pending_[done++];
    define(*symbol, *entries_[symbol].global);
  }
  llvm::DenseSet<const ir::Global *> inData;
  for (const ir::Variable &variable : module.variables())
    for (const ir::Reference &reference : variable.references)
      inData.insert(reference.target);
  module.eraseIf(
      [&](ir::Global &global) { return !global.isDefined() && global.isUnused() && !inData.contains(&global); });
}

} // namespace segue::frontend
