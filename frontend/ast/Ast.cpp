// The few operations that syntax trees have of their own.
#include "frontend/ast/Expr.h"

namespace segue::frontend {

using enum ExprKind;

const llvm::fltSemantics &semanticsOf(QualType floating) {
  switch (floating->bits) {
  case 32: return llvm::APFloat::IEEEsingle();
  case 64: return llvm::APFloat::IEEEdouble();
  case 80: return llvm::APFloat::x87DoubleExtended();
  default: return llvm::APFloat::IEEEquad();
  }
}

llvm::APFloat Expr::floatValue() const {
  return {semanticsOf(type), llvm::APInt(type->bits, llvm::ArrayRef(floatWords, 2))};
}

const Expr *pointedObject(const Expr &pointer) {
  const Expr *e = &pointer;
  while ((e->is(Convert) || e->is(PointerAdd)) && e->operand()->type->isPointer())
    e = e->operand();
  if (!e->is(AddressOf))
    return nullptr;
  e = e->operand();
  while (e->is(ExprKind::MemberOf))
    e = e->operand();
  return e->is(Deref) ? pointedObject(*e->operand()) : e;
}

bool isStandardFunction(const Expr &callee, const LanguageOptions &language) {
  return callee.is(Name) && callee.symbol->kind == SymbolKind::Function && (callee.isBuiltin || language.builtins) &&
         callee.symbol->linkage == SymbolLinkage::External && !callee.symbol->isDefined;
}

void Properties::merge(const Properties &other) {
  alwaysInline |= other.alwaysInline;
  neverInline |= other.neverInline;
  gnuInline |= other.gnuInline;
  neverReturns |= other.neverReturns;
  returnsTwice |= other.returnsTwice;
  retained |= other.retained;
  isWeak |= other.isWeak;
  aliasesFreely |= other.aliasesFreely;
  wrapsOnOverflow |= other.wrapsOnOverflow;
  maybeUnused |= other.maybeUnused;
  deprecated |= other.deprecated;
  mustUseResult |= other.mustUseResult;
  upperCaseName |= other.upperCaseName;
  alignment = std::max(alignment, other.alignment);
  if (other.formatIndex) {
    formatIndex = other.formatIndex;
    firstFormatted = other.firstFormatted;
    formatScans = other.formatScans;
  }
  if (!other.section.empty())
    section = other.section;
  if (!other.assemblyName.empty())
    assemblyName = other.assemblyName;
  if (other.aliasOf)
    aliasOf = other.aliasOf;
  if (other.cleanup)
    cleanup = other.cleanup;
}

} // namespace segue::frontend
