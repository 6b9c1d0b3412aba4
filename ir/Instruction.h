// Instructions and basic blocks. Opcodes.def says what each operation's operands are.
#pragma once

#include <span>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/simple_ilist.h>

#include "ir/Diagnostics.h"
#include "ir/Opcode.h"
#include "ir/Signature.h"
#include "ir/Value.h"

namespace segue::ir {

class Block;
class Function;

/// What an instruction has beside its opcode, type and operands.
struct Attributes {
  /// Add, Sub, Mul, Shl: overflow is undefined.
  bool noSignedWrap : 1 = false;
  bool noUnsignedWrap : 1 = false;
  /// Divisions and right shifts: there is no remainder.
  bool exact : 1 = false;
  /// Memory accesses: keep the width, count and order.
  bool isVolatile : 1 = false;
  /// Memory accesses: written with `far` or `huge`, so it may reach hardware unless its object is known.
  bool mayReachDevice : 1 = false;
  Predicate predicate = Predicate::Eq;
  /// Alloca and memory accesses: the addresses are multiples of this.
  uint16_t alignment = 1;
  /// Loads and stores: accesses of two different classes, neither of them zero, never overlap.
  uint16_t aliasClass = 0;
  uint32_t immediate = 0;
  const Signature *signature = nullptr; ///< Of a call, from Module::signature.

  bool operator==(const Attributes &) const = default;
};

class Instruction : public Value, public llvm::ilist_node<Instruction> {
public:
  static bool classof(const Value *value) { return value->kind() == Kind::Instruction; }

  Opcode opcode() const { return opcode_; }
  void setOpcode(Opcode opcode) { opcode_ = opcode; }
  bool is(Opcode opcode) const { return opcode_ == opcode; }
  bool has(unsigned traits) const { return ir::has(opcode_, traits); }
  bool isTerminator() const { return has(trait::Terminator); }
  /// Whether it must stay even if nothing uses its result.
  bool hasSideEffects() const {
    return has(trait::Writes | trait::Effect | trait::Terminator) || attributes.isVolatile;
  }
  /// Whether its result depends on nothing but its operands.
  bool isPure() const { return !hasSideEffects() && !has(trait::Reads | trait::Pinned); }

  /// Dense within the function and never reused, for side tables: see Function::instructionLimit.
  unsigned id() const { return id_; }
  Function &function() const { return *function_; }
  /// Null while it is in no block, and after it is erased.
  Block *block() const { return block_; }
  Instruction *next() const;
  Instruction *previous() const;

  unsigned operandCount() const { return count_; }
  Value *operand(unsigned index) const { return operandUses()[index].get(); }
  std::span<Use> operandUses() const { return {uses_, count_}; }
  auto operands() const {
    return llvm::map_range(operandUses(), [](const Use &use) { return use.get(); });
  }
  void setOperand(unsigned index, Value *value) { operandUses()[index].set(value); }
  void addOperand(Value *value);
  void removeOperand(unsigned index);

  /// A terminator's successors, or a phi's predecessors in the order of its operands. Changing a terminator keeps the
  /// blocks' lists of predecessors right, but not their phis.
  llvm::ArrayRef<Block *> blocks() const { return {blocks_, blockCount_}; }
  void setBlock(unsigned index, Block *block);
  void addBlock(Block *block);
  void removeBlock(unsigned index);

  // Phis.
  Value *incoming(const Block *predecessor) const { return operand(incomingIndex(predecessor)); }
  unsigned incomingIndex(const Block *predecessor) const;
  void addIncoming(Value *value, Block *predecessor);
  void removeIncoming(const Block *predecessor);

  /// The function that a call names, or null if it goes through a pointer.
  Function *callee() const;

  /// Puts it before `position` in `block`, or last if that is null, taking it from wherever it was.
  void moveTo(Block *block, Instruction *position = nullptr);
  void moveBefore(Instruction *position) { moveTo(position->block(), position); }
  /// Takes it out of its block and lets go of its operands. Its memory lasts as long as the function.
  void erase();
  void replaceAndErase(Value *replacement);

  Attributes attributes;
  SourceLocation location;

private:
  friend class Function;

  Instruction(Function &function, Opcode opcode, Type type, unsigned id)
      : Value(Kind::Instruction, type), function_(&function), id_(id), opcode_(opcode) {}
  void reserveOperands(unsigned capacity);
  void unlink();
  bool makesEdges() const { return block_ && isTerminator(); }

  Function *function_;
  Block *block_ = nullptr;
  Use *uses_ = nullptr;
  Block **blocks_ = nullptr;
  uint32_t count_ = 0, capacity_ = 0, blockCount_ = 0;
  uint32_t id_;
  Opcode opcode_;
};

/// `value` if it is an instruction with `opcode`, else null.
inline Instruction *as(Opcode opcode, Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  return instruction && instruction->is(opcode) ? instruction : nullptr;
}

/// Phis, then other instructions, then one terminator. Iterating over it gives its instructions.
class Block : public llvm::ilist_node<Block> {
public:
  Block(Function &function, unsigned id) : function_(&function), id_(id) {}

  /// Dense within the function and never reused: see Function::blockLimit.
  unsigned id() const { return id_; }
  Function &function() const { return *function_; }

  auto begin() { return instructions_.begin(); }
  auto end() { return instructions_.end(); }
  auto rbegin() { return instructions_.rbegin(); }
  auto rend() { return instructions_.rend(); }
  bool empty() const { return instructions_.empty(); }
  Instruction &front() { return instructions_.front(); }
  /// Null while the block is being built.
  Instruction *terminator();
  Instruction *firstNonPhi();
  llvm::iterator_range<llvm::simple_ilist<Instruction>::iterator> phis();

  /// Both list a block once for each edge.
  llvm::ArrayRef<Block *> predecessors() const { return predecessors_; }
  llvm::ArrayRef<Block *> successors() { return terminator() ? terminator()->blocks() : llvm::ArrayRef<Block *>(); }

private:
  friend class Instruction;

  void removePredecessor(const Block *block);

  Function *function_;
  unsigned id_;
  llvm::simple_ilist<Instruction> instructions_;
  llvm::SmallVector<Block *, 2> predecessors_;
};

} // namespace segue::ir
