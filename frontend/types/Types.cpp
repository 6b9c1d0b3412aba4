// Making types, and the conversions between arithmetic ones.
#include "frontend/types/Types.h"

#include <bit>

#include <llvm/Support/MathExtras.h>

namespace segue::frontend {

using enum TypeKind;
using ir::AddressSpace;

Types::Types(const ir::Platform &platform, Arena &arena) : platform_(platform), arena_(arena) {
  const auto define = [&](TypeKind kind, unsigned bits, bool isSigned) {
    basic_[size_t(kind)] = scalar(kind, bits, isSigned);
  };
  const std::array<std::pair<TypeKind, unsigned>, 5> integers{
      {{SignedChar, 8}, {Short, 16}, {Int, platform.intBits}, {Long, platform.longBits}, {LongLong, 64}}};
  for (const auto &[kind, bits] : integers) {
    define(kind, bits, true);
    define(TypeKind(size_t(kind) + 1), bits, false);
  }
  define(Bool, 1, false);
  define(Char, 8, platform.charIsSigned);
  define(Float, 32, true);
  define(Double, 64, true);
  define(LongDouble, platform.longDoubleBits, true);
  define(Nullptr, layout().pointer(platform.dataPointers).bits(), false);
  basic_[size_t(Invalid)].size = 1;
  basic_[size_t(Void)] = {.kind = Void, .isComplete = false, .size = 1};
}

Type Types::scalar(TypeKind kind, unsigned bits, bool isSigned) const {
  const unsigned size = std::bit_ceil((bits + 7) / 8);
  return {.kind = kind,
          .isSigned = isSigned,
          .bits = uint8_t(bits),
          .alignment = std::min(size, platform_.maxAlignment),
          .size = size};
}

QualType Types::integer(unsigned bits, bool isSigned) const {
  TypeKind kind = LongLong;
  if (bits <= 8)
    kind = SignedChar;
  else if (bits <= platform_.intBits)
    kind = bits <= 16 && platform_.intBits > 16 ? Short : Int;
  else if (bits <= platform_.longBits)
    kind = Long;
  return &basic_[size_t(kind) + !isSigned];
}

QualType Types::bitInt(unsigned bits, bool isSigned) { return arena_.make(scalar(BitInt, bits, isSigned)); }

QualType Types::withSign(QualType integer, bool isSigned) {
  if (integer->is(Enum))
    return withSign(integer->base, isSigned);
  if (integer->is(BitInt))
    return bitInt(integer->bits, isSigned);
  const size_t pair = integer->kind <= Char ? 0 : (size_t(integer->kind) - size_t(SignedChar)) / 2;
  return &basic_[size_t(SignedChar) + (2 * pair) + !isSigned];
}

QualType Types::pointerTo(QualType pointee) {
  if (pointee->isInvalid())
    return invalid();
  const Type *&known = pointers_[{pointee.get(), pointee.qualifiers()}];
  if (!known) {
    Type pointer = scalar(Pointer, layout().pointer(spaceOf(pointee)).bits(), false);
    pointer.base = pointee;
    pointer.isVariablyModified = pointee->isVariablyModified;
    known = arena_.make(pointer);
  }
  return known;
}

QualType Types::arrayOf(QualType element, std::optional<uint64_t> count) {
  const Type array{.kind = Array,
                   .isComplete = count.has_value(),
                   .isVariablyModified = element->isVariablyModified,
                   .isAlignedByRequest = element->isAlignedByRequest,
                   .alignment = element->alignment,
                   .size = llvm::SaturatingMultiply(element->size, count.value_or(0)),
                   .count = count.value_or(0),
                   .base = element.unqualified()};
  return {arena_.make(array), element.qualifiers()};
}

QualType Types::variableArrayOf(QualType element, Symbol *size) {
  const Type array{.kind = Array,
                   .isVariablyModified = true,
                   .alignment = element->alignment,
                   .base = element.unqualified(),
                   .variableSize = size};
  return {arena_.make(array), element.qualifiers()};
}

QualType Types::complexOf(QualType part) {
  Type *complex = tagged(Complex, nullptr, {});
  const std::array<Member, 2> parts{{{.type = part.unqualified()}, {.type = part.unqualified()}}};
  std::ignore = completeRecord(*complex, parts, {.limit = part->alignment});
  complex->base = part.unqualified();
  complex->isAlignedByRequest = false;
  return complex;
}

QualType Types::function(QualType result, const Type &shape, llvm::ArrayRef<QualType> parameters) {
  Type *made = arena_.make(shape);
  made->kind = Function;
  made->size = 1; // For GNU's arithmetic on pointers to functions.
  made->base = result.unqualified();
  made->isVariablyModified = result->isVariablyModified;
  made->parameters = arena_.copy(parameters);
  return QualType(made).at(result.distance());
}

Type *Types::tagged(TypeKind kind, Identifier *name, SourceLocation where) {
  return arena_.make(Type{.kind = kind, .isComplete = false, .tag = arena_.make(Tag{.name = name, .location = where})});
}

void Types::completeEnum(Type &enumeration, QualType underlying) {
  Tag *tag = enumeration.tag;
  enumeration = *underlying;
  enumeration.kind = Enum;
  enumeration.base = underlying.unqualified();
  enumeration.tag = tag;
}

AddressSpace Types::spaceOf(QualType pointee) const {
  if (!layout().isSegmented())
    return AddressSpace::Near;
  const Distance distance = pointee.distance();
  if (pointee->isFunction()) {
    const bool farByDefault = layout().pointer(platform_.functions).hasSegment();
    const bool isFar = distance == Distance::Default ? farByDefault : distance != Distance::Near;
    return isFar || pointee->convention == ir::Convention::Interrupt ? AddressSpace::FarCode : AddressSpace::NearCode;
  }
  return std::array{platform_.dataPointers, AddressSpace::Near, AddressSpace::Far,
                    AddressSpace::Huge}[size_t(distance)];
}

AddressSpace Types::spaceOfStatic(QualType type) const {
  if (type->isFunction() || type.distance() != Distance::Default)
    return spaceOf(type);
  // An object of unknown size may be large, and a far address reaches it wherever it is.
  const bool mayBeLarge = !type->isComplete || type->size >= platform_.farDataThreshold;
  const bool pointersAreFar = layout().pointer(platform_.dataPointers).hasSegment();
  return platform_.farDataThreshold && pointersAreFar && mayBeLarge ? AddressSpace::Far : platform_.staticData;
}

uint64_t Types::capacity(AddressSpace space) const {
  if (!layout().isSegmented())
    return llvm::maxIntN(std::min(layout().wordBits, 32U));
  return uint64_t{1} << (layout().wordBits + (space == AddressSpace::Huge ? layout().segmentShift : 0));
}

QualType Types::promoted(QualType type) const {
  if (type->is(Enum))
    type = type->isComplete ? type->base : intType();
  if (!type->isInteger() || type->is(BitInt) || type->kind >= Int)
    return type.unqualified();
  return (*this)[type->isSigned || type->bits < platform_.intBits ? Int : UnsignedInt];
}

QualType Types::promotedArgument(QualType type) const { return type->is(Float) ? (*this)[Double] : promoted(type); }

QualType Types::common(QualType a, QualType b) {
  if (a->isFloating() || b->isFloating())
    return (*this)[std::max(a->kind, b->kind)];
  const auto rank = [](QualType type) {
    return std::pair(type->bits, type->is(BitInt) ? 0 : (int(type->kind) - int(SignedChar)) / 2);
  };
  if (rank(a) < rank(b))
    std::swap(a, b);
  return a->isSigned && !b->isSigned && a->bits == b->bits ? withSign(a, false) : a;
}

} // namespace segue::frontend
