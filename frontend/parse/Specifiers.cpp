// Declaration specifiers (C23 6.7.1 to 6.7.6) and attributes (6.7.13).
#include "frontend/parse/Parser.h"
#include "frontend/sema/Attributes.h"

namespace segue::frontend {

using enum TokenKind;
using K = Keyword;

namespace {

template <class... Words> constexpr unsigned countOf(Words... words) {
  return ((1U << 2 * (unsigned(words) - unsigned(K::Void))) + ...);
}

/// C23 6.7.3.1, with `signed`, `unsigned`, `_Complex` and a redundant `int` set aside.
constexpr auto combinations = std::to_array<std::pair<unsigned, TypeKind>>({
    {0, TypeKind::Int},
    {countOf(K::Char), TypeKind::Char},
    {countOf(K::Void), TypeKind::Void},
    {countOf(K::Long), TypeKind::Long},
    {countOf(K::Short), TypeKind::Short},
    {countOf(K::Long, K::Long), TypeKind::LongLong},
    {countOf(K::Bool), TypeKind::Bool},
    {countOf(K::Float), TypeKind::Float},
    {countOf(K::Double), TypeKind::Double},
    {countOf(K::Long, K::Double), TypeKind::LongDouble},
    {countOf(K::BitInt), TypeKind::BitInt},
});

} // namespace

bool Parser::isTypedefName(const Token &token) {
  const Symbol *symbol = token.is(TokenKind::Identifier) ? Scopes::find(token.identifier) : nullptr;
  return symbol && symbol->kind == SymbolKind::Typedef;
}

bool Parser::startsTypeName(const Token &token) {
  return isBetween(TokenStream::keywordOf(token), K::Void, K::Noreturn) || isTypedefName(token);
}

/// An undeclared name before another name or a star is taken for a type that is missing.
bool Parser::atUnknownTypeName() {
  if (!tokens_.atName() || tokens_.current().identifier->binding)
    return false;
  const Token &next = tokens_.peek();
  if (next.is(Star))
    return true;
  const Keyword keyword = TokenStream::keywordOf(next);
  return next.is(TokenKind::Identifier) && (keyword == K::None || isBetween(keyword, K::Const, K::Interrupt));
}

bool Parser::atDeclaration() {
  return startsTypeName(tokens_.current()) || tokens_.at(K::StaticAssert) || atUnknownTypeName();
}

/// modifier: const | volatile | restrict | near | far | huge | cdecl | pascal | interrupt
bool Parser::modifier(Modifiers &result) {
  const Keyword keyword = tokens_.keyword();
  if (!isBetween(keyword, K::Const, K::Interrupt))
    return false;
  const Token token = tokens_.take();
  if (keyword <= K::Restrict) {
    result.qualifiers |= 1U << (unsigned(keyword) - unsigned(K::Const));
  } else if (keyword >= K::Cdecl) {
    using enum ir::Convention;
    if (result.convention != Interrupt)
      result.convention = std::array{Standard, Pascal, Interrupt}[unsigned(keyword) - unsigned(K::Cdecl)];
  } else if (context_.types.layout().isSegmented()) {
    const unsigned distance = Qualifiers::of(Distance(1 + unsigned(keyword) - unsigned(K::Near)));
    if (const unsigned earlier = result.qualifiers & ~Qualifiers::Access; earlier && earlier != distance)
      context_.error(token.location, "'{}' contradicts the distance before it", token.text());
    result.qualifiers = (result.qualifiers & Qualifiers::Access) | distance;
  }
  return true;
}

/// storage-class: typedef | extern | static | auto | register
void Parser::storageClass(Specifiers &result) {
  const auto storage = Storage(1 + unsigned(tokens_.keyword()) - unsigned(K::Typedef));
  const Token token = tokens_.take();
  const bool mayInfer = context_.language.atLeast(Standard::C23);
  if (storage == Storage::Auto && mayInfer)
    result.infersType = true;
  else if (result.storage != Storage::None)
    context_.error(token.location, "'{}' is a second storage class, but there can be only one", token.text());
  else
    result.storage = storage;
}

/// type-word: void | bool | char | short | int | long | float | double | signed | unsigned | _Complex
///          | _BitInt ( constant-expression )
void Parser::typeWord(TypeWords &words) {
  const Keyword keyword = tokens_.keyword();
  tokens_.take();
  if ((words.counts / countOf(keyword)) % 4 != 3)
    words.counts += countOf(keyword);
  if (keyword != K::BitInt)
    return;
  const Expr *width = expressions_.integerConstant(parenthesized(), "the width of a '_BitInt'");
  words.preciseBits = width ? std::min<uint64_t>(width->integer, UINT_MAX) : 2;
}

QualType Parser::combinedType(TypeWords words, SourceLocation where) {
  const auto remove = [&](Keyword keyword) {
    const bool isOnce = (words.counts / countOf(keyword)) % 4 == 1;
    words.counts -= isOnce ? countOf(keyword) : 0;
    return isOnce;
  };
  Types &types = context_.types;
  const bool isComplex = remove(K::Complex);
  if (isComplex && !words.counts)
    return types.complexOf(types[TypeKind::Double]);
  const bool isUnsigned = remove(K::Unsigned), hasSign = isUnsigned || remove(K::Signed), hasInt = remove(K::Int);
  const auto *row = llvm::find_if(combinations, [&](const auto &entry) { return entry.first == words.counts; });
  const TypeKind kind = row == combinations.end() ? TypeKind::Invalid : row->second;
  const bool takesSign = kind >= TypeKind::BitInt && kind <= TypeKind::LongLong;
  if (kind == TypeKind::Invalid || (hasSign && !takesSign) || (hasInt && (!takesSign || kind < TypeKind::Short)) ||
      (isComplex && kind <= TypeKind::BitInt)) {
    context_.error(where, "these type specifiers do not go together");
    return types.invalid();
  }
  if (kind == TypeKind::BitInt) {
    const unsigned least = isUnsigned ? 1 : 2;
    if (words.preciseBits >= least && words.preciseBits <= 64)
      return types.bitInt(words.preciseBits, !isUnsigned);
    context_.error(where, "this '_BitInt' must have from {} to 64 bits", least);
    return types.invalid();
  }
  if (kind == TypeKind::LongLong)
    context_.noteExtension(where, "'long long'", Standard::C99);
  const QualType real = hasSign ? types.withSign(types[kind], !isUnsigned) : types[kind];
  return isComplex ? types.complexOf(real) : real;
}

/// typeof-specifier: (typeof | typeof_unqual) ( expression | type-name )
QualType Parser::typeofSpecifier() {
  const bool dropsQualifiers = tokens_.at(K::TypeofUnqual);
  tokens_.take();
  tokens_.expect(LeftParen);
  QualType type;
  if (startsTypeName(tokens_.current())) {
    type = typeName();
  } else {
    Expr *operand = unevaluated(&Parser::expression);
    type = operand->type;
    if (Symbol *symbol = rootSymbol(*operand))
      symbol->isRead = true;
    if (type->isVariablyModified && operand->hasEffects)
      context_.pendingSizes.push_back(expressions_.value(operand));
  }
  tokens_.expect(RightParen);
  return dropsQualifiers ? type.unqualified() : type;
}

/// sole-type-specifier: tagged-type | typeof-specifier | typedef-name | __builtin_va_list
QualType Parser::soleTypeSpecifier(Specifiers &result) {
  const Nested nested(*this);
  const Keyword keyword = tokens_.keyword();
  if (isBetween(keyword, K::Struct, K::Enum)) {
    result.namesTag = true;
    return taggedType();
  }
  if (keyword == K::Typeof || keyword == K::TypeofUnqual)
    return typeofSpecifier();
  const Token token = tokens_.take();
  if (keyword == K::VaList)
    return context_.types.pointerTo(context_.types.charType());
  if (isTypedefName(token)) {
    const Symbol &symbol = *Scopes::find(token.identifier);
    if (symbol.properties.deprecated)
      context_.warn(Warning::Deprecated, token.location, "'{}' is deprecated", symbol.spelling());
    return symbol.type;
  }
  if (keyword == K::Unsupported) {
    tokens_.fail(token.location, format("Segue does not have '{}'", token.text()));
  } else if (token.is(TokenKind::Identifier)) {
    const Diagnostics::Report report = context_.error(token.location, "'{}' is not the name of a type", token.text());
    if (token.identifier->tag)
      report.note("did you mean '{}'?", QualType(token.identifier->tag->tagged));
    Symbol *missing = context_.hiddenSymbol(SymbolKind::Typedef, context_.types.invalid(), token.location);
    context_.scopes.bindOutsidePrototypes({.name = token.identifier, .symbol = missing});
  }
  return context_.types.invalid();
}

/// alignment-specifier: alignas ( type-name | constant-expression )
void Parser::alignmentSpecifier(Attributes &result) {
  const SourceLocation where = tokens_.take().location;
  tokens_.expect(LeftParen);
  Expr *bytes = startsTypeName(tokens_.current()) ? expressions_.alignOf(where, typeName()) : conditional();
  requestAlignment(expressions_, bytes, result);
  result.isAlignas = true;
  tokens_.expect(RightParen);
}

/// specifier: storage-class | constexpr | inline | _Noreturn | modifier | alignment-specifier | attributes
///          | type-word | sole-type-specifier | __auto_type
bool Parser::specifier(Specifiers &result, TypeWords &words) {
  const Keyword keyword = tokens_.keyword();
  const bool hasType = result.type || words.counts;
  const bool isNamedType = keyword == K::None && !hasType && (isTypedefName(tokens_.current()) || atUnknownTypeName());
  if (tokens_.accept(K::AutoType)) {
    result.infersType = true;
  } else if (isNamedType || isBetween(keyword, K::Void, K::Unsupported)) {
    const bool combines = isBetween(keyword, K::Void, K::BitInt);
    if (keyword != K::Unsupported && (combines ? result.type && !result.type->isInvalid() : hasType)) {
      context_.error(tokens_.location(), "'{}' starts a second type{}", tokens_.current().text(),
                     result.namesTag ? "; is a ';' missing before it?" : "");
      words = {};
      result.type = {};
    }
    result.modifiers.qualifiers |= result.ofFirstDeclarator.qualifiers;
    if (result.ofFirstDeclarator.convention)
      result.modifiers.convention = result.ofFirstDeclarator.convention;
    result.ofFirstDeclarator = {};
    if (combines)
      typeWord(words);
    else
      result.type = soleTypeSpecifier(result);
  } else if (isBetween(keyword, K::Const, K::Interrupt)) {
    modifier(keyword <= K::Restrict ? result.modifiers : result.ofFirstDeclarator);
  } else if (isBetween(keyword, K::Typedef, K::Register)) {
    storageClass(result);
  } else if (keyword == K::Attribute || atStandardAttribute()) {
    attributes(result.attributes);
  } else if (keyword == K::Alignas) {
    alignmentSpecifier(result.attributes);
  } else if (isBetween(keyword, K::Constexpr, K::Noreturn) || keyword == K::Extension) {
    result.isConstexpr |= keyword == K::Constexpr;
    result.isInline |= keyword == K::Inline;
    result.attributes.neverReturns |= keyword == K::Noreturn;
    tokens_.take();
  } else {
    return false;
  }
  return true;
}

/// specifiers: specifier*
Specifiers Parser::specifiers(const Attributes &leading) {
  Specifiers result{.location = tokens_.location(), .attributes = leading};
  TypeWords words;
  while (specifier(result, words)) {
  }
  if (words.counts && !result.type)
    result.type = combinedType(words, result.location);
  result.infersType &= !result.type;
  return result;
}

/// Skips from an opening parenthesis to the one that closes it.
void Parser::skipBalanced() {
  const int outside = tokens_.depth().parentheses;
  do
    tokens_.take();
  while (tokens_.depth().parentheses > outside && !tokens_.at(End));
}

/// attribute: [ [identifier ::] identifier [( arguments )] ]
void Parser::attribute(Attributes &result, bool isStandard) {
  if (!tokens_.at(TokenKind::Identifier))
    return;
  Token name = tokens_.take();
  if (isStandard && tokens_.acceptColon() && tokens_.acceptColon())
    name = tokens_.take();
  Attribute given{name.text(), name.location};
  const AttributeArguments form = argumentsOfAttribute(given.name);
  if (form == AttributeArguments::Skipped && tokens_.at(LeftParen)) {
    skipBalanced();
  } else if (tokens_.accept(LeftParen)) {
    if (form == AttributeArguments::WordFirst && tokens_.at(TokenKind::Identifier)) {
      given.word = tokens_.take().identifier;
      tokens_.accept(Comma);
    }
    if (tokens_.before(RightParen))
      do
        given.arguments.push_back(assignment());
      while (tokens_.accept(Comma));
    tokens_.expect(RightParen);
  }
  applyAttribute(expressions_, given, result);
}

/// attributes: ( __attribute__ (( attribute, ... )) | [[ attribute, ... ]] )*
void Parser::attributes(Attributes &result) {
  while (tokens_.at(K::Attribute) || atStandardAttribute()) {
    const bool isStandard = !tokens_.accept(K::Attribute);
    tokens_.expect(isStandard ? LeftBracket : LeftParen);
    tokens_.expect(isStandard ? LeftBracket : LeftParen);
    do
      attribute(result, isStandard);
    while (tokens_.accept(Comma));
    tokens_.expect(isStandard ? RightBracket : RightParen);
    tokens_.expect(isStandard ? RightBracket : RightParen);
  }
}

} // namespace segue::frontend
