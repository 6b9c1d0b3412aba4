// Statements (C23 6.8).
#include "frontend/parse/Parser.h"

namespace segue::frontend {

using enum TokenKind;

/// block: { block-item* }
/// Its location is that of its closing brace, where whatever it must clean up is done.
Stmt *Parser::block() {
  const Nested nested(*this);
  const Statements::BlockStart start = statements_->beginBlock();
  llvm::SmallVector<Stmt *, 8> code;
  tokens_.expect(LeftBrace);
  const TokenStream::Depth depth = tokens_.depth();
  while (tokens_.before(RightBrace)) {
    blockItem(code);
    tokens_.recover(depth);
  }
  const SourceLocation end = tokens_.location();
  tokens_.expect(RightBrace);
  return statements_->endBlock(start, end, code);
}

Stmt *Parser::scopedBlock() {
  context_.scopes.open(Scopes::Kind::Block);
  Stmt *result = block();
  context_.closeScope();
  return result;
}

/// block-item: attributes (label | declaration | __label__ identifier, ... ; | statement)
void Parser::blockItem(StmtList &code) {
  Attributes leading;
  attributes(leading);
  if (label(code, leading))
    return;
  if (tokens_.accept(Keyword::Label)) {
    do
      if (auto *name = tokens_.expectName("a label"))
        statements_->declareLocalLabel(name);
    while (tokens_.accept(Comma));
    return tokens_.expect(Semicolon);
  }
  if (atDeclaration() || (tokens_.at(Keyword::Extension) && startsTypeName(tokens_.peek())))
    return declaration(&code, leading);
  code.push_back(statement());
}

/// label: identifier : | case constant-expression [`...` constant-expression] : | default :
bool Parser::label(StmtList &code, Attributes &given) {
  const SourceLocation where = tokens_.location();
  if (tokens_.accept(Keyword::Case)) {
    Expr *low = conditional();
    if (tokens_.at(Ellipsis))
      context_.noteExtension(tokens_.location(), "ranges of cases");
    code.push_back(statements_->caseLabel(where, low, tokens_.accept(Ellipsis) ? conditional() : nullptr));
  } else if (tokens_.accept(Keyword::Default)) {
    code.push_back(statements_->caseLabel(where, nullptr, nullptr));
  } else if (tokens_.atName() && tokens_.peek().is(Colon)) {
    code.push_back(statements_->label(where, tokens_.take().identifier));
  } else {
    return false;
  }
  tokens_.expect(Colon);
  if (tokens_.at(Keyword::Attribute))
    attributes(given);
  code.back()->label->maybeUnused = given.maybeUnused;
  return true;
}

/// secondary-block: (attributes label)* attributes statement
Stmt *Parser::secondaryBlock() {
  const Nested nested(*this);
  llvm::SmallVector<Stmt *, 2> code;
  Attributes given;
  do
    attributes(given);
  while (label(code, given));
  if (code.empty())
    return statement();
  code.push_back(statement());
  return statements_->endBlock(statements_->beginBlock(), code.back()->location, code);
}

/// statement: block | if | switch | while | do | for | jump | asm | expression-statement
Stmt *Parser::statement() {
  const auto inScope = [&](Stmt *(Parser::*parse)()) {
    // C23 6.8.5.1 and 6.8.6.1. In C89 a tag or enumerator declared in a condition outlives the statement.
    if (!context_.language.atLeast(Standard::C99))
      return (this->*parse)();
    context_.scopes.open(Scopes::Kind::Block);
    Stmt *result = (this->*parse)();
    context_.closeScope();
    return result;
  };
  switch (tokens_.keyword()) {
  case Keyword::If: return inScope(&Parser::ifStatement);
  case Keyword::Switch: return inScope(&Parser::switchStatement);
  case Keyword::While: return inScope(&Parser::whileStatement);
  case Keyword::Do: return inScope(&Parser::doStatement);
  case Keyword::For: return forStatement();
  case Keyword::Break:
  case Keyword::Continue:
  case Keyword::Goto:
  case Keyword::Return: return jumpStatement();
  case Keyword::Asm: return asmStatement();
  default: return tokens_.at(LeftBrace) ? scopedBlock() : expressionStatement();
  }
}

/// expression-statement: [expression] ;
Stmt *Parser::expressionStatement() {
  const SourceLocation where = tokens_.location();
  if (tokens_.accept(Semicolon))
    return statements_->endBlock(statements_->beginBlock(), where, {});
  Expr *value = expression();
  const bool mayGiveValue = nesting_ == valueNesting_ && tokens_.peek().is(RightBrace);
  value = mayGiveValue ? expressions_.value(value) : expressions_.discarded(value);
  tokens_.expect(Semicolon);
  return statements_->evaluate(value);
}

/// parenthesized: ( expression )
Expr *Parser::parenthesized() {
  tokens_.expect(LeftParen);
  Expr *result = expression();
  tokens_.expect(RightParen);
  return result;
}

/// if: `if` parenthesized secondary-block [else secondary-block]
/// A chain of `else if` is read in a loop, so it may be of any length.
Stmt *Parser::ifStatement() {
  struct Arm {
    SourceLocation where;
    Expr *test;
    Stmt *body;
  };
  llvm::SmallVector<Arm, 2> arms;
  Stmt *rest = nullptr;
  while (!rest) {
    const SourceLocation where = tokens_.take().location;
    Expr *test = statements_->condition(parenthesized());
    arms.push_back({where, test, secondaryBlock()});
    if (!tokens_.accept(Keyword::Else))
      break;
    if (!tokens_.at(Keyword::If))
      rest = secondaryBlock();
  }
  for (const Arm &arm : llvm::reverse(arms))
    rest = statements_->choice(arm.where, arm.test, arm.body, rest);
  return rest;
}

/// switch: `switch` parenthesized secondary-block
Stmt *Parser::switchStatement() {
  const SourceLocation where = tokens_.take().location;
  statements_->beginSwitch(where, parenthesized());
  return statements_->end(secondaryBlock());
}

/// while: `while` parenthesized secondary-block
Stmt *Parser::whileStatement() {
  const SourceLocation where = tokens_.take().location;
  Expr *test = statements_->condition(parenthesized());
  statements_->beginLoop(StmtKind::Loop, where)->value = test;
  return statements_->end(secondaryBlock());
}

/// do: `do` secondary-block `while` parenthesized ;
Stmt *Parser::doStatement() {
  statements_->beginLoop(StmtKind::DoLoop, tokens_.take().location);
  Stmt *loop = statements_->end(secondaryBlock());
  if (!tokens_.accept(Keyword::While))
    tokens_.expected("'while'");
  loop->value = statements_->condition(parenthesized());
  tokens_.expect(Semicolon);
  return loop;
}

/// for: `for` ( (declaration | expression-statement) [expression] ; [expression] ) secondary-block
Stmt *Parser::forStatement() {
  const SourceLocation where = tokens_.take().location;
  const Statements::BlockStart start = statements_->beginBlock();
  context_.scopes.open(Scopes::Kind::Block);
  llvm::SmallVector<Stmt *, 4> code;
  tokens_.expect(LeftParen);
  if (atDeclaration() || atStandardAttribute()) {
    context_.noteExtension(tokens_.location(), "declarations in 'for'", Standard::C99);
    declaration(&code);
  } else {
    code.push_back(expressionStatement());
  }
  Expr *test = tokens_.at(Semicolon) ? nullptr : statements_->condition(expression());
  tokens_.expect(Semicolon);
  Expr *step = tokens_.at(RightParen) ? nullptr : expressions_.discarded(expression());
  tokens_.expect(RightParen);
  Stmt *loop = statements_->beginLoop(StmtKind::Loop, where);
  loop->value = test;
  loop->step = step;
  code.push_back(statements_->end(secondaryBlock()));
  context_.closeScope();
  return statements_->endBlock(start, where, code);
}

/// jump: (break | continue | goto identifier | goto * expression | return [expression]) ;
Stmt *Parser::jumpStatement() {
  const Keyword keyword = tokens_.keyword();
  const SourceLocation where = tokens_.take().location;
  Stmt *result = nullptr;
  if (keyword == Keyword::Return)
    result = statements_->returnFrom(where, tokens_.at(Semicolon) ? nullptr : expression());
  else if (keyword != Keyword::Goto)
    result = statements_->leave(where, keyword == Keyword::Continue);
  else if (tokens_.accept(Star))
    result = statements_->computedJump(where, expression());
  else if (auto *name = tokens_.expectName("a label"))
    result = statements_->jump(where, name);
  else
    result = statements_->evaluate(context_.trees.invalid());
  tokens_.expect(Semicolon);
  return result;
}

/// asm-operands: [: [[`[` identifier `]`] string [parenthesized], ...]]
llvm::SmallVector<AssemblyOperand> Parser::asmOperands() {
  llvm::SmallVector<AssemblyOperand> operands;
  if (!tokens_.acceptColon() || !(tokens_.at(String) || tokens_.at(LeftBracket)))
    return operands;
  do {
    if (tokens_.accept(LeftBracket)) {
      tokens_.expectName("a name for the operand");
      tokens_.expect(RightBracket);
    }
    const llvm::StringRef constraint = plainString();
    if (tokens_.at(LeftParen))
      operands.push_back({constraint, parenthesized()});
  } while (tokens_.accept(Comma));
  return operands;
}

/// asm: `asm` (volatile | inline)* ( string asm-operands asm-operands asm-operands ) ;
/// Only an empty one is accepted.
Stmt *Parser::asmStatement() {
  const SourceLocation where = tokens_.take().location;
  while (tokens_.accept(Keyword::Volatile) || tokens_.accept(Keyword::Inline)) {
  }
  if (!tokens_.accept(LeftParen) || !plainString().trim().empty())
    tokens_.fail(where, "Segue does not have inline assembly; put this code in an assembly file");
  const auto outputs = asmOperands();
  const auto inputs = asmOperands();
  while (tokens_.before(RightParen))
    tokens_.take();
  tokens_.expect(RightParen);
  tokens_.expect(Semicolon);
  return statements_ ? statements_->emptyAssembly(where, outputs, inputs) : nullptr;
}

} // namespace segue::frontend
