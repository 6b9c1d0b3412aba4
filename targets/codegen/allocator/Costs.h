// Prices, in one unit, drawn from the target's tables: of forms, of moves, and of having an operand in each place.
#pragma once

#include "targets/codegen/Machine.h"

namespace segue::codegen {

/// Dearer than any real choice, yet safe to add to itself a few times.
inline constexpr int impossible = 1 << 26;

/// Where one mention of a value would like it to be, over all the forms of its instruction.
struct Demand {
  Places registers = 0;
  Places shorter = 0;
  /// What it adds to work on the slot directly.
  int fromMemory = impossible;
};

/// Whether `form` suits the size of `instruction` and the kinds of its operands.
bool matches(const Form &form, const Instruction &instruction);
/// What `form` asks of value operand `index`.
Constraint constraintOf(const Form &form, const Instruction &instruction, unsigned index);

class Costs {
public:
  Costs(const RegisterFile &file, Places allocatable, bool forSize);

  Places registers() const { return registers_; }
  int of(const Form &form) const { return (byte_ * form.bytes) + (cycle_ * form.cycles / 2); }
  int move(Place from, Place to) const { return moves_[from][to]; }
  int load(Place to) const { return move(inMemory, to); }
  int store(Place from) const { return move(from, inMemory); }
  int exchange(Place a, Place b) const { return exchanges_[a][b]; }
  int saving() const { return saving_; }
  /// What `reg` adds when others have a shorter encoding.
  int longer(Places shorter, Place reg) const { return shorter && !contains(shorter, reg) ? extraByte_ : 0; }

  /// Of part `part` of operand `index`. A result has the demand of part 0.
  Demand demand(const Instruction &instruction, unsigned index, unsigned part) const;
  /// The least that it takes to read or to write a value that is otherwise kept in `place`.
  int reading(const Demand &demand, Place place) const;
  int writing(const Demand &demand, Place place) const;
  int modifying(const Demand &demand, Place place) const;

private:
  using Matrix = std::array<std::array<int, inMemory + 1>, inMemory + 1>;

  void fill(Matrix &matrix, const Family &family) const;
  int detour(const Demand &demand, Place place, bool reads, bool writes) const;

  Places registers_;
  int byte_, cycle_, extraByte_, saving_;
  Matrix moves_, exchanges_;
};

} // namespace segue::codegen
