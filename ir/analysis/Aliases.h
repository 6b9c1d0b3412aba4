// Which memory accesses may touch the same bytes, and what a call may touch.
//
// A pointer stays within the object that it was derived from by PtrAdd, PointerCast, Phi and Select. A pass must
// therefore never reach one object by adding to the address of another. Volatility is left to the caller.
#pragma once

#include <optional>
#include <vector>

#include <llvm/ADT/DenseSet.h>

#include "ir/Module.h"

namespace segue::ir {

/// Some bytes of memory.
struct Location {
  Value *address = nullptr;
  uint64_t size = 0; ///< Zero means any bytes of the object, before or after the address.
  uint16_t aliasClass = 0;

  /// What a Load reads, or what a Store, MemSet or MemCopy writes.
  static Location of(const Instruction &access);
  /// What a Load or MemCopy reads.
  static Location readBy(const Instruction &access);
};

/// An address as a base, a constant and some variable terms, seen through casts that keep its meaning.
struct AddressParts {
  Value *base = nullptr;
  Value *segment = nullptr; ///< If the address is a Join, whose variable offset `base` then is.
  int64_t offset = 0;
  llvm::SmallVector<Value *, 2> indices;
  unsigned offsetBits = 64; ///< The width at which the sum wraps.

  explicit AddressParts(Value *address);
  /// Whether any of its parts is computed in `block`, and so differs from one run of the block to the next.
  bool variesIn(const Block *block) const;
  /// The bytes from this to `other`, if that is a constant.
  std::optional<int64_t> distanceTo(const AddressParts &other) const;
};

inline bool isHuge(const Value *pointer) { return pointer->type().space() == AddressSpace::Huge; }
/// The pointer that `value` is a cast of, if both address the same byte. Else null.
Value *uncast(Value *value);
/// Whether `value` is the start of an object that overlaps no other: a Global or an Alloca.
bool isIdentifiedObject(const Value *value);
/// The bytes of a Variable or an Alloca. Zero if they are not known.
uint64_t sizeOf(Value *object);
/// Whether `size` bytes at `address` surely lie within a variable or a frame, so that a load cannot trap.
bool isDereferenceable(Value *address, uint64_t size);

/// The outcome of comparing two pointers, if it follows from their objects and constant offsets.
std::optional<bool> compareAddresses(Predicate predicate, Value *a, Value *b);

/// Stays right while instructions are added, moved and erased, as long as no new address escapes.
class Aliases {
public:
  explicit Aliases(Function &function);

  /// What `address` is derived from: an identified object, or the first value that cannot be seen through.
  Value *object(Value *address) const;
  /// Whether an identified object can be reached through pointers that are not visibly derived from it.
  bool escapes(const Value *object) const;
  /// Whether `address` lies in a read-only variable.
  bool isConstant(Value *address) const;

  /// Whether `use` of a pointer lets it go where its object cannot be told.
  bool losesTrack(const Use &use) const;

  bool mayAlias(const Location &a, const Location &b) const;
  /// Whether they are exactly the same bytes.
  static bool mustAlias(const Location &a, const Location &b);
  /// These take any instruction, calls included.
  bool mayWrite(const Instruction &instruction, const Location &location) const;
  bool mayRead(const Instruction &instruction, const Location &location) const;

private:
  void findObjects(Function &function);
  void findEscapes(Function &function);
  bool mayBeSameObject(Value *a, Value *b) const;
  bool callMayTouch(const Instruction &call, const Location &location, Effects::Access Effects::*kind) const;

  std::vector<Value *> objects_; ///< By instruction.
  llvm::DenseSet<const Value *> escaped_;
};

/// Whether `call` names a function, and passes and expects just what that function takes and gives.
bool matchesCallee(const Instruction &call);
/// What a call may do.
const Effects &effectsOf(const Instruction &call);
/// Whether erasing `instruction` changes nothing if its result is unused.
bool isRemovable(const Instruction &instruction);
/// Whether `instruction` may also run where the program would not have run it.
bool isSpeculatable(const Instruction &instruction);

} // namespace segue::ir
