// Declaring tags, and checking members and enumerators.
#include "frontend/sema/Tags.h"

namespace segue::frontend {
namespace {

unsigned magnitudeBitsOf(const Expr &constant) {
  return std::bit_width(constant.isNegativeConstant() ? ~constant.integer : constant.integer);
}

bool fits(const Expr &constant, const Type &type) {
  return (type.isSigned || !constant.isNegativeConstant()) &&
         magnitudeBitsOf(constant) <= unsigned(type.bits - type.isSigned);
}

bool isFlexible(const Member &member) { return member.type->isArray() && !member.type->isComplete; }

/// The earlier definition of the same tag in the same scope, if any.
Type *earlierDefinition(const SemaContext &context, const Type &type) {
  const Binding *binding = type.tag->name ? type.tag->name->tag : nullptr;
  const bool isRepeated = binding && binding->tagged == &type && context.scopes.isInnermost(binding->shadowed);
  return isRepeated && binding->shadowed->tagged->kind == type.kind ? binding->shadowed->tagged : nullptr;
}

} // namespace

Type *resolveTag(SemaContext &context, TypeKind kind, Identifier *name, SourceLocation where, TagUse use) {
  const Binding *visible = name ? name->tag : nullptr;
  if (visible && (use == TagUse::Reference || context.scopes.isInnermost(visible))) {
    Type *earlier = visible->tagged;
    if (earlier->kind != kind) {
      context.error(where, "'{}' is already the tag of '{}'", name->name, QualType(earlier))
          .note(earlier->tag->location, "it was declared here");
      return context.types.tagged(kind, name, where);
    }
    if (use != TagUse::Definition || (!earlier->tag->isDefined && !earlier->tag->isBeingDefined)) {
      if (use == TagUse::Definition)
        earlier->tag->location = where;
      return earlier;
    }
  }
  Type *type = context.types.tagged(kind, name, where);
  if (!name)
    return type;
  const bool isTrapped = use == TagUse::Reference && context.scopes.kind() == Scopes::Kind::Prototype;
  if (isTrapped)
    context.warn(Warning::Lenient, where, "'{}' is first named in a list of parameters", QualType(type))
        .note("declare it before the function");
  if (isTrapped && context.language.gnu)
    context.scopes.bindOutsidePrototypes({.name = name, .tagged = type});
  else
    context.scopes.bind({.name = name, .tagged = type});
  return type;
}

QualType reconcileDefinition(SemaContext &context, Type &defined) {
  Type *earlier = earlierDefinition(context, defined);
  if (!earlier)
    return &defined;
  if (!context.types.compatible(earlier, &defined))
    context.error(defined.tag->location, "'{}' is defined twice", QualType(&defined))
        .note(earlier->tag->location, "it was first defined here");
  return &defined;
}

RecordBuilder::RecordBuilder(Expressions &expressions, Type &record)
    : expressions_(expressions), context_(expressions.context()), record_(record) {
  record.tag->isBeingDefined = true;
}

bool RecordBuilder::setWidth(Member &member, Expr *width) {
  if (!member.type->isInteger()) {
    context_.error(member.location, "a bit-field must have an integer type, not '{}'", member.type);
    return false;
  }
  const Expr *bits = expressions_.integerConstant(width, "the width of a bit-field");
  if (!bits)
    return false;
  if (bits->integer > member.type->bits || (!bits->integer && member.name)) {
    context_.error(bits->location, "this bit-field of type '{}' must have from 1 to {} bits, not {}", member.type,
                   unsigned(member.type->bits), int64_t(bits->integer));
    return false;
  }
  member.isBitField = true;
  member.bitWidth = bits->integer;
  // Just enough bits for the enumerators leave none for a sign.
  const auto isNegative = [](const Symbol *enumerator) { return int64_t(enumerator->value) < 0; };
  if (member.type->is(TypeKind::Enum) && member.type->isSigned && !member.type->tag->hasFixedType &&
      member.bitWidth < member.type->bits && llvm::none_of(member.type->tag->enumerators, isNegative)) {
    Type *withoutSign = context_.types.variant(member.type);
    withoutSign->isSigned = false;
    member.type = {withoutSign, member.type.qualifiers()};
  }
  return true;
}

/// For the member that is added next.
void RecordBuilder::claimNames(const Member &member) {
  if (!member.name) {
    for (const Member &inner : member.type->isRecord() ? member.type->tag->members : llvm::ArrayRef<Member>())
      claimNames(inner);
    return;
  }
  const auto [earlier, isNew] = names_.try_emplace(member.name, members_.size());
  if (!isNew && earlier->second < members_.size())
    context_.error(member.location, "there are two members named '{}'", member.name->name)
        .note(members_[earlier->second].location, "the first is here");
}

void RecordBuilder::add(const Declarator &declarator, QualType type, Expr *width) {
  Member member{.name = declarator.name,
                .type = type.at(Distance::Default),
                .location = declarator.location,
                .isPacked = declarator.attributes.isPacked,
                .requestedAlignment = declarator.attributes.alignment};
  if (!members_.empty() && isFlexible(members_.back()))
    context_.error(members_.back().location, "an array of unknown size must be the last member");
  if (type->isFunction())
    context_.error(member.location, "a member cannot be a function; make it a pointer to one");
  else if (type->variableSize && (!context_.language.gnu || !context_.function))
    context_.error(member.location, "the size of a member must be a constant");
  else if (!type->isComplete && !isFlexible(member))
    context_.error(member.location, "a member cannot have the incomplete type '{}'", type);
  if (type->isFunction() || type->isInvalid() || (!type->isComplete && !isFlexible(member)) ||
      (width && !setWidth(member, width)))
    member.type = context_.types.invalid();
  claimNames(member);
  members_.push_back(member);
}

/// GNU C lets a member be a variable-length array. Each moves those after it, by a multiple of the record's alignment.
void RecordBuilder::addVariableSizes(llvm::MutableArrayRef<Member> members) {
  Trees &trees = context_.trees;
  const auto plus = [&](Expr *bytes, Symbol *more) {
    return more ? trees.arithmetic(Operator::Add, bytes, trees.read(trees.name(more))) : bytes;
  };
  Symbol *extra = nullptr;
  for (Member &member : members) {
    member.displacement = record_.is(TypeKind::Struct) ? extra : nullptr;
    if (!member.type->variableSize)
      continue;
    context_.noteExtension(member.location, "members of variable size");
    Expr *padded = plus(trees.integer(context_.types.sizeType(), record_.alignment - 1), member.type->variableSize);
    extra = context_.pendingSize(plus(trees.arithmetic(Operator::And, padded, -uint64_t{record_.alignment}), extra));
  }
  record_.variableSize = context_.pendingSize(plus(trees.integer(context_.types.sizeType(), record_.size), extra));
  record_.isVariablyModified = true;
  record_.size = 0;
}

void RecordBuilder::finish(const Attributes &attributes, unsigned packing) {
  if (members_.empty())
    context_.noteExtension(record_.tag->location, "structs or unions without members");
  const llvm::MutableArrayRef<Member> placed =
      context_.types.completeRecord(record_, members_, {packing, attributes.isPacked, attributes.alignment});
  if (llvm::any_of(placed, [](const Member &member) { return member.type->variableSize; }))
    addVariableSizes(placed);
  llvm::SmallVector<std::pair<const Identifier *, unsigned>, 16> names(names_.begin(), names_.end());
  llvm::sort(names);
  record_.tag->memberNames = context_.arena.copy(llvm::ArrayRef(names));
  record_.mayAlias = attributes.mayAlias;
  record_.tag->isBeingDefined = false;
  record_.tag->isDefined = true;
  if (const uint64_t capacity = context_.types.capacity(ir::AddressSpace::Huge); record_.size > capacity)
    context_.error(record_.tag->location, "'{}' is too large: no object can have more than {} bytes",
                   QualType(&record_), capacity);
}

void fixUnderlyingType(SemaContext &context, Type &enumeration, QualType underlying, SourceLocation where) {
  if (underlying->isInvalid())
    return;
  if (!underlying->isInteger() || underlying->is(TypeKind::Enum) || underlying->is(TypeKind::BitInt)) {
    context.error(where, "an enum cannot be based on '{}'", underlying);
  } else if (enumeration.isComplete && enumeration.base->kind != underlying->kind) {
    context.error(where, "'{}' was based on '{}'", QualType(&enumeration), enumeration.base);
  } else {
    Types::completeEnum(enumeration, underlying);
    enumeration.tag->hasFixedType = true;
  }
}

EnumBuilder::EnumBuilder(Expressions &expressions, Type &enumeration)
    : expressions_(expressions), context_(expressions.context()), enumeration_(enumeration) {
  enumeration.tag->isBeingDefined = true;
}

/// One more than the last value, in a wider type if need be.
Expr *EnumBuilder::successor(SourceLocation where) {
  if (enumerators_.empty())
    return context_.trees.integer(context_.types.intType(), 0);
  const Symbol &last = *enumerators_.back();
  const bool isNegative = last.type->isSigned && int64_t(last.value) < 0;
  if (!isNegative && last.value == UINT64_MAX)
    context_.error(where, "no integer type can hold the value of this enumerator");
  Expr *next = context_.trees.integer(context_.types.integer(64, isNegative), last.value + 1);
  if (fits(*next, *last.type))
    return context_.trees.convert(next, last.type);
  return context_.trees.convert(next, context_.types.integer(magnitudeBitsOf(*next) + 1, next->integer <= INT64_MAX));
}

void EnumBuilder::add(Identifier *name, SourceLocation where, Expr *value, const Attributes &attributes) {
  value = value ? expressions_.integerConstant(value, "the value of an enumerator") : nullptr;
  if (!value)
    value = successor(where);
  QualType type = value->type;
  if (enumeration_.tag->hasFixedType) {
    type = &enumeration_;
    if (!fits(*value, enumeration_))
      context_.error(where, "the value of '{}' does not fit in '{}'", name->name, enumeration_.base);
  } else if (fits(*value, *context_.types.intType())) {
    type = context_.types.intType();
  } else {
    context_.noteExtension(where, "enumerators beyond the range of 'int'", Standard::C23);
  }
  magnitudeBits_ = std::max(magnitudeBits_, magnitudeBitsOf(*value));
  hasNegative_ |= value->isNegativeConstant();
  if (context_.scopes.isInnermost(name->binding) && !name->binding->symbol->type->isInvalid() &&
      !earlierDefinition(context_, enumeration_))
    context_.error(where, "'{}' is defined twice", name->name)
        .note(name->binding->symbol->location, "it was first defined here");
  enumerators_.push_back(context_.arena.make(Symbol{.kind = SymbolKind::Enumerator,
                                                    .name = name,
                                                    .type = type,
                                                    .location = where,
                                                    .properties = static_cast<const Properties &>(attributes),
                                                    .value = value->integer}));
  context_.scopes.bind({.name = name, .symbol = enumerators_.back()});
}

/// The compilers of 16-bit machines made an enum an `int`. Those of larger ones make it unsigned where they can.
void EnumBuilder::finish(const Attributes &attributes) {
  Tag &tag = *enumeration_.tag;
  tag.enumerators = context_.arena.copy<Symbol *>(enumerators_);
  tag.isBeingDefined = false;
  tag.isDefined = true;
  if (tag.hasFixedType)
    return;
  const unsigned intBits = context_.types.platform().intBits;
  const bool isShort = attributes.isPacked || context_.language.shortEnums;
  const bool fitsInt = magnitudeBits_ < intBits;
  const bool isSigned = hasNegative_ || (fitsInt && intBits == 16 && !isShort && !attributes.modeBits);
  const unsigned least = attributes.modeBits ? attributes.modeBits : isShort ? 8 : intBits;
  if (magnitudeBits_ + isSigned > 64)
    context_.error(tag.location, "no integer type can hold all the values of this enum");
  Types::completeEnum(enumeration_, context_.types.integer(std::max(magnitudeBits_ + isSigned, least), isSigned));
  if (!fitsInt)
    for (Symbol *enumerator : enumerators_)
      enumerator->type = &enumeration_;
}

} // namespace segue::frontend
