// Chooses which recurrences a loop keeps in registers. All others are computed from those.
//
// Uses that differ only by a constant form a family. Candidates are the loop's own variables, each family with and
// without its base, and counters that end at zero. A local search finds the set for which stepping, deriving the
// families, testing for the end and running out of registers cost least.
#pragma once

#include "ir/MachineModel.h"
#include "ir/analysis/Frequencies.h"
#include "ir/passes/Pass.h"
#include "ir/passes/loops/LoopNest.h"
#include "ir/passes/loops/Recurrences.h"

namespace segue::ir {

struct InductionUse {
  Use *use;
  /// From its family's values.
  int64_t offset = 0;
  bool isAddress = false;
  /// How often it runs for each time that the header does.
  double weight = 1;
};

struct Family {
  enum class Place : uint8_t {
    Body,
    Test,     ///< The counter in the latch's test, which comes after the variables have stepped.
    AfterTest ///< In the latch's exit.
  };

  Recurrence values;
  Place place = Place::Body;
  llvm::SmallVector<InductionUse, 2> uses;
  /// Which of the plan's variables it is computed from.
  unsigned variable = 0;
};

/// How a family follows from a variable: `ratio * variable + rest`. If the variable points into another object than
/// the family, its distance from its own start stands in for it.
struct Derivation {
  int64_t ratio;
  Linear rest;
  bool needsDistance;

  static std::optional<Derivation> find(const Family &family, const Recurrence &variable);
};

struct InductionPlan {
  std::vector<Recurrence> variables;
  std::vector<Family> families;
  /// If set, the loop ends when this variable reaches its last value, and there is no family for the test.
  std::optional<unsigned> counter;
};

/// The loop must be closed. Nothing if it has no variables, or too many.
std::optional<InductionPlan> planInduction(Recurrences &recurrences, const LoopNest &nest,
                                           const Frequencies &frequencies, const PassContext &context);

} // namespace segue::ir
