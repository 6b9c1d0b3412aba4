// Machine code between selection and emission.
//
// Selection gives each value a new name, as in SSA, except that a phi is written by a copy on each edge. The flags are
// implicit, and never live from one block to the next. Jumps are not instructions: a block says how it ends.
#pragma once

#include <vector>

#include <llvm/ADT/SmallVector.h>

#include "ir/Module.h"
#include "targets/assembler/Unit.h"
#include "targets/codegen/Convention.h"
#include "targets/codegen/Tables.h"

namespace segue::codegen {

/// The name of a value that fits a register. Zero is none.
using Virtual = uint32_t;
using SlotId = int32_t;
inline constexpr SlotId noSlot = -1;

/// One mention of a value.
struct Ref {
  Virtual name = 0;
  /// The name that stands for all those that share a register or slot with it.
  Virtual variable = 0;
  Place place = nowhere;

  Ref() = default;
  explicit Ref(Virtual name, Place place = nowhere) : name(name), variable(name), place(place) {}
  explicit operator bool() const { return name != 0; }
};

struct Operand {
  enum class Kind : uint8_t { Value, Memory, Immediate };
  static constexpr unsigned base = 0, index = 1, segment = 2;

  Kind kind = Kind::Value;
  /// For the target's emitter, such as which half of a register is meant.
  uint8_t view = 0;
  /// How much of a value in memory is meant, if not the instruction's size.
  uint8_t bytes = 0;
  /// The value, or the parts of the address.
  std::array<Ref, 3> reads{};
  /// Is left in the place of `reads[0]`, if there is one. In a memory operand, that is a stepped base.
  Ref result;
  /// Narrows what the forms allow for a value. With `memoryOnly`, it overrides them.
  Places allowed = ~Places(0);
  SlotId slot = noSlot; ///< An address counts from this.
  const AddressMode *mode = nullptr;
  assembler::Value constant; ///< An immediate or a displacement.

  bool isValue() const { return kind == Kind::Value; }
  bool isMemory() const { return kind == Kind::Memory; }
  bool isImmediate() const { return kind == Kind::Immediate; }
  bool isNumber() const { return isImmediate() && constant.isNumber(); }
  bool isNumber(int64_t number) const { return isNumber() && constant.addend == number; }
  /// Of a value, after allocation.
  Place place() const { return result ? result.place : reads[0].place; }

  Operand in(Places places) const {
    Operand narrowed = *this;
    narrowed.allowed = places;
    return narrowed;
  }
};

inline Operand read(Virtual value) { return {.reads = {Ref(value)}}; }
inline Operand write(Virtual result) { return {.result = Ref(result)}; }
/// Reads one value and leaves another in its place.
inline Operand modify(Virtual value, Virtual result) { return {.reads = {Ref(value)}, .result = Ref(result)}; }
inline Operand immediate(assembler::Value value) { return {.kind = Operand::Kind::Immediate, .constant = value}; }
inline Operand immediate(int64_t number) { return immediate(assembler::Value::number(number)); }

/// After allocation: whether two operands are the same register, memory or constant.
bool sameLocation(const Operand &a, const Operand &b);

/// A test of the flags.
struct Condition {
  ir::Predicate predicate = ir::Predicate::Ne;
  /// The flags describe a result rather than a comparison: signed "less" means only that it is negative.
  bool ofResult = false;

  Condition inverse() const { return {ir::inverse(predicate), ofResult}; }
  bool operator==(const Condition &) const = default;
};

struct Instruction {
  const Family *family;
  uint8_t size = 0;
  Condition condition; ///< For the families that test one.
  Places clobbers = 0;
  SourceLocation location;
  llvm::SmallVector<Operand, 2> operands;
  /// Its operands must not change places, though its family allows that: it works on only a part of the first.
  bool isOrdered = false;
  uint8_t bytes = 0;       ///< Roughly, once it has been allocated.
  bool isInserted = false; ///< A move or exchange of the allocator's.

  bool has(Trait trait) const { return family->has(trait); }
  bool commutes() const {
    return has(Commutative) && !isOrdered && operands[0].isValue() && operands[1].isValue() &&
           operands[0].view == operands[1].view;
  }
  /// A copy between two names of one variable, which needs no code and no place.
  bool isRenaming() const {
    return has(Copy) && operands[0].isValue() && operands[1].isValue() && operands[0].place() == nowhere &&
           operands[0].result.variable == operands[1].reads[0].variable;
  }
  bool isCopyOfValue() const { return has(Copy) && operands[0].isValue() && operands[1].isValue(); }
  /// After allocation: the registers that it may change.
  Places written() const;

  void forEachRead(this auto &self, auto &&visit) {
    for (auto &operand : self.operands)
      for (auto &ref : operand.reads)
        if (ref)
          visit(ref);
  }
  void forEachResult(this auto &self, auto &&visit) {
    for (auto &operand : self.operands)
      if (operand.result)
        visit(operand.result);
  }
};

using BlockId = uint32_t;

/// A block with several successors is the only predecessor of each, until layout.
struct Block {
  enum class Exit : uint8_t {
    Stop,   ///< Is never left.
    Return, ///< The emitter adds the epilogue.
    Jump,
    Branch, ///< To the first successor if `condition` holds, else to the second.
    Table,  ///< The last instruction jumps to one of `table`.
  };

  std::vector<Instruction> instructions;
  Exit exit = Exit::Stop;
  Condition condition;
  float chance = 0.5; ///< That `condition` holds. Known once layout starts.
  llvm::SmallVector<BlockId, 2> successors, predecessors;
  std::vector<BlockId> table;
  /// Runs for each call of the function.
  float frequency = 1;
  /// How much its code matters: its frequency, or nearly a constant when size is the aim.
  float weight = 1;
  /// The innermost loop around it, or 0.
  uint32_t region = 0;
};

struct Slot {
  uint32_t size = 0;
  uint16_t alignment = 1;
  bool isArgument = false;
  /// From the first argument on the stack; or, for a local, from the top of the locals, and so negative.
  int32_t offset = 0;
};

struct VirtualInfo {
  uint8_t bytes = 0;
  Places allowed = ~Places(0);
  SlotId slot = noSlot;
};

struct Function {
  ir::Function *source = nullptr;
  Interface interface;
  /// The entry first. Until layout, each comes after at least one of its predecessors.
  std::vector<Block> blocks;
  std::vector<uint32_t> regionParents{0};
  std::vector<VirtualInfo> virtuals{1};
  std::vector<Slot> slots;

  Places allocatable = 0;
  /// Registers whose incoming contents the code itself puts back before it returns.
  Places restored = 0;
  /// Whether the stack pointer moves by amounts that are not known here.
  bool hasDynamicStack = false;

  // Known after allocation.
  Places saved = 0;
  uint64_t localBytes = 0;
  /// Whether any instruction reaches a slot.
  bool usesSlots = false;
  /// The weighted cost of all instructions, to compare one allocation with another.
  double cost = 0;

  /// After allocation: the registers that any instruction may change.
  Places written() const;
  Virtual addVirtual(unsigned bytes, Places allowed = ~Places(0)) {
    virtuals.push_back({uint8_t(bytes), allowed});
    return virtuals.size() - 1;
  }
  SlotId addSlot(Slot slot) {
    slots.push_back(slot);
    return SlotId(slots.size() - 1);
  }
};

/// Shows `function` for those who work on the back end.
void print(const Function &function, const RegisterFile &registers, llvm::raw_ostream &out);

} // namespace segue::codegen
