// Declarators and type names (C23 6.7.7, 6.7.8).
#include "frontend/parse/Parser.h"

namespace segue::frontend {

using enum TokenKind;

/// declarator: derivations [asm ( string )] attributes
Declarator Parser::declarator(const Specifiers &specifiers, Naming naming) {
  Declarator result{.location = tokens_.location(), .attributes = specifiers.attributes};
  derivations(result, naming);
  if (naming == Naming::Named && tokens_.accept(Keyword::Asm)) {
    tokens_.expect(LeftParen);
    result.attributes.assemblyName = plainString();
    tokens_.expect(RightParen);
  }
  attributes(result.attributes);
  return result;
}

/// Whether a parenthesis groups, rather than starts a list of parameters.
bool Parser::atNestedDeclarator(Naming naming) {
  if (!tokens_.at(LeftParen) || naming == Naming::Named)
    return tokens_.at(LeftParen);
  const Token &next = tokens_.peek();
  const Keyword keyword = TokenStream::keywordOf(next);
  if (isBetween(keyword, Keyword::Near, Keyword::Interrupt))
    return !startsTypeName(tokens_.peek(2)) ||
           isBetween(TokenStream::keywordOf(tokens_.peek(2)), Keyword::Near, Keyword::Interrupt);
  if (next.is(LeftBracket))
    return !tokens_.peek(2).is(LeftBracket);
  return keyword == Keyword::Attribute || !(next.is(RightParen) || next.is(Ellipsis) || startsTypeName(next));
}

/// derivations: (* | modifier | attributes)* [identifier | ( derivations )] (array-suffix | function-suffix)*
void Parser::derivations(Declarator &result, Naming naming) {
  const Nested nested(*this);
  for (;;) {
    Derivation step{.location = tokens_.location()};
    attributes(result.attributes);
    while (modifier(step.modifiers)) {
    }
    if (!step.modifiers && !tokens_.accept(Star))
      break;
    step.kind = step.modifiers ? Derivation::Modify : Derivation::Pointer;
    result.steps.push_back(step);
  }
  // Suffixes bind tighter than what came before them, and less tightly than what is in parentheses.
  const size_t suffixes = result.steps.size();
  if (naming != Naming::Abstract && tokens_.atName()) {
    result.location = tokens_.location();
    result.name = tokens_.take().identifier;
  } else if (atNestedDeclarator(naming)) {
    tokens_.take();
    derivations(result, naming);
    tokens_.expect(RightParen);
  } else if (naming == Naming::Named) {
    tokens_.expected("a name");
  }
  for (attributes(result.attributes); tokens_.at(LeftBracket) || tokens_.at(LeftParen); attributes(result.attributes)) {
    const Derivation suffix = tokens_.at(LeftParen) ? functionSuffix() : arraySuffix();
    result.steps.insert(result.steps.begin() + suffixes, suffix);
    if (result.steps.size() > maxNesting)
      tokens_.giveUp(format("this declarator has more than {} parts", maxNesting));
  }
}

/// array-suffix: [ (static | modifier)* [assignment | *] ]
Derivation Parser::arraySuffix() {
  Derivation array{.kind = Derivation::Array, .location = tokens_.take().location};
  while (tokens_.at(Keyword::Static) || modifier(array.modifiers))
    array.isStatic |= tokens_.accept(Keyword::Static);
  array.hasStar = tokens_.at(Star) && tokens_.peek().is(RightBracket) && tokens_.accept(Star);
  if (tokens_.before(RightBracket)) {
    // Where only a constant will do, a `const` object is taken as one.
    const bool outer =
        std::exchange(context_.readsConstObjects, context_.scopes.atFileScope() && context_.language.gnu);
    array.count = expressions_.value(assignment());
    context_.readsConstObjects = outer;
  }
  tokens_.expect(RightBracket);
  return array;
}

/// identifier-list: identifier, ...
void Parser::identifierList(llvm::SmallVectorImpl<Symbol *> &parameters) {
  llvm::SmallDenseSet<struct Identifier *> seen;
  do {
    const SourceLocation where = tokens_.location();
    auto *name = tokens_.expectName("a parameter");
    if (name && !seen.insert(name).second)
      context_.error(where, "there are two parameters named '{}'", name->name);
    else if (name)
      parameters.push_back(context_.arena.make(Symbol{.kind = SymbolKind::Parameter, .name = name, .location = where}));
  } while (tokens_.accept(Comma));
}

/// parameter-list: void | parameter, ... [, `...`] | `...`
/// parameter: specifiers declarator
void Parser::parameterList(Derivation &function, llvm::SmallVectorImpl<Symbol *> &parameters) {
  do {
    function.isVariadic = tokens_.accept(Ellipsis);
    if (function.isVariadic)
      return;
    if (tokens_.at(RightParen)) {
      context_.tolerate(Warning::Lenient, tokens_.location(), "a list of parameters should not end with a comma");
      return;
    }
    if (!atDeclaration() && !atStandardAttribute() && !tokens_.atName())
      return tokens_.expected("a parameter");
    const Specifiers given = specifiers();
    Symbol *parameter = declarations_.declareParameter(given, declarator(given, Naming::Either));
    if (parameter->type->isVoid()) {
      if (parameters.empty() && !parameter->name && tokens_.at(RightParen))
        return;
      context_.error(given.location, "a parameter cannot have the type 'void'");
      parameter->type = context_.types.invalid();
    }
    parameters.push_back(parameter);
  } while (tokens_.accept(Comma));
}

/// function-suffix: ( [parameter-list | identifier-list] )
Derivation Parser::functionSuffix() {
  Derivation function{.kind = Derivation::Function, .location = tokens_.take().location};
  llvm::SmallVector<Symbol *, 8> parameters;
  const size_t firstSize = context_.pendingSizes.size();
  context_.scopes.open(Scopes::Kind::Prototype);
  if (tokens_.at(RightParen)) {
    function.hasPrototype = context_.language.atLeast(Standard::C23);
  } else if (tokens_.atName() && !atDeclaration()) {
    if (context_.language.atLeast(Standard::C23))
      context_.tolerate(Warning::Lenient, tokens_.location(), "C23 needs each parameter's type in this list");
    identifierList(parameters);
  } else {
    function.hasPrototype = true;
    parameterList(function, parameters);
  }
  if (parameters.size() > maxArguments)
    tokens_.fail(function.location, format("a function can have at most {} parameters", maxArguments));
  function.parameters = context_.arena.copy<Symbol *>(parameters);
  function.scope = context_.arena.copy(context_.scopes.innermost());
  function.sizes = context_.afterSizes(firstSize, nullptr);
  context_.scopes.close();
  tokens_.expect(RightParen);
  return function;
}

/// type-name: specifiers declarator
/// Only a caller that asks for the specifiers allows a storage class.
QualType Parser::typeName(Specifiers *given) {
  if (!startsTypeName(tokens_.current())) {
    tokens_.expected("a type");
    return context_.types.invalid();
  }
  const Specifiers own = specifiers();
  const QualType type = declarations_.typeOf(own, declarator(own, Naming::Abstract));
  if (given)
    *given = own;
  else if (own.storage != Storage::None || own.isConstexpr)
    context_.error(own.location, "a type name cannot have a storage class");
  return type;
}

} // namespace segue::frontend
