// Evaluating addresses, and reading constant objects.
#include "frontend/ast/StaticAddress.h"

#include "frontend/ast/Trees.h"

namespace segue::frontend {

using enum ExprKind;

namespace {

class Evaluator {
public:
  explicit Evaluator(const Types &types) : types_(types) {}

  /// The object need not be static.
  std::optional<StaticAddress> ofObject(const Expr &object) const {
    switch (object.kind) {
    case Name:
    case CompoundLiteral:
    case String: return StaticAddress{.object = &object, .hasSegment = types_.layout().isSegmented()};
    case Deref: return ofValue(*object.operand());
    case Read: return object.type->livesInMemory() ? ofObject(*object.operand()) : std::nullopt;
    case ExprKind::MemberOf: return moved(ofObject(*object.operand()), object.member->offset);
    default: return std::nullopt;
    }
  }

  std::optional<StaticAddress> ofValue(const Expr &value) const {
    switch (value.kind) {
    case AddressOf: return heldIn(value.type, ofObject(*value.operand()));
    case Convert: return converted(value);
    case PointerAdd:
    case Arithmetic: return computed(value);
    default: return std::nullopt;
    }
  }

private:
  static std::optional<StaticAddress> moved(std::optional<StaticAddress> address, int64_t bytes) {
    if (!address || !address->hasOffset)
      return std::nullopt;
    address->offset += bytes;
    return address;
  }

  std::optional<StaticAddress> heldIn(QualType type, std::optional<StaticAddress> address) const {
    const unsigned wordBits = types_.layout().wordBits;
    if (!address || type->bits < wordBits || type->isFloating())
      return std::nullopt;
    if (type->bits == wordBits && address->hasOffset)
      address->hasSegment = false;
    return address;
  }

  std::optional<StaticAddress> converted(const Expr &value) const {
    std::optional<StaticAddress> address = ofValue(*value.operand());
    if (address && value.type->isPointer() && value.operand()->type->isPointer() && address->hasOffset)
      address->hasSegment |= value.type->bits > value.operand()->type->bits;
    return heldIn(value.type, address);
  }

  std::optional<StaticAddress> computed(const Expr &value) const {
    const Expr *left = value.operand(0), *right = value.operand(1);
    if (value.op == Operator::Add && left->is(Integer))
      std::swap(left, right);
    if (!right->is(Integer))
      return std::nullopt;
    std::optional<StaticAddress> address = ofValue(*left);
    const int64_t amount = llvm::SignExtend64(right->integer, right->type->bits);
    if (value.is(PointerAdd) || value.op == Operator::Add || value.op == Operator::Subtract)
      return moved(address, value.op == Operator::Subtract ? -amount : amount);
    const bool takesSegment = value.op == Operator::ShiftRight && amount == types_.layout().wordBits;
    if (!address || !takesSegment || !address->hasSegment || !address->hasOffset)
      return std::nullopt;
    address->hasOffset = false;
    return address;
  }

  const Types &types_;
};

/// Finds the scalar that `lvalue` describes at `offset` in an object, which may have been copied from others.
Expr *valueAt(const Expr &lvalue, std::optional<StaticAddress> place, Trees &trees, const Types &types, bool lenient) {
  if (!place || place->offset < 0)
    return nullptr;
  const auto offset = uint64_t(place->offset);
  const uint64_t size = lvalue.type->size;
  if (place->object->is(String)) {
    const bool isCharacter = lenient && size == 1 && offset < place->object->type->size;
    return isCharacter ? trees.integer(lvalue.type, place->object->bytes[offset]) : nullptr;
  }
  const Symbol &symbol = *place->object->symbol;
  if (!symbol.initializer || symbol.properties.isWeak || !(symbol.isConstexpr || (lenient && symbol.type.isConst())) ||
      offset >= symbol.size())
    return nullptr;
  for (const Initializer::Item &item : llvm::reverse(symbol.initializer->items)) {
    const bool isOtherBitField = item.bitField && lvalue.bitField() && item.bitField != lvalue.bitField();
    if (item.offset >= offset + (lvalue.bitField() ? 1 : size) || offset >= item.offset + item.size || isOtherBitField)
      continue;
    if (!item.value)
      break;
    if (item.value->is(String) || item.value->type->isRecord()) {
      std::optional<StaticAddress> source = Evaluator(types).ofObject(*item.value);
      if (!source || (source->object->symbol == &symbol))
        return nullptr;
      source->offset += int64_t(offset - item.offset);
      return valueAt(lvalue, source, trees, types, /*lenient=*/true);
    }
    if (item.offset != offset || item.value->type->kind != lvalue.type->kind || item.bitField != lvalue.bitField())
      return nullptr;
    if (item.bitField && item.value->is(Integer)) {
      const unsigned width = item.bitField->bitWidth;
      return trees.integer(lvalue.type, lvalue.type->isSigned ? llvm::SignExtend64(item.value->integer, width)
                                                              : item.value->integer & llvm::maxUIntN(width));
    }
    const bool isKnown = item.value->isConstant() || symbol.kind == SymbolKind::Static || symbol.isConstexpr;
    return isKnown ? item.value : nullptr;
  }
  return trees.zero(lvalue.type);
}

} // namespace

std::optional<StaticAddress> staticAddress(const Expr &value, const Types &types) {
  const std::optional<StaticAddress> address = Evaluator(types).ofValue(value);
  return address && (address->object->is(String) || !address->object->symbol->isLocal()) ? address : std::nullopt;
}

std::optional<int64_t> staticDistance(const Expr &a, const Expr &b, const Types &types) {
  const std::optional<StaticAddress> x = staticAddress(a, types), y = x ? staticAddress(b, types) : x;
  if (!y || !x->object->is(Name) || !y->object->is(Name) || x->object->symbol != y->object->symbol || !x->hasOffset ||
      !y->hasOffset || x->hasSegment != y->hasSegment)
    return std::nullopt;
  const uint64_t mask = llvm::maxUIntN(types.offsetType(a.type)->bits);
  return int64_t(x->offset & mask) - int64_t(y->offset & mask);
}

Expr *initialValue(const Expr &lvalue, Trees &trees, const Types &types, bool lenient) {
  if (!lvalue.type->isScalar() || lvalue.type.isVolatile())
    return nullptr;
  return valueAt(lvalue, Evaluator(types).ofObject(lvalue), trees, types, lenient);
}

} // namespace segue::frontend
