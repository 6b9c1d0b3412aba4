// A sum of multiples of values, modulo a power of two: the form in which induction variables are compared.
#pragma once

#include <optional>

#include "ir/Module.h"

namespace segue::ir {

struct Linear {
  struct Term {
    Value *value;
    int64_t factor;

    bool operator==(const Term &) const = default;
  };

  unsigned bits = 0;
  int64_t constant = 0;
  /// A pointer, which makes the sum one too.
  Value *base = nullptr;
  llvm::SmallVector<Term, 2> terms;

  static Linear number(unsigned bits, int64_t value) { return {bits, llvm::SignExtend64(value, bits)}; }
  /// `value` as it is, not looked into.
  static Linear of(Value *value, unsigned bits);

  bool isConstant() const { return !base && terms.empty(); }
  bool isZero() const { return isConstant() && constant == 0; }
  Linear withoutBase() const { return {bits, constant, nullptr, terms}; }
  Linear withoutConstant() const { return {bits, 0, base, terms}; }
  /// What `unit` must be multiplied by to give this, if anything.
  std::optional<int64_t> ratioTo(const Linear &unit) const;

  /// At most one of the two has a base.
  Linear operator+(const Linear &other) const;
  Linear operator+(int64_t value) const { return *this + number(bits, value); }
  /// It has no base.
  Linear operator*(int64_t factor) const;
  /// `other` has no base, or the same one.
  Linear operator-(const Linear &other) const;
  bool operator==(const Linear &other) const {
    return bits == other.bits && constant == other.constant && base == other.base &&
           std::ranges::is_permutation(terms, other.terms);
  }
};

} // namespace segue::ir
