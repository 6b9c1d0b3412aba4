// Messages, and the few services that all of semantic analysis needs.
#include "frontend/sema/SemaContext.h"

namespace segue::frontend {

SemaContext::SemaContext(const LanguageOptions &language, const ir::Platform &platform, Warnings &warnings,
                         IdentifierTable &names)
    : language(language), warnings(warnings), names(names), types(platform, arena) {
  types.matchesTagsByContent = language.atLeast(Standard::C23);
}

Diagnostics::Report SemaContext::report(SourceLocation where, std::string_view text, std::format_args arguments,
                                        std::optional<Warning> warning) {
  if (isMuted || (warning && !warnings.enabled(*warning)))
    return Diagnostics::Report(nullptr);
  const std::string message = formatText(text, arguments);
  return warning ? warnings.warn(*warning, where, "{}", message) : warnings.diags().error(where, "{}", message);
}

void SemaContext::noteExtension(SourceLocation where, std::string_view feature, std::optional<Standard> since) {
  constexpr std::array<std::string_view, 5> standards{"C89", "C99", "C11", "C17", "C23"};
  if (extensionDepth)
    return;
  if (!since)
    warn(Warning::Pedantic, where, "ISO C does not have {}", feature);
  else if (!language.atLeast(*since))
    warn(Warning::Pedantic, where, "ISO C does not have {} before {}", feature, standards[size_t(*since)]);
}

Symbol *SemaContext::hiddenSymbol(SymbolKind kind, QualType type, SourceLocation where) {
  Symbol *symbol = arena.make(Symbol{.kind = kind, .isDefined = true, .type = type, .location = where});
  if (kind == SymbolKind::Static)
    unit.definitions.push_back(symbol);
  return symbol;
}

void SemaContext::closeScope() {
  for (const Binding *binding : scopes.innermost()) {
    const Symbol *symbol = binding->symbol;
    if (scopes.kind() == Scopes::Kind::Prototype || !symbol || symbol->linkage != SymbolLinkage::None ||
        symbol->kind > SymbolKind::Static || symbol->properties.maybeUnused || symbol->properties.cleanup ||
        symbol->isRead || symbol->type->isInvalid() || warnings.diags().failed())
      continue;
    if (symbol->kind == SymbolKind::Parameter) {
      if (!symbol->isReferenced)
        warn(Warning::UnusedParameter, symbol->location, "parameter '{}' is never used", symbol->spelling());
    } else if (!symbol->isReferenced) {
      warn(Warning::UnusedVariable, symbol->location, "variable '{}' is never used", symbol->spelling());
    } else if (symbol->isAssigned && !symbol->type.isVolatile()) {
      warn(Warning::UnusedButSet, symbol->location, "variable '{}' is set but never read", symbol->spelling());
    }
  }
  scopes.close();
}

Symbol *SemaContext::pendingSize(Expr *bytes) {
  Symbol *size = hiddenSymbol(SymbolKind::Automatic, types.sizeType(), trees.location);
  if (bytes)
    pendingSizes.push_back(trees.assign(trees.name(size), bytes));
  return size;
}

Expr *SemaContext::afterSizes(size_t first, Expr *value) {
  for (; pendingSizes.size() > first; pendingSizes.pop_back())
    value = value ? trees.comma(pendingSizes.back(), value) : pendingSizes.back();
  return value;
}

Symbol *rootSymbol(const Expr &object) {
  const Expr *root = &object;
  while (root->is(ExprKind::MemberOf))
    root = root->operand();
  return root->is(ExprKind::Name) ? root->symbol : nullptr;
}

} // namespace segue::frontend
