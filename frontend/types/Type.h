// C's types (C23 6.2.5), with their sizes on the target. Types are compared by structure, never by address.
#pragma once

#include <cstdint>
#include <string>

#include <llvm/ADT/ArrayRef.h>

#include "frontend/lex/Token.h"
#include "ir/Signature.h"

namespace segue::frontend {

struct Symbol;
struct Type;

/// `near`, `far` or `huge`: where the qualified object or function lies. Default leaves it to the memory model.
enum class Distance : uint8_t { Default, Near, Far, Huge };

/// A set of these bits, and a Distance above them.
struct Qualifiers {
  static constexpr unsigned Const = 1, Volatile = 2, Restrict = 4, Access = 7, DistanceShift = 3, All = 31;

  static constexpr unsigned of(Distance distance) { return unsigned(distance) << DistanceShift; }
};

/// A type and its qualifiers, in one word. An array has the qualifiers of its elements.
class QualType {
public:
  QualType() = default;
  QualType(const Type *type, unsigned qualifiers = 0) : tagged_(reinterpret_cast<const char *>(type) + qualifiers) {}

  const Type *get() const { return reinterpret_cast<const Type *>(tagged_ - qualifiers()); }
  const Type *operator->() const { return get(); }
  const Type &operator*() const { return *get(); }
  explicit operator bool() const { return tagged_; }
  bool operator==(const QualType &) const = default;

  unsigned qualifiers() const { return reinterpret_cast<uintptr_t>(tagged_) & Qualifiers::All; }
  unsigned access() const { return qualifiers() & Qualifiers::Access; }
  bool isConst() const { return qualifiers() & Qualifiers::Const; }
  bool isVolatile() const { return qualifiers() & Qualifiers::Volatile; }
  Distance distance() const { return Distance(qualifiers() >> Qualifiers::DistanceShift); }

  QualType unqualified() const { return get(); }
  QualType at(Distance distance) const { return {get(), access() | Qualifiers::of(distance)}; }
  /// Adds qualifiers. A distance among them replaces the present one.
  QualType with(unsigned more) const { return {get(), (more > Qualifiers::Access ? access() : qualifiers()) | more}; }

private:
  const char *tagged_ = nullptr;
};

/// Integers come in order of rank, each signed one before its unsigned one.
enum class TypeKind : uint8_t {
  Invalid, ///< Stands for a type that was reported as wrong. Nothing more is said about it.
  Void,
  Bool,
  BitInt,
  Char,
  SignedChar,
  UnsignedChar,
  Short,
  UnsignedShort,
  Int,
  UnsignedInt,
  Long,
  UnsignedLong,
  LongLong,
  UnsignedLongLong,
  Enum,
  Float,
  Double,
  LongDouble,
  Nullptr,
  Pointer,
  Complex,
  Struct,
  Union,
  Array,
  Function,
};

struct Member {
  Identifier *name = nullptr; ///< Null for an anonymous struct or union, and for padding bits.
  QualType type;
  SourceLocation location;
  uint64_t offset = 0; ///< For a bit-field, of the byte that holds its first bit.
  /// How many bits of that byte come before it: low ones, or high ones on a big-endian target.
  uint8_t bitOffset = 0;
  uint8_t bitWidth = 0;
  bool isBitField = false;
  bool isPacked = false;
  uint32_t requestedAlignment = 0;
  /// After a variable-length array, the hidden variable that holds what must be added to `offset`.
  Symbol *displacement = nullptr;

  bool isPadding() const { return isBitField && !name; }
};

/// What a struct, union or enum has beside its Type. A complex type has one too, with two members.
struct Tag {
  Identifier *name = nullptr;
  SourceLocation location;
  llvm::ArrayRef<Member> members;
  /// Each name that `.` can reach, with the index of the member that has or holds it. Sorted, for searching.
  llvm::ArrayRef<std::pair<const Identifier *, unsigned>> memberNames;
  llvm::ArrayRef<Symbol *> enumerators;
  bool isBeingDefined = false;
  bool isDefined = false;
  bool hasConstMember = false;
  bool hasVolatileMember = false;
  bool hasFixedType = false; ///< `enum : T`
};

struct alignas(Qualifiers::All + 1) Type {
  TypeKind kind = TypeKind::Invalid;
  bool isComplete : 1 = true;
  bool isSigned : 1 = false;
  bool isVariablyModified : 1 = false;
  bool mayAlias : 1 = false;
  /// Whether an attribute set its alignment, which then outranks the default packing.
  bool isAlignedByRequest : 1 = false;
  // Functions.
  bool hasPrototype : 1 = false;
  bool isVariadic : 1 = false;
  ir::Convention convention = ir::Convention::Standard;
  /// Of a scalar's value, which for `bool` and `_BitInt` is less than its size.
  uint8_t bits = 0;
  uint32_t alignment = 1;
  uint64_t size = 0;
  uint64_t count = 0; ///< Of an array's elements.
  /// What is pointed to, held, or returned; or the integer type behind an enum.
  QualType base;
  Tag *tag = nullptr;
  llvm::ArrayRef<QualType> parameters;
  /// For a variable-length array, or a struct or union with one, the hidden variable that holds its size in bytes.
  Symbol *variableSize = nullptr;

  bool is(TypeKind other) const { return kind == other; }
  bool isInvalid() const { return is(TypeKind::Invalid); }
  bool isVoid() const { return is(TypeKind::Void); }
  bool isBool() const { return bits == 1 && !is(TypeKind::BitInt); }
  bool isCharacter() const { return between(TypeKind::Char, TypeKind::UnsignedChar); }
  bool isInteger() const { return between(TypeKind::Bool, TypeKind::Enum); }
  bool isFloating() const { return between(TypeKind::Float, TypeKind::LongDouble); }
  bool isReal() const { return between(TypeKind::Bool, TypeKind::LongDouble); }
  bool isComplex() const { return is(TypeKind::Complex); }
  bool isArithmetic() const { return isReal() || isComplex(); }
  bool isPointer() const { return is(TypeKind::Pointer); }
  bool isPointerLike() const { return between(TypeKind::Nullptr, TypeKind::Pointer); }
  bool isScalar() const { return between(TypeKind::Bool, TypeKind::Complex); }
  bool isRecord() const { return between(TypeKind::Struct, TypeKind::Union); }
  bool isArray() const { return is(TypeKind::Array); }
  bool isFunction() const { return is(TypeKind::Function); }
  /// Whether its values have no IR type, and so are handled by their addresses.
  bool livesInMemory() const { return between(TypeKind::Complex, TypeKind::Array); }

private:
  bool between(TypeKind first, TypeKind last) const { return kind >= first && kind <= last; }
};

/// An array's element type, with the array's qualifiers.
inline QualType elementOf(QualType array) { return array->base.with(array.qualifiers()); }

/// As a C type name, for messages.
std::string spell(QualType type);

} // namespace segue::frontend

template <> struct std::formatter<segue::frontend::QualType> : std::formatter<std::string_view> {
  std::format_context::iterator format(segue::frontend::QualType type, std::format_context &context) const;
};
