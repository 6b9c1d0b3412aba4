// Instruction selection: the part that is the same for every CPU. A target derives from Selector.
//
// Blocks are visited in post-order and instructions from last to first, so every user is seen before what it uses. An
// instruction without side effects is selected only if some user asked for its value; one that all its users folded
// into an address or a memory operand costs nothing. Expects legal IR.
#pragma once

#include <optional>

#include "targets/codegen/Context.h"

namespace segue::ir {
class Dominators;
class Loop;
class Loops;
} // namespace segue::ir

namespace segue::codegen {

/// An address as a sum that one operand may be able to express.
struct Address {
  llvm::SmallVector<ir::Value *, 3> terms;
  assembler::Value displacement;
  SlotId slot = noSlot;
  ir::AddressSpace space = ir::AddressSpace::Near;
  ir::Value *segment = nullptr; ///< Of a far address.
};

/// `*address = *address operation operand`, for one word or for each word of a wide value.
struct Update {
  ir::Instruction *operation;
  ir::Value *operand;
  llvm::SmallVector<ir::Instruction *, 4> stores, loads; ///< The least significant first.
};

/// Sees through the operations that leave a register as it is: truncation, casts of pointers, and a Part of a Join.
ir::Value *strip(ir::Value *value);
/// Word `index` of a Join, or a value that is not wide itself.
ir::Value *wordOf(ir::Value *value, unsigned index);
std::optional<int64_t> numberOf(ir::Value *value);
bool feedsPhi(const ir::Instruction &instruction);

class Selector {
public:
  Selector(Context &context, Function &function);
  Selector(const Selector &) = delete;
  Selector &operator=(const Selector &) = delete;
  virtual ~Selector() = default;

  void run();

protected:
  // What a target supplies.

  /// Selects anything but a phi, call, terminator, or what `strip` sees through. A Compare must give 0 or 1.
  virtual void select(ir::Instruction &instruction) = 0;
  /// Sets the flags. Booleans are words here.
  virtual Condition compare(ir::Predicate predicate, ir::Value *a, ir::Value *b) = 0;
  virtual bool accepts(const Address &address) const = 0;
  virtual Operand memory(const Address &address) = 0;
  virtual void loadAddress(Virtual result, const Address &address) = 0;
  virtual void loadImmediate(Virtual result, const Operand &constant, unsigned bytes) = 0;
  /// Only a target with segments needs this one.
  virtual void loadSegment(Virtual result, ir::AddressSpace space);
  /// Whether every global is in the code segment, which then has no number that could be an immediate.
  virtual bool hasOneSegment() const { return false; }
  virtual void push(ir::Value *word, unsigned bytes) = 0;
  virtual void pushCopy(ir::Value *address, unsigned bytes) = 0;
  /// Emits the instruction that calls. The arguments, results and clobbers are then added to it.
  virtual Instruction &call(ir::Instruction &call, const Interface &interface) = 0;
  /// Ends with the instruction that jumps to entry `index` of the block's table.
  virtual void jumpThroughTable(ir::Value *index) = 0;

  // What it builds with. Instructions are emitted in program order.

  Instruction &emit(const Family &family, unsigned size, std::initializer_list<Operand> operands);
  void copy(Virtual to, Virtual from);
  Virtual temporary(unsigned bytes = 0) { return function_.addVirtual(bytes ? bytes : wordBytes_); }
  /// Word `index` of what `instruction` must compute.
  Virtual resultOf(ir::Instruction &instruction, unsigned index = 0);
  /// Whether any user asked for that word.
  bool isWanted(const ir::Instruction &instruction, unsigned index = 0) const;
  /// Says that `instruction` has been selected as part of another.
  void absorb(const ir::Instruction &instruction) { absorbed_[instruction.id()] = true; }
  void absorb(const Update &update);

  ir::Instruction &current() const { return *current_; }
  bool isInLoop() const;

  Virtual inRegister(ir::Value *value);
  Virtual inRegister(const Operand &constant, unsigned bytes = 0);
  /// Like inRegister for a constant, but loaded once for all its uses, outside loops.
  Virtual shared(const assembler::Value &constant);
  std::optional<Operand> asImmediate(ir::Value *value);
  /// A memory operand, if `value` is a load that can be done here instead.
  std::optional<Operand> asMemory(ir::Value *value);
  bool isFoldableLoad(ir::Value *value) const { return foldableAt(value, *current_); }
  /// Whether `value` is an instruction of this block that only one user needs, which may then do its work.
  ir::Instruction *foldable(ir::Opcode opcode, ir::Value *value) const;
  Operand registerOrImmediate(ir::Value *value);
  Operand registerOrMemory(ir::Value *value);
  Operand anyOperand(ir::Value *value);

  Address addressOf(ir::Value *pointer);
  Operand memoryAt(ir::Value *pointer, int64_t offset = 0);
  /// Whether `value` is an address in the frame plus a constant.
  bool isFrameAddress(ir::Value *value) const;
  /// What `store` ends, if it only changes memory by one binary operation. The caller absorbs it if it accepts.
  std::optional<Update> matchUpdate(ir::Instruction &store) const;
  /// The remainder that goes with a quotient or the reverse, if it stands just before and is wanted.
  ir::Instruction *otherHalfOfDivision(ir::Instruction &division) const;

  /// Makes the value that `reg` holds on entry a variable, which must be back there for each call and return.
  Virtual pin(Place reg);

  unsigned wordCount(ir::Type type) const { return codegen::wordCount(type, context_.module.layout()); }
  /// The size of an operation on one word of `type`.
  unsigned sizeOf(ir::Type type) const { return type.isBoolean() ? wordBytes_ : std::min(type.bytes(), wordBytes_); }

  Context &context_;
  Function &function_;
  const unsigned wordBytes_;

private:
  struct SharedConstant {
    assembler::Value value;
    Virtual name;
    ir::Block *block; ///< Dominates every use.
  };

  // Blocks.cpp: the graph of machine blocks.
  void buildBlocks();
  BlockId addBlock(double frequency, const ir::Loop *loop);
  void link(BlockId from, BlockId to);
  void selectTerminator(ir::Instruction &terminator);
  void selectSwitch(ir::Instruction &choice);
  void copyIntoPhis(ir::Block &from, ir::Block &to);
  BlockId edgeTo(ir::Block *successor) const;

  // Calls.cpp
  void selectEntry();
  void selectCall(ir::Instruction &instruction);
  void selectReturn(ir::Instruction &instruction);
  void addPinned(Instruction &instruction) const;
  SlotId slotOf(ir::Instruction &object);

  // Operands.cpp
  bool foldableAt(ir::Value *value, const ir::Instruction &position) const;
  bool addToAddress(Address &address, ir::Value *term);
  bool isWorthFolding(ir::Instruction &sum);
  void assign(Virtual result, ir::Value *value);
  bool isRematerialized(ir::Value *value) const;
  void defineSharedConstants();

  void selectBlock(ir::Block &block);
  Virtual nameOf(ir::Value *value, unsigned index);
  /// Puts what has been emitted before the rest of `block`, which is built backwards.
  void flush(BlockId block);

  ir::Function &source_;
  const ir::Dominators *dominators_ = nullptr;
  const ir::Loops *loops_ = nullptr;
  ir::Instruction *current_ = nullptr;
  std::vector<Instruction> emitted_;
  std::vector<ir::Block *> order_;
  std::vector<BlockId> blockOf_;
  llvm::DenseMap<std::pair<const ir::Block *, const ir::Block *>, BlockId> edgeBlocks_;
  llvm::DenseMap<const ir::Loop *, uint32_t> regions_;
  std::vector<Virtual> names_, argumentNames_;
  std::vector<bool> absorbed_, wanted_;
  /// For each instruction, how many before it in its block may have changed memory.
  std::vector<unsigned> epochs_;
  llvm::DenseMap<const ir::Instruction *, SlotId> slots_;
  std::vector<SharedConstant> shared_;
  llvm::SmallVector<std::pair<Place, Virtual>, 1> pinned_;
};

} // namespace segue::codegen
