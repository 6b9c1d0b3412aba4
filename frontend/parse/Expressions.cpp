// Operators (C23 6.5.3 to 6.5.18).
#include <llvm/Support/SaveAndRestore.h>

#include "frontend/parse/Parser.h"

namespace segue::frontend {

using enum TokenKind;

namespace {

struct Infix {
  Operator op = Operator::None;
  /// Higher binds tighter. Zero for a compound assignment, and for a token that is no operator.
  int precedence = 0;
};

constexpr auto infixes = [] {
  using O = Operator;
  std::array<Infix, 256> table{};
  const auto define = [&](TokenKind token, O op, int precedence, TokenKind assigning = End) {
    table[size_t(token)] = {op, precedence};
    if (assigning != End)
      table[size_t(assigning)] = {op, 0};
  };
  define(Star, O::Multiply, 10, StarEqual);
  define(Slash, O::Divide, 10, SlashEqual);
  define(Percent, O::Remainder, 10, PercentEqual);
  define(Plus, O::Add, 9, PlusEqual);
  define(Minus, O::Subtract, 9, MinusEqual);
  define(LessLess, O::ShiftLeft, 8, LessLessEqual);
  define(GreaterGreater, O::ShiftRight, 8, GreaterGreaterEqual);
  define(Less, O::Less, 7);
  define(Greater, O::Greater, 7);
  define(LessEqual, O::LessEqual, 7);
  define(GreaterEqual, O::GreaterEqual, 7);
  define(EqualEqual, O::Equal, 6);
  define(ExclaimEqual, O::NotEqual, 6);
  define(Amp, O::And, 5, AmpEqual);
  define(Caret, O::Xor, 4, CaretEqual);
  define(Pipe, O::Or, 3, PipeEqual);
  define(AmpAmp, O::LogicalAnd, 2);
  define(PipePipe, O::LogicalOr, 1);
  return table;
}();

Operator stepOf(TokenKind token) { return token == PlusPlus ? Operator::Add : Operator::Subtract; }

} // namespace

Expr *Parser::limited(Expr *made) {
  if (made->depth > maxOperatorDepth)
    tokens_.giveUp(format("this expression chains more than {} operations; split it up", maxOperatorDepth));
  return made;
}

Expr *Parser::unevaluated(Expr *(Parser::*parse)(), bool applies) {
  const llvm::SaveAndRestore quiet(context_.unevaluated, context_.unevaluated + applies);
  return (this->*parse)();
}

/// expression: assignment, ...
Expr *Parser::expression() {
  Expr *result = assignment();
  while (tokens_.at(Comma)) {
    const SourceLocation where = tokens_.take().location;
    result = limited(expressions_.comma(where, result, assignment()));
  }
  return result;
}

/// assignment: conditional [(= | *= | /= | %= | += | -= | <<= | >>= | &= | ^= | |=) assignment]
Expr *Parser::assignment() {
  Expr *target = conditional();
  const Operator op = infixes[size_t(tokens_.current().kind)].op;
  if (op == Operator::None && !tokens_.at(Equal))
    return target;
  const Nested nested(*this);
  const SourceLocation where = tokens_.take().location;
  Expr *source = assignment();
  return op == Operator::None ? expressions_.assign(where, target, source)
                              : expressions_.update(where, ExprKind::Update, op, target, source);
}

/// conditional: binary [? [expression] : conditional]
Expr *Parser::conditional() {
  Expr *test = binary(1);
  if (!tokens_.at(Question))
    return test;
  const Nested nested(*this);
  const SourceLocation where = tokens_.take().location;
  const std::optional<bool> truth = truthOf(*test);
  if (tokens_.at(Colon))
    context_.noteExtension(where, "'?:' without a middle operand");
  Expr *ifTrue = tokens_.at(Colon) ? nullptr : unevaluated(&Parser::expression, truth == false);
  tokens_.expect(Colon);
  return expressions_.conditional(where, test, ifTrue, unevaluated(&Parser::conditional, truth == true));
}

/// binary: cast-or-unary (operator binary)*, with no operator weaker than `weakest`
Expr *Parser::binary(int weakest) {
  Expr *left = castOrUnary();
  for (;;) {
    const Infix infix = infixes[size_t(tokens_.current().kind)];
    if (infix.precedence < weakest)
      return left;
    const SourceLocation where = tokens_.take().location;
    const bool isSkipped = infix.op >= Operator::LogicalAnd && truthOf(*left) == (infix.op == Operator::LogicalOr);
    context_.unevaluated += isSkipped;
    Expr *right = binary(infix.precedence + 1);
    context_.unevaluated -= isSkipped;
    left = limited(expressions_.binary(where, infix.op, left, right));
  }
}

/// compound-literal: ( type-name ) { initializer, ... }
Expr *Parser::compoundLiteral(const Specifiers &given, QualType type) {
  context_.noteExtension(given.location, "compound literals", Standard::C99);
  Symbol *symbol = declarations_.declareLiteral(given, type);
  initializer(*symbol);
  declarations_.completeObject(*symbol);
  return postfix(expressions_.compoundLiteral(symbol));
}

/// cast-or-unary: ( type-name ) cast-or-unary | (+ | - | ~ | ! | * | & | ++ | --) cast-or-unary | && identifier
///              | keyword-operator | compound-literal postfix | primary postfix
Expr *Parser::castOrUnary() {
  const Nested nested(*this);
  const SourceLocation where = tokens_.location();
  const auto operand = [&] {
    tokens_.take();
    return castOrUnary();
  };
  switch (const TokenKind kind = tokens_.current().kind) {
  case Plus: return expressions_.unary(where, Operator::Add, operand());
  case Minus: return expressions_.unary(where, Operator::Subtract, operand());
  case Tilde: return expressions_.unary(where, Operator::Xor, operand());
  case Exclaim: return expressions_.unary(where, Operator::LogicalOr, operand());
  case Star: return expressions_.deref(where, operand());
  case Amp: return expressions_.addressOf(where, operand());
  case PlusPlus:
  case MinusMinus: {
    Expr *target = operand();
    return expressions_.update(where, ExprKind::Update, stepOf(kind), target,
                               context_.trees.integer(context_.types.intType(), 1));
  }
  case AmpAmp: {
    context_.noteExtension(tokens_.take().location, "addresses of labels");
    auto *name = tokens_.expectName("a label");
    return name && checkInFunction("a label") ? statements_->labelAddress(where, name) : context_.trees.invalid();
  }
  case LeftParen: return startsTypeName(tokens_.peek()) ? afterTypeName() : postfix(primary());
  default: return tokens_.at(Keyword::None) ? postfix(primary()) : keywordOperator();
  }
}

/// A cast or a compound literal, which start alike.
Expr *Parser::afterTypeName() {
  const SourceLocation where = tokens_.take().location;
  const size_t firstSize = context_.pendingSizes.size();
  Specifiers given;
  const QualType type = typeName(&given);
  tokens_.expect(RightParen);
  if (!tokens_.at(LeftBrace) && (given.storage != Storage::None || given.isConstexpr))
    context_.error(given.location, "a type name cannot have a storage class");
  Expr *result = tokens_.at(LeftBrace) ? compoundLiteral(given, type) : expressions_.cast(where, type, castOrUnary());
  return context_.pendingSizes.size() > firstSize ? context_.afterSizes(firstSize, expressions_.value(result)) : result;
}

/// keyword-operator: size-or-alignment | (__real__ | __imag__ | __extension__) cast-or-unary
Expr *Parser::keywordOperator() {
  const Keyword keyword = tokens_.keyword();
  const SourceLocation where = tokens_.location();
  if (keyword == Keyword::Sizeof || keyword == Keyword::Alignof)
    return sizeOrAlignment();
  if (tokens_.accept(Keyword::Real) || tokens_.accept(Keyword::Imag))
    return expressions_.complexPart(where, castOrUnary(), keyword == Keyword::Imag);
  if (!tokens_.accept(Keyword::Extension))
    return postfix(keywordPrimary());
  const llvm::SaveAndRestore extension(context_.extensionDepth, context_.extensionDepth + 1);
  return castOrUnary();
}

/// size-or-alignment: (sizeof | alignof) (cast-or-unary | ( type-name ))
Expr *Parser::sizeOrAlignment() {
  const bool asksSize = tokens_.at(Keyword::Sizeof);
  const SourceLocation where = tokens_.take().location;
  const size_t firstSize = context_.pendingSizes.size();
  Expr *operand = nullptr;
  QualType type;
  if (tokens_.at(LeftParen) && startsTypeName(tokens_.peek())) {
    tokens_.take();
    Specifiers given;
    type = typeName(&given);
    tokens_.expect(RightParen);
    if (tokens_.at(LeftBrace))
      operand = compoundLiteral(given, type);
  } else {
    operand = unevaluated(&Parser::castOrUnary);
  }
  if (operand)
    type = operand->type;
  Expr *result = asksSize ? expressions_.sizeOf(where, type, operand) : expressions_.alignOf(where, type, operand);
  Expr *afterSizes = context_.afterSizes(firstSize, result);
  return result->isConstant() ? result : afterSizes;
}

/// arguments: ( [assignment, ...] )
llvm::SmallVector<Expr *, 6> Parser::arguments() {
  llvm::SmallVector<Expr *, 6> result;
  tokens_.expect(LeftParen);
  if (tokens_.before(RightParen))
    do {
      if (result.size() == maxArguments)
        tokens_.fail(tokens_.location(), format("a call can have at most {} arguments", maxArguments));
      result.push_back(assignment());
    } while (tokens_.accept(Comma));
  tokens_.expect(RightParen);
  return result;
}

/// postfix: ([ expression ] | arguments | . identifier | -> identifier | ++ | --)*
Expr *Parser::postfix(Expr *operand) {
  for (;; operand = limited(operand)) {
    const SourceLocation where = tokens_.location();
    switch (const TokenKind kind = tokens_.current().kind) {
    case LeftBracket:
      tokens_.take();
      operand = expressions_.subscript(where, operand, expression());
      tokens_.expect(RightBracket);
      break;
    case LeftParen: operand = expressions_.call(operand->location, operand, arguments()); break;
    case Dot:
    case Arrow:
      tokens_.take();
      if (auto *name = tokens_.expectName("a member"))
        operand = expressions_.member(where, operand, name, kind == Arrow);
      break;
    case PlusPlus:
    case MinusMinus:
      tokens_.take();
      operand = expressions_.update(where, ExprKind::PostUpdate, stepOf(kind), operand,
                                    context_.trees.integer(context_.types.intType(), 1));
      break;
    default: return operand;
    }
  }
}

} // namespace segue::frontend
