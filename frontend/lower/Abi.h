// How C's types look in IR, and how values are passed and returned.
#pragma once

#include "frontend/ast/Expr.h"
#include "frontend/types/Types.h"

namespace segue::frontend {

class Abi {
public:
  explicit Abi(const Types &types) : types_(types) {}

  /// Of a scalar in memory or in a register. `bool` and `_BitInt` fill theirs, extended as their sign says.
  ir::Type typeOf(QualType scalar) const;
  ir::Type pointer(ir::AddressSpace space) const { return types_.layout().pointer(space); }
  ir::Type dataPointer() const { return pointer(types_.platform().dataPointers); }
  /// An integer narrower than `int` travels as one.
  ir::Type widened(ir::Type type) const;

  /// Whether a result is written through a hidden first parameter.
  bool returnsInMemory(QualType result) const;
  /// The integer that holds a struct that is returned in registers.
  static ir::Type containerOf(QualType aggregate) { return ir::Type::integer(8 * aggregate->size); }
  /// An empty struct is not passed at all.
  static bool isPassed(QualType type) { return type->size != 0; }
  ir::Signature signature(const Type &function, llvm::ArrayRef<QualType> arguments) const;
  /// How many bytes an argument takes on the stack, and how many of those come before its value.
  uint64_t slotSize(QualType type) const { return llvm::alignTo(type->size, types_.layout().stackSlotBytes); }
  uint64_t paddingBefore(QualType type, uint64_t slot) const {
    return types_.layout().bigEndian && !type->livesInMemory() ? slot - type->size : 0;
  }

private:
  const Types &types_;
};

/// A run of a bit-field's bits that one load or store reaches. No byte outside the field is touched.
struct BitRun {
  unsigned byteOffset = 0; ///< From the field's first byte.
  unsigned bytes = 0;
  unsigned lowBit = 0; ///< In the integer that those bytes make.
  unsigned width = 0;
  unsigned place = 0; ///< In the field's value.
};

llvm::SmallVector<BitRun, 2> runsOf(const Member &field, bool bigEndian);

} // namespace segue::frontend
