// Which bits of each integer can affect what the function does.
#pragma once

#include <vector>

#include "ir/Module.h"

namespace segue::ir {

class DemandedBits {
public:
  explicit DemandedBits(Function &function);

  /// All of them, for an instruction that is newer than the analysis or wider than 64 bits.
  uint64_t of(const Instruction &instruction) const;

  /// The bits of an integer operand on which the `wanted` bits of its user depend.
  static uint64_t ofOperand(const Use &use, uint64_t wanted);

private:
  std::vector<uint64_t> masks_; ///< By instruction.
};

} // namespace segue::ir
