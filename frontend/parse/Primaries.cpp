// Primary expressions (C23 6.5.2), and the builtins that have a syntax of their own.
#include <llvm/Support/SaveAndRestore.h>

#include "frontend/parse/Parser.h"

namespace segue::frontend {

using enum TokenKind;

bool Parser::checkInFunction(std::string_view what) {
  if (!statements_)
    tokens_.fail(tokens_.location(), format("{} can be used only inside a function", what));
  return statements_;
}

/// primary: identifier | constant | string | ( expression ) | statement-expression
Expr *Parser::primary() {
  switch (tokens_.current().kind) {
  case Number: return expressions_.number(tokens_.take());
  case Character: return expressions_.character(tokens_.take());
  case String: return stringLiteral();
  case TokenKind::Identifier: {
    const Token name = tokens_.take();
    if (tokens_.at(LeftParen) && !name.identifier->binding)
      return expressions_.callUndeclared(name.location, name.identifier, arguments());
    if (!name.identifier->binding && tokens_.at(Star) && tokens_.peek().is(RightParen))
      tokens_.fail(name.location, format("'{}' is not the name of a type", name.text()));
    return expressions_.name(name.location, name.identifier);
  }
  case LeftParen: {
    Expr *inner = tokens_.peek().is(LeftBrace) ? statementExpression() : parenthesized();
    inner->isParenthesized = true;
    return inner;
  }
  default: tokens_.expected("an expression"); return context_.trees.invalid();
  }
}

/// keyword-primary: true | false | nullptr | generic-selection | offsetof | typed-builtin
Expr *Parser::keywordPrimary() {
  Trees &trees = context_.trees;
  trees.location = tokens_.location();
  switch (const Keyword keyword = tokens_.keyword()) {
  case Keyword::True:
  case Keyword::False: tokens_.take(); return trees.integer(context_.types.boolType(), keyword == Keyword::True);
  case Keyword::Nullptr: tokens_.take(); return trees.integer(context_.types[TypeKind::Nullptr], 0);
  case Keyword::Generic: return genericSelection();
  case Keyword::Offsetof: return offsetOf();
  case Keyword::VaArg:
  case Keyword::TypesCompatible:
  case Keyword::ChooseExpr: return typedBuiltin();
  default: tokens_.expected("an expression"); return trees.invalid();
  }
}

/// string: string-literal+
Expr *Parser::stringLiteral() {
  llvm::SmallVector<Token, 2> pieces;
  while (tokens_.at(String))
    pieces.push_back(tokens_.take());
  return expressions_.string(pieces);
}

llvm::StringRef Parser::plainString() {
  if (!tokens_.at(String)) {
    tokens_.expected("a string");
    return "";
  }
  const Expr *string = stringLiteral();
  return string->is(ExprKind::String) ? string->bytes : "";
}

/// statement-expression: ( block )
Expr *Parser::statementExpression() {
  context_.noteExtension(tokens_.take().location, "statement expressions");
  if (!checkInFunction("a statement expression"))
    return context_.trees.invalid();
  const llvm::SaveAndRestore nesting(valueNesting_, nesting_ + 1);
  const llvm::SaveAndRestore constant(context_.readsConstObjects, false);
  statements_->beginExpression();
  Stmt *code = scopedBlock();
  tokens_.expect(RightParen);
  return statements_->endExpression(code);
}

/// generic-selection: _Generic ( (assignment | type-name) (, (type-name | default) : assignment)+ )
Expr *Parser::genericSelection() {
  const SourceLocation where = tokens_.take().location;
  context_.noteExtension(where, "'_Generic'", Standard::C11);
  tokens_.expect(LeftParen);
  const QualType type =
      startsTypeName(tokens_.current()) ? typeName() : expressions_.value(unevaluated(&Parser::assignment))->type;
  Expr *chosen = nullptr, *fallback = nullptr;
  llvm::SmallVector<QualType> offered;
  while (tokens_.accept(Comma)) {
    const SourceLocation at = tokens_.location();
    const QualType offer = tokens_.accept(Keyword::Default) ? QualType() : typeName();
    const auto repeats = [&](QualType earlier) { return context_.types.compatible(earlier, offer); };
    if (offer ? !offer->isInvalid() && llvm::any_of(offered, repeats) : fallback != nullptr)
      context_.error(at, "this association repeats an earlier one");
    if (offer && !offer->isInvalid())
      offered.push_back(offer);
    tokens_.expect(Colon);
    const bool matches = offer && context_.types.compatible(offer, type);
    Expr *result = unevaluated(&Parser::assignment, !matches);
    if (Symbol *symbol = rootSymbol(*result); symbol && !matches)
      symbol->isRead = true;
    if (matches || !offer)
      (matches ? chosen : fallback) = result;
  }
  tokens_.expect(RightParen);
  if (type->isInvalid())
    return context_.trees.invalid();
  if (!chosen && !fallback)
    return context_.reject(where, "'_Generic' has no association for '{}'", type);
  return chosen ? chosen : fallback;
}

/// offsetof: __builtin_offsetof ( type-name , identifier postfix )
Expr *Parser::offsetOf() {
  const SourceLocation where = tokens_.take().location;
  tokens_.expect(LeftParen);
  const QualType record = typeName();
  tokens_.expect(Comma);
  auto *name = tokens_.expectName("a member");
  if (!name)
    return context_.trees.invalid();
  const QualType pointer = context_.types.pointerTo(record.at(Distance::Near));
  Expr *origin = pointer->isInvalid() ? context_.trees.invalid() : context_.trees.integer(pointer, 0);
  Expr *member = postfix(expressions_.member(where, origin, name, /*throughPointer=*/true));
  tokens_.expect(RightParen);
  return expressions_.cast(where, context_.types.sizeType(), expressions_.addressOf(where, member));
}

/// typed-builtin: __builtin_va_arg ( assignment , type-name )
///              | __builtin_types_compatible_p ( type-name , type-name )
///              | __builtin_choose_expr ( constant-expression , assignment , assignment )
Expr *Parser::typedBuiltin() {
  const Keyword keyword = tokens_.keyword();
  const SourceLocation where = tokens_.take().location;
  tokens_.expect(LeftParen);
  Expr *result = nullptr;
  if (keyword == Keyword::VaArg) {
    const size_t firstSize = context_.pendingSizes.size();
    Expr *list = assignment();
    tokens_.expect(Comma);
    result = expressions_.nextArgument(where, list, typeName());
    result = context_.afterSizes(firstSize, result);
  } else if (keyword == Keyword::TypesCompatible) {
    const QualType first = typeName().unqualified();
    tokens_.expect(Comma);
    const bool match = context_.types.compatible(first, typeName().unqualified());
    result = context_.trees.integer(context_.types.intType(), match);
  } else {
    const Expr *choice = expressions_.integerConstant(assignment(), "the first argument of '__builtin_choose_expr'");
    const bool takesFirst = choice && choice->integer;
    tokens_.expect(Comma);
    Expr *first = unevaluated(&Parser::assignment, !takesFirst);
    tokens_.expect(Comma);
    Expr *second = unevaluated(&Parser::assignment, takesFirst);
    result = takesFirst ? first : second;
  }
  tokens_.expect(RightParen);
  return result;
}

} // namespace segue::frontend
