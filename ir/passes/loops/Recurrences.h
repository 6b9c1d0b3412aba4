// The values that change by the same amount in every trip through a loop, and how many trips there are.
#pragma once

#include "ir/Builder.h"
#include "ir/analysis/Loops.h"
#include "ir/analysis/Ranges.h"
#include "ir/passes/loops/Linear.h"

namespace segue::ir {

/// `start + n * step` in trip number n, counting from 0. Both are made of values that the preheader has.
struct Recurrence {
  Linear start, step;

  bool isInvariant() const { return step.isZero(); }
  /// The values of one trip later.
  Recurrence next() const { return {start + step, step}; }
  bool operator==(const Recurrence &) const = default;
};

/// The latch goes round again while `counter` compares so with the invariant `bound`.
struct LatchTest {
  Instruction *compare;
  Predicate predicate;
  Value *counter, *bound;
  Block *exit;
};

/// How often the header runs, unless the loop is left some other way than by its latch.
struct TripCount {
  /// Zero stands for the first number that does not fit.
  Linear trips;
  uint64_t most;

  std::optional<uint64_t> exact() const { return trips.isConstant() ? std::optional(most) : std::nullopt; }
};

/// May leave unused instructions in the preheader.
class Recurrences {
public:
  Recurrences(const Loop &loop, const Dominators &dominators, const Ranges &ranges);

  const Loop &loop() const { return loop_; }
  /// Null unless `value` is computed in the loop and steps evenly.
  const Recurrence *find(const Value *value) const;
  const std::optional<LatchTest> &latchTest() const { return test_; }
  const std::optional<TripCount> &tripCount() const { return count_; }
  /// The trip count, which must be known, modulo 2 to the `bits`.
  Linear trips(unsigned bits);

  /// In a closed loop with a trip count, works out beforehand the values that leave by the latch: all of them if
  /// `evenIfVariable`, else the constant ones.
  void settleLastValues(bool evenIfVariable = false);

  /// Takes an invariant apart.
  Linear linear(Value *invariant, unsigned depth = 3);
  /// Computes `sum` in the preheader.
  Value *expand(const Linear &sum);

private:
  unsigned bitsOf(Type type) const { return type.isPointer() ? builder_.layout().wordBits : type.bits(); }
  std::optional<Recurrence> operand(Value *value);
  std::optional<Recurrence> derive(Instruction &instruction);
  std::optional<Recurrence> ofPhi(Instruction &phi);
  std::optional<Recurrence> combine(Opcode opcode, const Recurrence &a, const Recurrence &b);
  std::optional<Recurrence> product(const std::optional<Recurrence> &a, const std::optional<Recurrence> &b);
  std::optional<Recurrence> extended(Value *value, unsigned bits, bool isSigned, unsigned depth = 4);
  Linear resized(const Linear &sum, unsigned bits, bool isSigned);
  bool promisesNoWrap(const Value *value, bool isSigned) const;
  bool neverWraps(Value *value, bool isSigned) const;

  void findLatchTest();
  std::optional<TripCount> countTrips();
  std::optional<TripCount> countToEquality(const Linear &distance, uint64_t stride);
  std::optional<TripCount> countToBound(const Linear &distance, uint64_t stride);
  std::optional<TripCount> countStrides(const Linear &reach, uint64_t stride, uint64_t mostReach);
  bool holdsOnEntry(Predicate predicate, Value *a, Value *b) const;
  Value *valueBeforeLoop(Value *counter);
  Linear difference(const Linear &a, const Linear &b);

  const Loop &loop_;
  const Dominators &dominators_;
  const Ranges &ranges_;
  Block *preheader_, *latch_;
  Builder builder_;
  llvm::DenseMap<const Value *, Recurrence> recurrences_;
  /// Sums that need not be computed again.
  llvm::SmallVector<std::pair<Linear, Value *>, 8> available_;
  std::optional<LatchTest> test_;
  std::optional<TripCount> count_;
};

} // namespace segue::ir
