// Flattening initializers.
#include "frontend/sema/InitializerBuilder.h"

#include "frontend/ast/StaticAddress.h"

namespace segue::frontend {
namespace {

/// What ranges of designators may expand to.
constexpr uint64_t maxItems = uint64_t{1} << 24;

bool hasParts(QualType type) { return type->isRecord() || type->isArray() || type->isComplex(); }

} // namespace

InitializerBuilder::InitializerBuilder(Expressions &expressions, Symbol &object)
    : expressions_(expressions),
      context_(expressions.context()),
      object_(object),
      mustBeConstant_(!object.isLocal() || object.isConstexpr) {}

void InitializerBuilder::skipPadding(Level &level) {
  if (!level.type->isRecord())
    return;
  const llvm::ArrayRef<Member> members = level.type->tag->members;
  while (level.index < members.size() && members[level.index].isPadding())
    ++level.index;
}

bool InitializerBuilder::isFull(const Level &level) {
  const Type &type = *level.type;
  if (type.isArray())
    return type.isComplete ? level.index >= type.count : level.index == UINT64_MAX;
  return !type.isInvalid() && level.index >= (hasParts(level.type) ? type.tag->members.size() : 1);
}

void InitializerBuilder::enter(const Part &part, bool isBraced) {
  levels_.push_back({part, isBraced});
  skipPadding(levels_.back());
}

void InitializerBuilder::leave() {
  levels_.pop_back();
  if (!levels_.empty())
    advance();
}

void InitializerBuilder::advance() {
  Level &level = levels_.back();
  if (isFull(level))
    return;
  for (const size_t count = items_.size() - level.firstRepeated; level.index < level.repeatsTo; ++level.index)
    for (size_t i = 0; i < count; ++i) {
      Initializer::Item copy = items_[items_.size() - count];
      copy.offset += level.type->base->size;
      append(copy);
    }
  level.index = level.type->is(TypeKind::Union) ? level.type->tag->members.size() : level.index + 1;
  skipPadding(level);
  if (levels_.size() == 1)
    count_ = std::max(count_, level.index);
}

InitializerBuilder::Part InitializerBuilder::currentPart() {
  const Level &level = levels_.back();
  if (level.type->isArray())
    return {level.type->base, level.offset + (level.index * level.type->base->size)};
  if (!hasParts(level.type))
    return level;
  if (level.type->is(TypeKind::Union)) {
    uint64_t &active = activeMembers_.try_emplace({level.offset, level.type->tag}, level.index).first->second;
    if (std::exchange(active, level.index) != level.index)
      clear(level.offset, level.type->size);
  }
  const Member &member = level.type->tag->members[level.index];
  return {member.type, level.offset + member.offset, member.isBitField ? &member : nullptr};
}

InitializerBuilder::Part InitializerBuilder::nextPart(SourceLocation where) {
  isDesignated_ = false;
  while (!levels_.back().isBraced && isFull(levels_.back()))
    leave();
  if (!isFull(levels_.back()))
    return currentPart();
  if (!std::exchange(warnedOfExcess_, true))
    context_.tolerate(Warning::Lenient, where, "there are more initializers than '{}' has room for",
                      levels_.back().type);
  return {context_.types.invalid()};
}

void InitializerBuilder::openBrace(SourceLocation where) {
  const Part part = levels_.empty() ? Part{object_.type} : nextPart(where);
  if (!part.bitField && !part.type->isInvalid())
    clear(part.offset, part.type->size);
  enter(part, /*isBraced=*/true);
}

void InitializerBuilder::closeBrace() {
  beginDesignation();
  leave();
}

void InitializerBuilder::beginDesignation() {
  while (!levels_.back().isBraced)
    leave();
  isDesignated_ = false;
}

/// The level that the next designator picks a part of, or null after a mistake.
InitializerBuilder::Level *InitializerBuilder::designatedLevel() {
  if (std::exchange(isDesignated_, true))
    enter(currentPart(), /*isBraced=*/false);
  return levels_.back().type->isInvalid() ? nullptr : &levels_.back();
}

void InitializerBuilder::abandonDesignation() { enter({context_.types.invalid()}, /*isBraced=*/false); }

void InitializerBuilder::designateMember(SourceLocation where, Identifier *name) {
  const Level *level = designatedLevel();
  if (!level)
    return;
  llvm::SmallVector<unsigned, 4> path;
  if (!level->type->isRecord() || !findMember(*level->type, name, path)) {
    context_.error(where, "'{}' has no member named '{}'", level->type.unqualified(), name->name);
    return abandonDesignation();
  }
  levels_.back().index = path.front();
  for (const unsigned index : llvm::drop_begin(path))
    designatedLevel()->index = index;
}

void InitializerBuilder::designateElements(Expr *first, Expr *last) {
  Level *level = designatedLevel();
  const Expr *low = expressions_.integerConstant(first, "an index in an initializer");
  const Expr *high = last ? expressions_.integerConstant(last, "an index in an initializer") : low;
  if (!level || !low || !high)
    return abandonDesignation();
  const Type &array = *level->type;
  const uint64_t capacity = context_.types.capacity(ir::AddressSpace::Huge);
  if (!array.isArray())
    context_.error(low->location, "'{}' is not an array, so it has no element to designate", level->type);
  else if (low->integer > high->integer || high->integer >= (array.isComplete ? array.count : capacity))
    context_.error(low->location, "index {} is outside '{}'",
                   int64_t(low->integer > high->integer ? low->integer : high->integer), level->type);
  else if ((high->integer - low->integer) * array.base->size > maxItems)
    context_.error(low->location, "a range of designators can cover at most {} bytes", maxItems);
  else {
    level->index = low->integer;
    level->repeatsTo = last ? high->integer : 0;
    level->firstRepeated = items_.size();
    return;
  }
  abandonDesignation();
}

bool InitializerBuilder::takesWhole(QualType type, const Expr &operand) const {
  if (type->isArray() && operand.is(ExprKind::String))
    return type->base->isInteger() && type->base->size == operand.type->base->size;
  const bool isLiteral = operand.is(ExprKind::CompoundLiteral) || (operand.is(ExprKind::Name) && !operand.symbol->name);
  if (type->isArray())
    return isLiteral && context_.types.compatible(type.unqualified(), operand.type.unqualified());
  return !type->isRecord() || context_.types.compatible(type.unqualified(), operand.type.unqualified());
}

void InitializerBuilder::add(Expr *operand) {
  if (levels_.empty()) {
    if (takesWhole(object_.type, *operand) || !object_.type->isArray() || operand->isInvalid())
      return store({object_.type}, operand);
    context_.error(operand->location, "an array needs a list in braces, or a string of its own kind of characters");
    object_.type = context_.types.invalid();
    return;
  }
  // Braces around a string or a complex value do not make it the first of several parts.
  Level &level = levels_.back();
  const bool fillsLevel = level.type->isArray() ? operand->is(ExprKind::String) && takesWhole(level.type, *operand)
                                                : level.type->isComplex() && operand->type->isComplex();
  if (fillsLevel && level.isBraced && !level.index && !isDesignated_) {
    store(level, operand);
    level.index = UINT64_MAX;
    return;
  }
  Part part = nextPart(operand->location);
  while (!takesWhole(part.type, *operand) && !operand->isInvalid()) {
    if (!part.type->size && part.type->isComplete) {
      context_.tolerate(Warning::Lenient, operand->location, "'{}' has no room for an initializer", part.type);
      return advance();
    }
    enter(part, /*isBraced=*/false);
    part = nextPart(operand->location);
  }
  store(part, operand);
  advance();
}

void InitializerBuilder::storeString(const Part &part, Expr *string) {
  const Type &array = *part.type;
  if (array.isComplete && string->type->count - 1 > array.count)
    context_.tolerate(Warning::Lenient, string->location, "this string has {} characters, too many for '{}'",
                      string->type->count - 1, part.type);
  if (part.type.get() == object_.type.get())
    count_ = string->type->count;
  clear(part.offset, array.size);
  append({part.offset, array.isComplete ? std::min(array.size, string->type->size) : string->type->size, string});
}

/// Copies the items of an object whose value is known, if `source` is one or is a member of one.
bool InitializerBuilder::splice(const Part &part, const Expr &source) {
  const Expr *root = &source;
  uint64_t start = 0;
  for (; root->is(ExprKind::MemberOf); root = root->operand())
    start += root->member->offset;
  if (!root->is(ExprKind::Name) && !root->is(ExprKind::CompoundLiteral))
    return false;
  const Symbol &symbol = *root->symbol;
  if (!symbol.initializer || (symbol.name && !symbol.type.isConst()))
    return false;
  clear(part.offset, source.type->size);
  for (Initializer::Item item : symbol.initializer->items) {
    if (item.offset < start || item.offset >= start + source.type->size)
      continue;
    item.offset += part.offset - start;
    if (item.value && mustBeConstant_ && item.value->is(ExprKind::Read) && item.value->type->isRecord() &&
        splice({item.value->type, item.offset}, *item.value->operand()))
      continue;
    if (item.value && symbol.isLocal())
      checkConstant(*item.value);
    append(item);
  }
  if (part.type.get() == object_.type.get())
    count_ = source.type->count;
  return true;
}

void InitializerBuilder::store(const Part &part, Expr *operand) {
  if (part.type->isInvalid() || operand->isInvalid())
    return;
  if (part.type->isArray()) {
    if (operand->is(ExprKind::String))
      storeString(part, operand);
    else
      splice(part, *operand);
    return;
  }
  operand = expressions_.value(operand);
  Expr *value = expressions_.assignable(operand, part.type, {Purpose::Initialization});
  if (value->isInvalid() ||
      (mustBeConstant_ && value->type->isRecord() && value->is(ExprKind::Read) && splice(part, *value->operand())))
    return;
  checkConstant(*value);
  if (object_.isConstexpr)
    checkExact(operand, value);
  if (value->is(ExprKind::MakeComplex)) {
    const uint64_t size = part.type->base->size;
    append({part.offset, size, value->operand(0)});
    append({part.offset + size, size, value->operand(1)});
    return;
  }
  const Member *field = part.bitField;
  append(
      {part.offset, field ? llvm::divideCeil(field->bitOffset + field->bitWidth, 8) : part.type->size, value, field});
}

void InitializerBuilder::checkConstant(const Expr &value) {
  if (!mustBeConstant_ || value.isConstant() || value.is(ExprKind::String))
    return;
  if (value.is(ExprKind::MakeComplex) && value.operand(0)->isConstant() && value.operand(1)->isConstant())
    return;
  if (object_.isConstexpr)
    context_.error(value.location, "the initializer of a 'constexpr' object must be a number or a null pointer");
  else if (!staticAddress(value, context_.types))
    context_.error(value.location, "the initializer of a static object must be a constant");
}

/// C23 6.7.2: a `constexpr` object must hold exactly the value that it is given.
void InitializerBuilder::checkExact(Expr *given, Expr *converted) {
  if (!given->isConstant() || !converted->isConstant() || !converted->type->isReal())
    return;
  const Expr *back = context_.trees.convert(converted, given->type);
  const bool isSame =
      given->is(ExprKind::Float)
          ? converted->type->isFloating() &&
                (given->floatValue().isNaN() || back->floatValue().bitwiseIsEqual(given->floatValue()))
          : back->integer == given->integer &&
                (converted->is(ExprKind::Float) || converted->isNegativeConstant() == given->isNegativeConstant());
  if (!isSame)
    context_.error(given->location, "'{}' cannot hold this value exactly, as 'constexpr' requires", converted->type);
}

void InitializerBuilder::clear(uint64_t offset, uint64_t size) {
  if (offset < end_ && size)
    append({offset, size});
}

void InitializerBuilder::append(const Initializer::Item &item) {
  const bool followsBitField = item.bitField && !items_.empty() && items_.back().bitField &&
                               std::pair(items_.back().offset, items_.back().bitField->bitOffset) <
                                   std::pair(item.offset, item.bitField->bitOffset);
  overwrites_ |= item.offset < end_ && !followsBitField;
  end_ = std::max(end_, item.offset + item.size);
  items_.push_back(item);
}

void InitializerBuilder::finish() {
  if (object_.type->isArray() && !object_.type->isComplete)
    object_.type = context_.types.arrayOf(elementOf(object_.type), count_);
  if (object_.isLocal() && end_ > object_.type->size && !object_.type->isInvalid())
    context_.error(object_.location, "only a static object can initialize its flexible array member");
  object_.initializer = context_.arena.make(
      Initializer{context_.arena.copy<Initializer::Item>(items_), std::max(object_.type->size, end_), overwrites_});
}

} // namespace segue::frontend
