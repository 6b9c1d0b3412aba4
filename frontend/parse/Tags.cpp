// Struct, union and enum specifiers (C23 6.7.3.2 to 6.7.3.4).
#include "frontend/parse/Parser.h"

namespace segue::frontend {

using enum TokenKind;

/// tagged-type: (struct | union) attributes [identifier] [member-list]
///            | enum attributes [identifier] [: specifiers] [enumerator-list]
QualType Parser::taggedType() {
  const TypeKind kind = tokens_.at(Keyword::Enum)    ? TypeKind::Enum
                        : tokens_.at(Keyword::Union) ? TypeKind::Union
                                                     : TypeKind::Struct;
  SourceLocation where = tokens_.take().location;
  Attributes given;
  attributes(given);
  struct Identifier *name = nullptr;
  if (tokens_.atName()) {
    where = tokens_.location();
    name = tokens_.take().identifier;
  }
  QualType underlying;
  if (kind == TypeKind::Enum && tokens_.at(Colon) && startsTypeName(tokens_.peek())) {
    context_.noteExtension(tokens_.take().location, "enums with a fixed type", Standard::C23);
    underlying = declarations_.typeOf(specifiers(), {.location = where});
  }
  const bool defines = tokens_.at(LeftBrace);
  if (!name && !defines) {
    tokens_.expected("a tag or '{'");
    return context_.types.invalid();
  }
  const TagUse use = defines ? TagUse::Definition : tokens_.at(Semicolon) ? TagUse::Declaration : TagUse::Reference;
  Type *type = resolveTag(context_, kind, name, where, use);
  if (underlying)
    fixUnderlyingType(context_, *type, underlying, where);
  if (!defines)
    return type;
  if (kind == TypeKind::Enum)
    enumeratorList(*type, given);
  else
    memberList(*type, given);
  return reconcileDefinition(context_, *type);
}

/// member-list: { member-declaration* } attributes
void Parser::memberList(Type &record, Attributes &given) {
  RecordBuilder builder(expressions_, record);
  const unsigned packing = tokens_.packing();
  tokens_.take();
  const TokenStream::Depth start = tokens_.depth();
  while (tokens_.before(RightBrace)) {
    memberDeclaration(builder);
    tokens_.recover(start);
  }
  tokens_.expect(RightBrace);
  attributes(given);
  builder.finish(given, packing);
}

/// member-declaration: static-assertion | specifiers [member, ...] ;
/// member: declarator [: constant-expression] attributes | : constant-expression
void Parser::memberDeclaration(RecordBuilder &builder) {
  if (tokens_.accept(Semicolon))
    return;
  if (tokens_.at(Keyword::StaticAssert))
    return staticAssertion();
  Specifiers given = specifiers();
  if (given.storage != Storage::None || given.isConstexpr || given.isInline)
    context_.error(given.location, "a member cannot have a storage class");
  if (tokens_.accept(Semicolon)) {
    const Declarator anonymous{.location = given.location, .attributes = given.attributes};
    if (given.namesTag && given.type->isRecord() && !given.type->tag->name) {
      context_.noteExtension(given.location, "anonymous members", Standard::C11);
      builder.add(anonymous, declarations_.typeOf(given, anonymous), nullptr);
    } else {
      context_.warn(Warning::Lenient, given.location, "this declares no member");
    }
    return;
  }
  do {
    Declarator declared = tokens_.at(Colon) ? Declarator{.location = tokens_.location(), .attributes = given.attributes}
                                            : declarator(given, Naming::Named);
    Expr *width = tokens_.accept(Colon) ? conditional() : nullptr;
    attributes(declared.attributes);
    if (!tokens_.hasFailed())
      builder.add(declared, declarations_.typeOf(given, declared), width);
    given.ofFirstDeclarator = {};
  } while (tokens_.accept(Comma));
  if (tokens_.at(RightBrace))
    context_.tolerate(Warning::Lenient, tokens_.location(), "the last member needs a ';'");
  else
    tokens_.expect(Semicolon);
}

/// enumerator-list: { enumerator, ... [,] } attributes
/// enumerator: identifier attributes [= constant-expression]
void Parser::enumeratorList(Type &enumeration, Attributes &given) {
  EnumBuilder builder(expressions_, enumeration);
  tokens_.take();
  do {
    const SourceLocation where = tokens_.location();
    auto *name = tokens_.expectName("an enumerator");
    Attributes own;
    attributes(own);
    if (name)
      builder.add(name, where, tokens_.accept(Equal) ? conditional() : nullptr, own);
  } while (tokens_.accept(Comma) && tokens_.before(RightBrace));
  tokens_.expect(RightBrace);
  attributes(given);
  builder.finish(given);
}

} // namespace segue::frontend
