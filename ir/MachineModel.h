// All that the optimizer may ask of a CPU. Each target derives its own; no pass ever names one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ir/Opcode.h"
#include "ir/Type.h"

namespace segue::ir {

struct Cost {
  unsigned cycles = 0;
  unsigned bytes = 0;

  constexpr Cost operator+(Cost other) const { return {cycles + other.cycles, bytes + other.bytes}; }
  constexpr Cost operator*(unsigned times) const { return {cycles * times, bytes * times}; }
  constexpr Cost &operator+=(Cost other) { return *this = *this + other; }
  /// One number to compare by. The other measure breaks near ties.
  constexpr unsigned weight(bool forSize) const { return forSize ? (256 * bytes) + cycles : (8 * cycles) + bytes; }
};

/// An integer operation, apart from any instruction that does it. `Compare` stands for the ordered comparisons, and
/// `Branch` for a jump that is taken.
struct Operation {
  Opcode opcode;
  /// Of the result; but of the narrow operands for `*MulWide`, `*DivWide` and `*RemWide`, of the operands for `Compare`
  /// and of the value for `Store`.
  unsigned bits;
  /// The second operand, if it is known. For `MemCopy` and `MemSet`, the length.
  std::optional<int64_t> constant;
};

/// An address, as the sum of some of these.
struct AddressForm {
  bool hasBase = false;
  /// What a second register is multiplied by, or zero for none.
  unsigned indexScale = 0;
  bool hasGlobal = false;
  /// An object in the frame, which takes the frame's register.
  bool inFrame = false;
  int64_t displacement = 0;
};

class MachineModel {
public:
  MachineModel() = default;
  MachineModel(const MachineModel &) = delete;
  MachineModel &operator=(const MachineModel &) = delete;
  virtual ~MachineModel() = default;

  /// Whether the back end does `operation` by itself. Legalization expands all others, or calls a helper. Addition,
  /// subtraction, bitwise operations, shifts and comparisons of 8, 16.. up to word bits are always selected.
  virtual bool selects(const Operation &operation) const = 0;
  /// Of an operation that is selected, on registers, or of `Load`, `Store`, `Call` or `Branch`.
  virtual Cost cost(const Operation &operation) const = 0;
  /// What `form` adds to an access through a plain register, or nothing if no one instruction can use it.
  virtual std::optional<Cost> addressCost(const AddressForm &form) const = 0;

  /// How many words can be in registers at once, and how many of those can be part of an address.
  unsigned registers = 0;
  unsigned addressRegisters = 0;
  /// Arithmetic is narrowed to this width wherever it can be, since no wider one is as fast.
  unsigned fastestBits = 0;
  /// Whether an access can step its pointer by its own size at no cost.
  bool hasPostIncrement = false;
  /// The value at which the CPU's counting branch stops: it decrements, then loops unless the counter equals this.
  int countDownEnd = 0;
  /// Whether a signed division of words traps if its quotient is the least number, although that fits.
  bool trapsOnLeastQuotient = false;

  // Helpers have libgcc's names and the Register convention.
  std::string helperPrefix;
  AddressSpace helperSpace = AddressSpace::Near;
  /// Of the shift counts that helpers take and the comparisons that they give.
  unsigned helperIntBits = 16;
};

} // namespace segue::ir
