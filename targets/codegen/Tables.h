// The tables in which a target describes its registers and instructions to the shared back end.
//
// Selection picks a Family, such as "add". The allocator picks one of its Forms, such as "register, memory", and the
// registers, by cost. A value takes one whole register; a narrow one lies in the low part, above which is garbage.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace segue::codegen {

/// Where a value can be: a register, numbered from 0 in the order of preference, or its slot in the frame.
using Place = uint8_t;
inline constexpr Place maxRegisters = 31, inMemory = 31, nowhere = 32;

using Places = uint32_t;
inline constexpr Places memoryOnly = Places(1) << inMemory, anyRegister = ~memoryOnly;
template <class... Each> constexpr Places setOf(Each... place) { return ((Places(1) << place) | ... | 0); }
constexpr bool contains(Places set, Place place) { return set >> place & 1; }

/// Lets a loop visit the members of a set, lowest first.
struct Each {
  Places rest;

  constexpr Each begin() const { return *this; }
  static constexpr Each end() { return {0}; }
  constexpr Place operator*() const { return std::countr_zero(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  constexpr bool operator==(const Each &) const = default;
};

/// What one operand of a form must be: in one of some registers, in memory, or (with no places) an immediate.
struct Constraint {
  Places places = anyRegister;
  /// If not empty, the other registers cost one more byte.
  Places shorter = 0;
};
inline constexpr Constraint memoryOperand{memoryOnly}, immediateOperand{0};

struct Form {
  /// The operation size, in bytes, for which this form is; zero for all.
  uint8_t size = 0;
  uint8_t bytes = 0;
  /// As they are really spent, fetching included.
  uint16_t cycles = 0;
  /// Operands that are left out can be anything, but a value must then be in a register.
  std::array<Constraint, 4> operands{};
};

enum Trait : uint16_t {
  Commutative = 1 << 0, ///< The values that the first two operands read can change places.
  EarlyResult = 1 << 1, ///< Writes a result before it has read every operand, so they must not share a register.
  Copy = 1 << 2,        ///< (to, from). Vanishes if both are the same place.
  KeepsFlags = 1 << 3,
  ReadsFlags = 1 << 4,
  SetsZeroAndSign = 1 << 5, ///< From the result of its first operand.
  TestsZero = 1 << 6,       ///< Only compares its first operand with zero.
  Silent = 1 << 7,          ///< Speaks to the allocator, and emits no code.
};

inline constexpr std::array<Form, 1> anyForm{};

struct Family {
  std::string_view name;
  /// For the target's emitter: usually its assembler's mnemonic.
  uint16_t code = 0;
  std::span<const Form> forms = anyForm;
  unsigned traits = 0;
  Places clobbers = 0;

  constexpr bool has(Trait trait) const { return traits & trait; }
};

/// Gives its results unknown or incoming values, and keeps its operands alive, without any code.
inline constexpr Family marker{"marker", 0, anyForm, Silent | KeepsFlags};

/// The registers that a memory operand's base, index and segment can be.
struct AddressMode {
  std::array<Constraint, 3> parts{};
  /// Whether base and index can change places.
  bool symmetric = false;
  uint8_t code = 0; ///< For the target's emitter.
};

struct RegisterFile {
  std::span<const std::string_view> names;
  /// (to, from), with forms for every pair of registers that can hold the same value, and between each and memory.
  const Family *move;
  /// (a, b), with forms for the pairs that can be exchanged. Optional.
  const Family *exchange = nullptr;
  /// What it takes to save one register on entry and restore it on exit.
  Form saving;
  /// Slots are at least this large, so that any register can be stored in one.
  uint8_t smallestSlot = 1;
  /// An instruction whose result goes to one of these leaves the flags alone, whatever its family says.
  Places flagless = 0;
};

} // namespace segue::codegen
