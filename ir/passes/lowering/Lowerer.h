// Rewrites each operation that the back end cannot select in terms of simpler ones, until none is left.
//
// Instructions are visited in an order that puts definitions before uses, and whatever a rule makes is visited next. So
// a rule need only make progress: a 64-bit comparison may become 32-bit ones. A wide result is replaced by a Join of
// its words, which later rules look through, and which dies if none of its users stays wide.
#pragma once

#include "ir/Builder.h"
#include "ir/MachineModel.h"
#include "ir/passes/Pass.h"

namespace segue::ir::lowering {

using Words = llvm::SmallVector<Value *, 4>;

/// Floats are wide even if they fit a word: they are only ever bits to the back end.
inline bool isWide(Type type, const DataLayout &layout) { return type.bits() > layout.wordBits || type.isFloat(); }
/// An integer that no register has the size of. Truth values are not counted.
inline bool isOdd(Type type) {
  return type.isInteger() && !type.isBoolean() && (type.bits() < 8 || !std::has_single_bit(type.bits()));
}
/// The smallest usual integer that holds `type`.
inline Type containerOf(Type type) { return Type::integer(std::max(8U, std::bit_ceil(type.bits()))); }
inline Type halfOf(Type type) { return Type::integer(type.bits() / 2); }
inline Type twiceOf(Type type) { return Type::integer(type.bits() * 2); }
inline bool isZero(const Value *value) { return isa<Constant>(value) && cast<Constant>(value)->isZero(); }

/// What to ask the model about `instruction`.
Operation operationOf(const Instruction &instruction);

class Lowerer : public Builder {
public:
  Lowerer(Function &function, const PassContext &context, bool isFinal)
      : Builder(function.entry()), model(context.model), level(context.level), isFinal(isFinal) {}

  bool run();

  bool isWide(Type type) const { return lowering::isWide(type, layout()); }
  Type word() const { return layout().word(); }
  bool forSize() const { return level == Level::Os; }
  unsigned weigh(Cost cost) const { return cost.weight(forSize()); }

  /// Least significant first. `value` must have been visited, as the operands of the current instruction have.
  Words words(Value *value);
  /// Gives a constant if all the words are, and the word itself if `type` is not wide.
  Value *join(llvm::ArrayRef<Value *> words, Type type);
  Value *segmentOf(AddressSpace space);

  // The halves of any integer, visited or not.
  Value *low(Value *value);
  Value *high(Value *value);
  Value *pair(Value *low, Value *high);
  /// Whether a visited integer is the extension of its low half.
  bool fitsHalf(Value *value, bool isSigned) const;
  /// All ones if `value` is negative, else zero.
  Value *signOf(Value *value) { return binary(Opcode::AShr, value, value->type().bits() - 1); }
  Value *negate(Value *value) { return binary(Opcode::Sub, constant(value->type(), 0), value); }
  Value *shift(Opcode opcode, Value *value, unsigned count) {
    return count ? binary(opcode, value, constant(word(), count)) : value;
  }

  /// `name` is libgcc's, without its underscores.
  Value *callHelper(const std::string &name, Type result, llvm::ArrayRef<Value *> arguments);
  /// The machine mode in the names of helpers.
  static std::string modeOf(Type type);

  const MachineModel &model;
  const Level level;
  /// Nothing will simplify the result, so everything must become legal now.
  const bool isFinal;

private:
  Type pieceOf(Type type) const { return Type::integer(std::min(type.bits(), layout().wordBits)); }
  unsigned wordCount(Type type) const { return type.bits() / pieceOf(type).bits(); }
  Builder after(Value *definition) const;
  Value *makeJoin(llvm::ArrayRef<Value *> words, Type type) { return insert(Opcode::Join, type, words); }
  void splitPhis(Block &block);
  void splitPhi(Instruction &phi);
  Instruction *visit(Instruction &instruction);
  Value *lower(Instruction &instruction);
  void joinOperands(Instruction &instruction);

  llvm::DenseMap<const Value *, Words> parts_;
  llvm::SmallDenseMap<unsigned, Value *> segments_;
};

/// Whether every user of a wide result takes a word of its low half.
bool onlyLowHalfIsUsed(const Lowerer &lowerer, const Instruction &instruction);

// The rules. Each gives null if the instruction may stay, the instruction itself if it was changed in place, or else
// its replacement.
bool hasOddIntegers(const Instruction &instruction);
Value *lowerOddIntegers(Lowerer &lowerer, Instruction &instruction);

Value *lowerWordwise(Lowerer &lowerer, Instruction &instruction);
Value *lowerResize(Lowerer &lowerer, Instruction &resize);
Value *lowerSum(Lowerer &lowerer, Instruction &sum);
Value *lowerIntegerCompare(Lowerer &lowerer, Instruction &compare);
Value *lowerShift(Lowerer &lowerer, Instruction &shift);

Value *lowerMultiply(Lowerer &lowerer, Instruction &multiply);
Value *lowerWideMultiply(Lowerer &lowerer, Instruction &multiply);
Value *lowerDivide(Lowerer &lowerer, Instruction &divide);
Value *lowerWideDivide(Lowerer &lowerer, Instruction &divide);

Value *lowerFloatArithmetic(Lowerer &lowerer, Instruction &arithmetic);
Value *lowerFloatCompare(Lowerer &lowerer, Instruction &compare);
Value *lowerFloatConversion(Lowerer &lowerer, Instruction &conversion);

Value *lowerReinterpretation(Lowerer &lowerer, Instruction &conversion);
Value *lowerPointerCast(Lowerer &lowerer, Instruction &conversion);
Value *lowerPointerAdd(Lowerer &lowerer, Instruction &add);
Value *lowerPointerDifference(Lowerer &lowerer, Instruction &difference);
Value *lowerPointerCompare(Lowerer &lowerer, Instruction &compare);
/// The simplest pointer through which `bytes` bytes at `address` can be reached. It is never huge.
Value *accessibleAddress(Lowerer &lowerer, Value *address, uint64_t bytes);

Value *lowerAccess(Lowerer &lowerer, Instruction &access);
Value *lowerBlockOperation(Lowerer &lowerer, Instruction &operation);

} // namespace segue::ir::lowering
