// What is known of an integer: bounds on it as a signed and as an unsigned number, and some of its bits.
#pragma once

#include <optional>

#include <llvm/Support/KnownBits.h>

#include "ir/Instruction.h"

namespace segue::ir {

/// Each of the three views is kept as tight as the other two allow. Of a value wider than 64 bits nothing is known.
class Range {
public:
  /// Any value of this width.
  explicit Range(unsigned bits = 64);
  static Range exactly(const llvm::APInt &value);
  static Range ofUnsigned(unsigned bits, uint64_t min, uint64_t max);
  static Range ofSigned(unsigned bits, int64_t min, int64_t max);
  static Range ofBits(const llvm::KnownBits &known);
  /// No value at all, as in code that cannot run.
  static Range none(unsigned bits);

  unsigned bits() const { return bits_; }
  bool isEmpty() const { return empty_; }
  uint64_t unsignedMin() const { return unsignedMin_; }
  uint64_t unsignedMax() const { return unsignedMax_; }
  int64_t signedMin() const { return signedMin_; }
  int64_t signedMax() const { return signedMax_; }
  /// Masks of the bits that are surely clear, surely set, and not surely clear.
  uint64_t zeros() const { return zeros_; }
  uint64_t ones() const { return ones_; }
  uint64_t possibleOnes() const { return ~zeros_ & mask(); }
  uint64_t mask() const { return llvm::maxUIntN(std::min(bits_, 64U)); }
  llvm::KnownBits knownBits() const;

  std::optional<uint64_t> single() const;
  bool isNonNegative() const { return signedMin_ >= 0; }
  bool isNonZero() const { return unsignedMin_ != 0; }
  /// Whether cutting it to `bits` and extending it again loses nothing.
  bool fitsUnsigned(unsigned bits) const { return bits >= bits_ || (bits_ <= 64 && llvm::isUIntN(bits, unsignedMax_)); }
  bool fitsSigned(unsigned bits) const {
    return bits >= bits_ || (bits_ <= 64 && llvm::isIntN(bits, signedMin_) && llvm::isIntN(bits, signedMax_));
  }

  Range unite(const Range &other) const;
  Range intersect(const Range &other) const;
  /// The part for which the comparison with some value of `other` is true.
  Range satisfying(Predicate predicate, const Range &other) const;
  /// The outcome of comparing with `other`, if it is always the same.
  std::optional<bool> compare(Predicate predicate, const Range &other) const;

  bool operator==(const Range &) const = default;

private:
  Range tightened() const;

  uint64_t unsignedMin_ = 0, unsignedMax_;
  int64_t signedMin_, signedMax_;
  uint64_t zeros_ = 0, ones_ = 0;
  unsigned bits_;
  bool empty_ = false;
};

/// The results of an integer operation of `bits` on operands in these ranges.
Range resultRange(Opcode opcode, unsigned bits, llvm::ArrayRef<Range> operands, const Attributes &attributes = {});
/// Whether an Add, Sub, Mul or Shl of such operands always has its mathematical result.
bool neverWraps(Opcode opcode, const Range &a, const Range &b, bool isSigned);

} // namespace segue::ir
