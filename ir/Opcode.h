// Operations, comparison predicates and what is true of each.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace segue::ir {

enum class Opcode : uint8_t {
#define OPCODE(name, spelling, traits) name,
#include "ir/Opcodes.def"
};

namespace trait {

enum Trait : uint16_t {
  None = 0,
  Binary = 1 << 0, ///< Two operands, the first of the result's type.
  Commutative = 1 << 1,
  Shift = 1 << 2,
  Cast = 1 << 3,
  MayTrap = 1 << 4, ///< Not safe to run where the program would not have.
  Reads = 1 << 5,
  Writes = 1 << 6,
  Effect = 1 << 7, ///< Matters even if its result is unused.
  Pinned = 1 << 8, ///< Its place is part of its meaning.
  Terminator = 1 << 9,
};

struct Row {
  std::string_view spelling;
  unsigned traits;
};

inline constexpr std::array table{
#define OPCODE(name, spelling, traits) Row{spelling, traits},
#include "ir/Opcodes.def"
};

} // namespace trait

constexpr std::string_view spelling(Opcode opcode) { return trait::table[std::to_underlying(opcode)].spelling; }
/// Whether `opcode` has any of `traits`.
constexpr bool has(Opcode opcode, unsigned traits) { return trait::table[std::to_underlying(opcode)].traits & traits; }

/// A comparison is the set of outcomes for which it is true, and how its operands are read. Pointers are unsigned.
enum class Predicate : uint8_t {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Unordered = 8,
  Signed = 16,
  Float = 32,

  Eq = Equal,
  Ne = Less | Greater,
  Ult = Less,
  Ule = Less | Equal,
  Ugt = Greater,
  Uge = Greater | Equal,
  Slt = Signed | Ult,
  Sle = Signed | Ule,
  Sgt = Signed | Ugt,
  Sge = Signed | Uge,
  FEq = Float | Eq,
  FNe = Float | Ne | Unordered,
  FLt = Float | Ult,
  FLe = Float | Ule,
  FGt = Float | Ugt,
  FGe = Float | Uge,
};

constexpr bool includes(Predicate predicate, Predicate part) { return uint8_t(predicate) & uint8_t(part); }
constexpr bool isSigned(Predicate predicate) { return includes(predicate, Predicate::Signed); }
constexpr bool isEquality(Predicate predicate) { return predicate == Predicate::Eq || predicate == Predicate::Ne; }
constexpr Predicate asUnsigned(Predicate predicate) {
  return Predicate(uint8_t(predicate) & ~uint8_t(Predicate::Signed));
}
/// True exactly when `predicate` is false.
constexpr Predicate inverse(Predicate predicate) {
  return Predicate(uint8_t(predicate) ^ (includes(predicate, Predicate::Float) ? 15 : 7));
}
/// The same comparison with its operands exchanged.
constexpr Predicate swapped(Predicate predicate) {
  const bool symmetric = includes(predicate, Predicate::Less) == includes(predicate, Predicate::Greater);
  return symmetric ? predicate : Predicate(uint8_t(predicate) ^ uint8_t(Predicate::Ne));
}

} // namespace segue::ir
