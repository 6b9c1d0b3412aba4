// What the rest of a block will cost each variable, for each place that it could be in now.
//
// Each variable is followed backwards from the homes that the plan gives it after the block, as if no other competed
// for registers. The search adds these up to judge a half-finished block, so it sees that a value is best computed
// into the register where it will be wanted ten instructions later.
#pragma once

#include "targets/codegen/allocator/Plan.h"

namespace segue::codegen {

struct Outlook {
  /// By register. A dirty value is one whose slot is out of date.
  std::array<int, maxRegisters> clean, dirty;
  int memory;
  /// The number of the instruction that next reads it.
  uint32_t nextUse;
  Place home;
};

class Outlooks {
public:
  Outlooks(const Function &function, const Liveness &liveness, const Plan &plan, const Costs &costs);

  /// Studies a block, and stands before its first instruction.
  void enter(BlockId block);
  /// Makes `before` and `after` speak of the block's next instruction.
  void advance(const Instruction &instruction);

  /// Null for a variable that is dead there.
  const Outlook *before(Virtual variable) const { return at(before_[variable]); }
  const Outlook *after(Virtual variable) const { return at(after_[variable]); }

private:
  using Index = uint32_t; ///< Into `outlooks_`; zero for dead.

  const Outlook *at(Index index) const { return index ? &outlooks_[index] : nullptr; }
  Index add(Virtual variable, uint32_t nextUse);
  void lookPastEnd(const Block &block);
  void stepBack(const Instruction &instruction, uint32_t number);
  void readBy(const Instruction &instruction, unsigned index, unsigned part, Index result, uint32_t number);
  void applyClobbers(Index index);
  void allowMoves(Outlook &outlook, Places registers) const;
  Places registersOf(Virtual variable) const { return function_.virtuals[variable].allowed & costs_.registers(); }

  const Function &function_;
  const Liveness &liveness_;
  const Plan &plan_;
  const Costs &costs_;
  uint32_t region_ = 0;
  std::vector<Outlook> outlooks_;
  std::vector<Virtual> owners_; ///< Of each outlook.
  std::vector<Index> before_, after_;
  /// What each instruction changes in `after_`, the last instruction's first.
  std::vector<std::pair<Virtual, Index>> changes_;
  std::vector<uint32_t> changeCounts_;
  llvm::SmallVector<Virtual, 8> justChanged_;
  std::array<uint32_t, maxRegisters> nextClobber_{};
};

} // namespace segue::codegen
