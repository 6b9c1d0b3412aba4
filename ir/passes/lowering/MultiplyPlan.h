// Multiplication by a constant as a chain of shifts, additions and subtractions, chosen by the model's costs.
#pragma once

#include <unordered_map>

#include "ir/Builder.h"
#include "ir/MachineModel.h"

namespace segue::ir {

class MultiplyPlan {
public:
  MultiplyPlan(const MachineModel &model, unsigned bits, bool forSize)
      : model_(model), bits_(bits), forSize_(forSize) {}

  /// Of the best chain. `factor` is neither zero nor wider than the plan's bits.
  Cost chainCost(int64_t factor);
  /// Of the chain or of a multiplication, whichever is less. The model must select the multiplication.
  Cost bestCost(int64_t factor);
  Value *emit(Builder &builder, Value *value, int64_t factor);

private:
  /// How the product by some factor follows from `t`, the product by `previous`.
  struct Step {
    enum class Kind : uint8_t {
      Itself,       ///< x
      Negate,       ///< -x
      Shift,        ///< t << count
      Add,          ///< t + x
      Subtract,     ///< t - x
      SubtractFrom, ///< x - t
      ShiftAdd,     ///< (t << count) + t
      ShiftSubtract ///< (t << count) - t
    };

    Kind kind;
    int64_t previous = 1;
    unsigned count = 0;
    Cost cost;
  };

  Step plan(int64_t factor);
  Step planOdd(int64_t factor);
  Cost shiftCost(unsigned count) const;
  Cost addCost() const { return model_.cost({Opcode::Add, bits_}); }

  const MachineModel &model_;
  unsigned bits_;
  bool forSize_;
  std::unordered_map<int64_t, Step> steps_;
};

} // namespace segue::ir
