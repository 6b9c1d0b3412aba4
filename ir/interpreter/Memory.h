// The interpreter's memory: real bytes, behind real segments if the layout has them.
#pragma once

#include <string>
#include <vector>

#include "ir/Fold.h"

namespace segue::ir::interpreter {

// Thrown to stop the program.
struct Trap {
  std::string cause;
};
struct Exit {
  int status;
};

class Memory {
public:
  /// Lays out and initializes the module's globals.
  Memory(Module &module, bool separateStack);

  const DataLayout &layout() const { return layout_; }
  TypedBits addressOf(const Global &global) const;
  /// Null unless `address` is a function's.
  Function *functionAt(const TypedBits &address) const;
  uint64_t segmentOf(AddressSpace space) const;
  TypedBits convert(const TypedBits &pointer, Type type) const;
  TypedBits advance(TypedBits pointer, int64_t bytes) const;

  uint8_t &byte(const TypedBits &address, uint64_t offset = 0);
  TypedBits load(Type type, const TypedBits &address);
  void store(const TypedBits &address, const llvm::APInt &bits);
  void copy(const TypedBits &to, const TypedBits &from, uint64_t size);
  void fill(const TypedBits &to, uint8_t value, uint64_t size);
  std::string string(const TypedBits &address, uint64_t limit = UINT64_MAX);

  /// Takes bytes from the stack, and fills them with rubbish.
  TypedBits push(uint64_t size, uint64_t alignment);
  /// Takes bytes that are never given back. Null if there is no room.
  TypedBits allocate(Type pointer, uint64_t size, uint64_t alignment);

  TypedBits stackPointer;

private:
  TypedBits pointerTo(Type type, uint64_t segment, uint64_t offset) const;
  uint64_t offsetOf(const TypedBits &pointer) const;
  void initialize(const Variable &variable);

  DataLayout layout_;
  bool separateStack_;
  std::vector<uint8_t> bytes_;
  uint64_t nearEnd_, farEnd_; ///< Of what has been allocated: an offset, and a linear address.
  llvm::DenseMap<const Global *, llvm::APInt> addresses_;
  std::vector<Function *> functions_;
};

} // namespace segue::ir::interpreter
