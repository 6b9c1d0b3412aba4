// Declarations, initializers and function definitions (C23 6.7, 6.9).
#include <llvm/Support/SaveAndRestore.h>

#include "frontend/parse/Parser.h"

namespace segue::frontend {

using enum TokenKind;

Parser::Nested::Nested(Parser &parser) : depth_(parser.nesting_) {
  if (++depth_ > maxNesting)
    parser.tokens_.giveUp(format("this is nested more than {} deep", maxNesting));
}

/// translation-unit: (declaration | ;)*
void Parser::translationUnit() {
  while (!tokens_.at(End)) {
    const bool mayDeclare =
        tokens_.at(TokenKind::Identifier) || tokens_.at(Star) || tokens_.at(LeftParen) || tokens_.at(LeftBracket);
    if (tokens_.at(Keyword::Asm))
      asmStatement();
    else if (mayDeclare && tokens_.keyword() < Keyword::Label)
      declaration(nullptr);
    else if (!tokens_.accept(Semicolon))
      tokens_.expected("a declaration");
    tokens_.recover({});
  }
  declarations_.endUnit();
}

/// declaration: static-assertion | specifiers [init-declarator, ...] ; | specifiers declarator function-body
/// `code` is null outside functions.
void Parser::declaration(StmtList *code, const Attributes &leading) {
  const llvm::SaveAndRestore extension(context_.extensionDepth,
                                       context_.extensionDepth + tokens_.accept(Keyword::Extension));
  if (tokens_.at(Keyword::StaticAssert))
    return staticAssertion();
  const size_t firstSize = context_.pendingSizes.size();
  Specifiers given = specifiers(leading);
  if (tokens_.accept(Semicolon)) {
    if (!given.namesTag && given.type && !given.type->isInvalid())
      context_.warn(Warning::Lenient, given.location, "this declares nothing");
    return flushSizes(firstSize, code);
  }
  for (bool isFirst = true; isFirst || tokens_.accept(Comma); isFirst = false) {
    const Declarator declared = declarator(given, Naming::Named);
    if (!declared.name)
      return;
    if (isFirst && atFunctionBody(declared)) {
      if (code)
        return tokens_.fail(declared.location, "a function cannot be defined inside another; is a '}' missing?");
      return functionDefinition(given, declared);
    }
    initDeclarator(given, declared, firstSize, code);
    given.ofFirstDeclarator = {};
  }
  tokens_.expect(Semicolon);
}

void Parser::flushSizes(size_t first, StmtList *code) {
  if (Expr *sizes = context_.afterSizes(first, nullptr); sizes && code)
    code->push_back(statements_->evaluate(sizes));
}

/// init-declarator: declarator [= initializer]
void Parser::initDeclarator(Specifiers given, const Declarator &declared, size_t firstSize, StmtList *code) {
  const bool hasInitializer = tokens_.accept(Equal);
  Expr *inferred = nullptr;
  if (given.infersType) {
    // C23 6.7.10.
    inferred = hasInitializer ? expressions_.value(assignment()) : nullptr;
    given.type = inferred && !declared.outermost() ? inferred->type : context_.types.invalid();
    if (!inferred || declared.outermost())
      context_.error(declared.location, "a type can be inferred only for a plain name with an initializer");
  }
  Symbol *symbol = declarations_.declare(given, declared, hasInitializer);
  flushSizes(firstSize, code);
  if (hasInitializer && symbol->kind > SymbolKind::Static)
    return tokens_.fail(declared.location,
                        format("'{}' is not an object, so it has no initializer", symbol->spelling()));
  if (hasInitializer)
    initializer(*symbol, inferred);
  declarations_.completeObject(*symbol);
  if (Stmt *statement = code ? statements_->declaration(*symbol) : nullptr)
    code->push_back(statement);
}

/// static-assertion: static_assert ( constant-expression [, string] ) ;
void Parser::staticAssertion() {
  const SourceLocation where = tokens_.take().location;
  tokens_.expect(LeftParen);
  const Expr *claim = expressions_.integerConstant(conditional(), "a static assertion");
  const llvm::StringRef message = tokens_.accept(Comma) ? plainString() : "";
  tokens_.expect(RightParen);
  if (claim && !claim->integer)
    context_.error(where, "static assertion failed{}{}", message.empty() ? "" : ": ", message);
  tokens_.expect(Semicolon);
}

bool Parser::atFunctionBody(const Declarator &declared) {
  if (!declared.declaresFunction())
    return false;
  const Derivation &list = *declared.outermost();
  return tokens_.at(LeftBrace) || (!list.hasPrototype && !list.parameters.empty() && atDeclaration());
}

/// old-style-parameters: (specifiers declarator, ... ;)*
void Parser::oldStyleParameters(const Derivation &list) {
  context_.scopes.open(Scopes::Kind::Prototype);
  while (atDeclaration() && !tokens_.at(Keyword::StaticAssert)) {
    Specifiers given = specifiers();
    if (!tokens_.at(Semicolon))
      do {
        declarations_.describeParameter(given, declarator(given, Naming::Named), list.parameters);
        given.ofFirstDeclarator = {};
      } while (tokens_.accept(Comma));
    tokens_.expect(Semicolon);
  }
  context_.scopes.close();
}

/// function-body: old-style-parameters block
void Parser::functionDefinition(const Specifiers &given, const Declarator &declared) {
  const Derivation &list = *declared.outermost();
  const size_t firstSize = context_.pendingSizes.size();
  if (!list.hasPrototype)
    oldStyleParameters(list);
  Expr *sizes = context_.afterSizes(firstSize, list.sizes);
  Symbol *function = declarations_.beginFunction(given, declared);
  Statements statements(expressions_, *function);
  const llvm::SaveAndRestore inFunction(context_.function, function);
  const llvm::SaveAndRestore withStatements(statements_, &statements);
  Stmt *code = block();
  const SourceLocation end = code->location;
  if (sizes)
    code = statements.endBlock(statements.beginBlock(), end, {statements.evaluate(sizes), code});
  statements.finish(code, end);
  context_.closeScope();
}

void Parser::initializer(Symbol &object, Expr *inferred) {
  const llvm::SaveAndRestore constant(context_.readsConstObjects,
                                      context_.readsConstObjects || (!object.isLocal() && !object.isConstexpr));
  const bool isEmpty = tokens_.at(LeftBrace) && tokens_.peek().is(RightBrace);
  if (object.type->variableSize && !isEmpty) {
    context_.error(object.location, "an object of variable size can be initialized only with '{{}}'");
    object.type = context_.types.invalid();
  }
  InitializerBuilder builder(expressions_, object);
  if (inferred)
    builder.add(inferred);
  else
    initializerPart(builder);
  builder.finish();
}

/// initializer: assignment | { [[designation] initializer, ... [,]] }
void Parser::initializerPart(InitializerBuilder &builder) {
  if (!tokens_.at(LeftBrace))
    return builder.add(assignment());
  const Nested nested(*this);
  builder.openBrace(tokens_.take().location);
  while (tokens_.before(RightBrace)) {
    designation(builder);
    initializerPart(builder);
    if (!tokens_.accept(Comma))
      break;
  }
  builder.closeBrace();
  tokens_.expect(RightBrace);
}

/// designation: (. identifier | [ constant-expression [`...` constant-expression] ])+ [=] | identifier :
void Parser::designation(InitializerBuilder &builder) {
  const bool isOldForm = tokens_.atName() && tokens_.peek().is(Colon);
  if (!isOldForm && !tokens_.at(Dot) && !tokens_.at(LeftBracket))
    return;
  context_.noteExtension(tokens_.location(), "designators", Standard::C99);
  builder.beginDesignation();
  if (isOldForm) {
    const Token name = tokens_.take();
    tokens_.take();
    return builder.designateMember(name.location, name.identifier);
  }
  for (;;) {
    if (tokens_.accept(Dot)) {
      const SourceLocation where = tokens_.location();
      if (auto *name = tokens_.expectName("a member"))
        builder.designateMember(where, name);
    } else if (tokens_.accept(LeftBracket)) {
      Expr *first = conditional();
      builder.designateElements(first, tokens_.accept(Ellipsis) ? conditional() : nullptr);
      tokens_.expect(RightBracket);
    } else {
      break;
    }
  }
  if (!tokens_.accept(Equal))
    context_.noteExtension(tokens_.location(), "designators without '='");
}

} // namespace segue::frontend
