// Makes the types of one translation unit, and answers the questions about them that depend on the target.
#pragma once

#include <array>
#include <optional>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include "frontend/types/Arena.h"
#include "frontend/types/Type.h"
#include "ir/Platform.h"

namespace segue::frontend {

/// How a struct or union asks to be laid out.
struct Packing {
  unsigned limit = 1; ///< On the members' natural alignment, from `#pragma pack` or the platform.
  bool isPacked = false;
  uint32_t requestedAlignment = 0;
};

class Types {
public:
  Types(const ir::Platform &platform, Arena &arena);
  Types(const Types &) = delete;
  Types &operator=(const Types &) = delete;

  const ir::Platform &platform() const { return platform_; }
  const ir::DataLayout &layout() const { return platform_.layout; }

  /// The one type of a kind that has no parts.
  QualType operator[](TypeKind kind) const { return &basic_[size_t(kind)]; }
  QualType invalid() const { return (*this)[TypeKind::Invalid]; }
  QualType voidType() const { return (*this)[TypeKind::Void]; }
  QualType boolType() const { return (*this)[TypeKind::Bool]; }
  QualType charType() const { return (*this)[TypeKind::Char]; }
  QualType intType() const { return (*this)[TypeKind::Int]; }
  QualType sizeType() const { return integer(layout().wordBits, false); }
  QualType differenceType() const { return integer(layout().wordBits, true); }
  QualType wideCharType() const { return platform_.wcharBits == 16 ? (*this)[TypeKind::UnsignedShort] : intType(); }
  /// The standard type of at least `bits`, preferring `int`.
  QualType integer(unsigned bits, bool isSigned) const;
  QualType bitInt(unsigned bits, bool isSigned);
  QualType withSign(QualType integer, bool isSigned);

  QualType pointerTo(QualType pointee);
  /// Incomplete without a `count`. The size saturates, so that what is too large stays so.
  QualType arrayOf(QualType element, std::optional<uint64_t> count);
  QualType variableArrayOf(QualType element, Symbol *size);
  QualType complexOf(QualType part);
  /// Completes a function type from the parts that `shape` has. The result's distance moves to the function.
  QualType function(QualType result, const Type &shape, llvm::ArrayRef<QualType> parameters);
  /// An incomplete struct, union or enum.
  Type *tagged(TypeKind kind, Identifier *name, SourceLocation where);
  /// A copy to be changed.
  Type *variant(QualType type) { return arena_.make(*type); }

  /// Gives the record's own copy of the members. One of variable size is taken to be empty.
  llvm::MutableArrayRef<Member> completeRecord(Type &record, llvm::ArrayRef<Member> members, const Packing &packing);
  static void completeEnum(Type &enumeration, QualType underlying);

  /// What `alignof` says: the least that any object of the type has, even as a member under the default packing.
  uint32_t leastAlignment(const Type &type) const {
    return type.isAlignedByRequest ? type.alignment : std::min(type.alignment, platform_.defaultPacking);
  }

  /// The space of a pointer to `pointee`.
  ir::AddressSpace spaceOf(QualType pointee) const;
  /// The space of a function or an object with static storage.
  ir::AddressSpace spaceOfStatic(QualType type) const;
  bool isHugePointer(QualType type) const { return type->isPointer() && spaceOf(type->base) == ir::AddressSpace::Huge; }
  /// The type of the byte offsets that are added to `pointer`.
  QualType offsetType(QualType pointer) const { return isHugePointer(pointer) ? integer(32, false) : sizeType(); }
  /// The most bytes that one object in `space` can have.
  uint64_t capacity(ir::AddressSpace space) const;

  /// C23 6.3.1.1: the integer promotions. Other types are unchanged.
  QualType promoted(QualType type) const;
  /// C23 6.5.3.3: the default argument promotions.
  QualType promotedArgument(QualType type) const;
  /// C23 6.3.1.8: the common type of two real types that have been promoted.
  QualType common(QualType a, QualType b);

  /// C23 6.2.7. Distances match if they mean the same in this memory model.
  bool compatible(QualType a, QualType b);
  /// Of two compatible types.
  QualType composite(QualType a, QualType b);

  /// C23 makes tagged types with the same contents compatible.
  bool matchesTagsByContent = false;

private:
  Type scalar(TypeKind kind, unsigned bits, bool isSigned) const;
  bool compatibleUnqualified(const Type &a, const Type &b);
  bool compatibleFunctions(const Type &a, const Type &b);
  bool sameContents(const Type &a, const Type &b);

  std::array<Type, size_t(TypeKind::Nullptr) + 1> basic_;
  const ir::Platform &platform_;
  Arena &arena_;
  llvm::DenseMap<std::pair<const Type *, unsigned>, const Type *> pointers_;
  llvm::DenseSet<std::pair<const Tag *, const Tag *>> tagsBeingCompared_;
};

} // namespace segue::frontend
