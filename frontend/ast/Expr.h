// Expressions that have been checked. Every conversion is explicit, constants are already folded, and most of C's
// operators are spelled with fewer: `a[i]` is a Deref of a PointerAdd, and complex arithmetic is done on the parts.
#pragma once

#include <llvm/ADT/APFloat.h>

#include "frontend/ast/Symbol.h"
#include "frontend/lex/LanguageOptions.h"

namespace segue::frontend {

struct Label;

enum class ExprKind : uint8_t {
  Invalid,
  Integer, ///< A constant integer or pointer.
  Float,
  // Objects and functions.
  Name,
  String,
  CompoundLiteral, ///< Initializes its automatic symbol, and stands for it.
  Deref,           ///< (pointer)
  MemberOf,        ///< (struct, union or complex), which need not be an lvalue.
  // Values.
  Read,      ///< (lvalue)
  AddressOf, ///< (lvalue, function, or array that decays)
  Convert,   ///< (scalar), or (anything) to void.
  Negate,
  Arithmetic,  ///< (a, b) of the result's type, but for a shift's count.
  Compare,     ///< (a, b) of one type.
  PointerAdd,  ///< (pointer, bytes)
  PointerDiff, ///< (a, b) -> bytes
  LogicalAnd,
  LogicalOr,
  Conditional,
  Comma,
  Assign, ///< (lvalue, value)
  /// (lvalue, Bound, new value): a compound assignment. The Bound stands for the old value.
  Update,
  PostUpdate, ///< The same, but gives the old value.
  Let,        ///< (Bound, value, result): computes a value once, for several uses.
  Bound,
  Call,        ///< (pointer to function, arguments...)
  MakeComplex, ///< (real, imaginary)
  Statements,  ///< A statement expression, with its value as an operand if it has one.
  // What builtins need.
  Reinterpret,       ///< (value): the same bits as an integer or a float.
  VariadicArguments, ///< The address of the first.
  NextArgument,      ///< (va_list lvalue): takes one of the result's type.
  StackAllocate,     ///< (bytes)
  Unreachable,
};

enum class Operator : uint8_t {
  None,
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  And,
  Xor,
  Or,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  LogicalAnd,
  LogicalOr,
};

constexpr bool isShift(Operator op) { return op == Operator::ShiftLeft || op == Operator::ShiftRight; }
constexpr bool isComparison(Operator op) { return op >= Operator::Less && op <= Operator::NotEqual; }
constexpr bool isEquality(Operator op) { return op == Operator::Equal || op == Operator::NotEqual; }

/// Its operands follow it in memory.
struct Expr {
  ExprKind kind = ExprKind::Invalid;
  Operator op = Operator::None;
  bool isLvalue : 1 = false;
  bool hasEffects : 1 = false;
  bool isParenthesized : 1 = false;
  bool isExplicitCast : 1 = false;
  bool isExact : 1 = false;   ///< A division that leaves no remainder.
  bool isBuiltin : 1 = false; ///< The Name of a library function that was spelled with `__builtin_`.
  uint16_t operandCount = 0;
  uint16_t depth = 0;
  SourceLocation location;
  QualType type;
  union {
    /// Integer: extended to 64 bits as its type's sign says.
    uint64_t integer = 0;
    const uint64_t *floatWords; ///< Float: two of them.
    Symbol *symbol;             ///< Name, CompoundLiteral
    const char *bytes;          ///< String: as many as its type has, in the target's order.
    const Member *member;
    Stmt *statements;
  };

  bool is(ExprKind other) const { return kind == other; }
  bool isInvalid() const { return type->isInvalid(); }
  bool isConstant() const { return is(ExprKind::Integer) || is(ExprKind::Float); }
  bool isIntegerConstant() const { return is(ExprKind::Integer) && type->isInteger(); }
  bool isNegativeConstant() const { return is(ExprKind::Integer) && type->isSigned && int64_t(integer) < 0; }
  const Member *bitField() const { return is(ExprKind::MemberOf) && member->isBitField ? member : nullptr; }

  llvm::ArrayRef<Expr *> operands() const { return {reinterpret_cast<Expr *const *>(this + 1), operandCount}; }
  Expr *operand(unsigned index = 0) const { return operands()[index]; }
  llvm::StringRef string() const { return {bytes, type->size}; }
  llvm::APFloat floatValue() const;
};

const llvm::fltSemantics &semanticsOf(QualType floating);
/// Whether `callee` names a function that means what the standard says, if the standard has one of that name.
bool isStandardFunction(const Expr &callee, const LanguageOptions &language);
/// The object whose address `pointer` plainly holds, if any.
const Expr *pointedObject(const Expr &pointer);

} // namespace segue::frontend
