// Checks expressions (C23 6.5) as the parser meets them, and makes their trees. Operands come as they were written:
// lvalues not yet read, and arrays not yet decayed. An invalid operand gives an invalid result and no message.
#pragma once

#include <span>

#include "frontend/sema/SemaContext.h"

namespace segue::frontend {

/// Why a value is converted as if by assignment, for messages.
struct Purpose {
  enum Kind : uint8_t { Assignment, Initialization, Argument, Return };

  Kind kind = Assignment;
  unsigned argument = 0; ///< Counting from 1.
  const Symbol *callee = nullptr;
};

class Expressions {
public:
  explicit Expressions(SemaContext &context) : context_(context), types_(context.types), trees_(context.trees) {}

  // Literals.cpp
  Expr *number(const Token &token);
  Expr *character(const Token &token);
  Expr *string(std::span<const Token> pieces);
  Expr *string(llvm::StringRef text, QualType element);

  // Conversions.cpp
  /// C23 6.3.3.1: reads an lvalue, or makes a pointer of an array or a function.
  Expr *value(Expr *operand);
  Expr *promoted(Expr *operand);
  /// A real or a pointer, to be tested against zero.
  Expr *condition(Expr *operand);
  /// An expression that is evaluated only for its effects.
  Expr *discarded(Expr *operand);
  Expr *assignable(Expr *operand, QualType type, const Purpose &purpose);
  Expr *cast(SourceLocation where, QualType type, Expr *operand);
  /// An Integer, or null after an error that says `what` had to be constant.
  Expr *integerConstant(Expr *operand, std::string_view what);

  // Operands.cpp
  Expr *name(SourceLocation where, Identifier *name);
  Expr *member(SourceLocation where, Expr *record, Identifier *name, bool throughPointer);
  Expr *subscript(SourceLocation where, Expr *base, Expr *index);
  Expr *deref(SourceLocation where, Expr *pointer);
  Expr *addressOf(SourceLocation where, Expr *object);
  Expr *complexPart(SourceLocation where, Expr *operand, unsigned index);
  Expr *sizeOf(SourceLocation where, QualType type, Expr *operand = nullptr);
  Expr *alignOf(SourceLocation where, QualType type, const Expr *operand = nullptr);
  /// The object of a compound literal, whose symbol has its initializer.
  Expr *compoundLiteral(Symbol *symbol);

  // Operators.cpp
  /// `op` is Add or Subtract for a sign, Xor for `~` and LogicalOr for `!`.
  Expr *unary(SourceLocation where, Operator op, Expr *operand);
  Expr *binary(SourceLocation where, Operator op, Expr *left, Expr *right);
  /// `ifTrue` is null in GNU's `a ?: b`.
  Expr *conditional(SourceLocation where, Expr *test, Expr *ifTrue, Expr *ifFalse);
  Expr *comma(SourceLocation where, Expr *first, Expr *second);
  Expr *assign(SourceLocation where, Expr *target, Expr *source);
  /// A compound assignment, or with ExprKind::PostUpdate a postfix `++` or `--`.
  Expr *update(SourceLocation where, ExprKind kind, Operator op, Expr *target, Expr *source);

  // Calls.cpp
  Expr *call(SourceLocation where, Expr *callee, llvm::ArrayRef<Expr *> arguments);
  /// Calls a builtin, or a function that has no declaration in scope.
  Expr *callUndeclared(SourceLocation where, Identifier *name, llvm::ArrayRef<Expr *> arguments);
  Expr *nextArgument(SourceLocation where, Expr *list, QualType type);
  /// Whether `target` can be assigned to. If so, it is noted that it is; if not, there has been an error.
  bool checkModifiable(SourceLocation where, Expr *target);
  /// Warns if `value` is an address in the frame.
  void checkReturned(const Expr &value);

  SemaContext &context() const { return context_; }

private:
  Expr *integerLiteral(const Token &token);
  Expr *floatingLiteral(const Token &token);
  Expr *imaginaryLiteral(const Token &token, size_t suffix);

  Expr *decayed(Expr *object);
  QualType valueType(const Expr &lvalue);
  Expr *convertedPointer(Expr *pointer, QualType type, const Purpose &purpose);
  void checkNarrowing(const Expr &pointer, QualType type, bool isExplicit);
  void checkConstantFits(Expr &constant, QualType type);
  Expr *castToUnion(SourceLocation where, QualType type, Expr *operand);
  void warnIfUnused(const Expr &operand);

  Expr *functionName(SourceLocation where);
  Expr *byteSize(QualType type);

  /// These take values, and give null if their types do not suit.
  Expr *combine(SourceLocation where, Operator op, Expr *a, Expr *b);
  Expr *arithmetic(SourceLocation where, Operator op, Expr *a, Expr *b);
  Expr *shift(SourceLocation where, Operator op, Expr *a, Expr *b);
  Expr *step(SourceLocation where, Operator op, Expr *pointer, Expr *index);
  Expr *difference(SourceLocation where, Expr *a, Expr *b);
  Expr *comparePointers(SourceLocation where, Operator op, Expr *a, Expr *b);
  QualType commonArithmetic(QualType a, QualType b);
  QualType commonPointer(SourceLocation where, const Expr &a, const Expr &b, std::string_view operation);
  QualType commonOfBranches(SourceLocation where, const Expr &a, const Expr &b);
  bool checkSteppable(SourceLocation where, QualType pointer);
  void checkPrecedence(Operator op, const Expr &operand);
  Expr *reportOverflow(SourceLocation where, Expr *result);

  Expr *argument(Expr *operand, QualType parameter, const Purpose &purpose);
  Expr *withoutCall(SourceLocation where, const Expr &callee, llvm::ArrayRef<Expr *> arguments);
  Expr *undeclaredFunction(SourceLocation where, Identifier *name, QualType type, const Properties &properties);

  SemaContext &context_;
  Types &types_;
  Trees &trees_;
};

/// C23 6.3.3.3.
bool isNullPointerConstant(const Expr &value);
/// Finds a member, through the anonymous ones that hold it. `path` gets the index at each level.
bool findMember(const Type &record, const Identifier *name, llvm::SmallVectorImpl<unsigned> &path);

} // namespace segue::frontend
