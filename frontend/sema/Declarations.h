// Checks declarations (C23 6.7, 6.9), and enters what they declare in its scope.
#pragma once

#include "frontend/sema/Declarator.h"
#include "frontend/sema/Expressions.h"

namespace segue::frontend {

class Declarations {
public:
  explicit Declarations(Expressions &expressions)
      : expressions_(expressions), context_(expressions.context()), types_(context_.types) {}

  // Declarators.cpp
  /// The sizes of any variable-length arrays become pending.
  QualType typeOf(const Specifiers &specifiers, const Declarator &declarator, bool isParameter = false);
  /// Binds it in the current scope, if it has a name.
  Symbol *declareParameter(const Specifiers &specifiers, const Declarator &declarator);
  /// Gives its type to one of the `parameters` of an old-style definition.
  void describeParameter(const Specifiers &specifiers, const Declarator &declarator,
                         llvm::ArrayRef<Symbol *> parameters);

  // Declarations.cpp
  Symbol *declare(const Specifiers &specifiers, const Declarator &declarator, bool hasInitializer);
  /// After the initializer, if there is one.
  void completeObject(Symbol &object);
  Symbol *declareLiteral(const Specifiers &specifiers, QualType type);
  /// The parameters of an old-style definition must have been described. Opens the function's scope.
  Symbol *beginFunction(const Specifiers &specifiers, const Declarator &declarator);
  void endUnit();

private:
  QualType baseType(const Specifiers &specifiers, const Declarator &declarator);
  QualType withAttributes(QualType type, const Declarator &declarator, bool isTypedef);
  QualType qualified(QualType type, unsigned qualifiers, SourceLocation where);
  QualType withConvention(QualType type, ir::Convention convention);
  QualType arrayOf(QualType element, const Derivation &step, bool isParameter);
  QualType variableArrayOf(QualType element, Expr *count, SourceLocation where);
  QualType functionOf(QualType result, const Derivation &step, ir::Convention convention);
  QualType parameterType(const Specifiers &specifiers, const Declarator &declarator);

  Symbol fresh(SymbolKind kind, QualType type, const Specifiers &specifiers, const Declarator &declarator);
  Symbol *bindUnlinked(const Symbol &symbol);
  Symbol *declareLinked(Symbol symbol, Storage storage);
  Symbol *declareFunction(QualType type, const Specifiers &specifiers, const Declarator &declarator);
  Symbol *declareObject(QualType type, const Specifiers &specifiers, const Declarator &declarator, bool hasInitializer);
  bool redeclare(Symbol &earlier, Symbol &later, Storage storage);
  QualType inheriting(QualType later, QualType earlier);
  bool differOnlyInPlainChar(QualType a, QualType b);
  void define(Symbol &symbol);
  void reportRedefinition(SourceLocation where, const Symbol &earlier);
  llvm::ArrayRef<QualType> passedTypes(const Symbol &function, const Derivation &list);
  void checkSize(const Symbol &object);
  void resolveAlias(Symbol &alias);

  Expressions &expressions_;
  SemaContext &context_;
  Types &types_;
  std::vector<Symbol *> aliases_;
};

} // namespace segue::frontend
