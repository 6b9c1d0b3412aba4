#include "targets/codegen/allocator/Outlook.h"

namespace segue::codegen {

Outlooks::Outlooks(const Function &function, const Liveness &liveness, const Plan &plan, const Costs &costs)
    : function_(function),
      liveness_(liveness),
      plan_(plan),
      costs_(costs),
      before_(function.virtuals.size()),
      after_(function.virtuals.size()) {}

Outlooks::Index Outlooks::add(Virtual variable, uint32_t nextUse) {
  outlooks_.push_back({.nextUse = nextUse, .home = plan_.home(variable, region_)});
  owners_.push_back(variable);
  return outlooks_.size() - 1;
}

void Outlooks::enter(BlockId block) {
  for (const Virtual variable : owners_)
    before_[variable] = after_[variable] = 0;
  outlooks_.resize(1);
  owners_.assign(1, 0);
  justChanged_.clear();
  region_ = function_.blocks[block].region;
  nextClobber_.fill(UINT32_MAX);

  const std::vector<Instruction> &instructions = function_.blocks[block].instructions;
  lookPastEnd(function_.blocks[block]);
  for (uint32_t number = instructions.size(); number-- > 0;)
    if (!instructions[number].isRenaming())
      stepBack(instructions[number], number);
  for (const Virtual variable : liveness_.liveIn(block)) {
    applyClobbers(before_[variable]);
    after_[variable] = before_[variable];
  }
}

void Outlooks::lookPastEnd(const Block &block) {
  for (const BlockId id : block.successors) {
    const Block &successor = function_.blocks[id];
    const float share = std::min(successor.weight / block.weight, 1.0F);
    const auto scaled = [&](int cost) { return int(share * float(cost)); };
    for (const Virtual variable : liveness_.liveIn(id)) {
      if (!before_[variable])
        before_[variable] = add(variable, block.instructions.size());
      Outlook &outlook = outlooks_[before_[variable]];
      const Place home = plan_.home(variable, successor.region);
      outlook.memory += scaled(costs_.move(inMemory, home));
      for (const Place reg : Each{registersOf(variable)}) {
        outlook.dirty[reg] += scaled(costs_.move(reg, home));
        outlook.clean[reg] += home == inMemory ? 0 : scaled(costs_.move(reg, home));
      }
    }
  }
}

/// A register that is destroyed before the next use is only as good as the best place to flee to.
void Outlooks::applyClobbers(Index index) {
  if (!index)
    return;
  Outlook &outlook = outlooks_[index];
  const Places registers = registersOf(owners_[index]);
  Places lost = 0;
  for (const Place reg : Each{registers})
    lost |= nextClobber_[reg] < outlook.nextUse ? setOf(reg) : 0;
  for (const Place reg : Each{lost}) {
    outlook.clean[reg] = outlook.memory;
    outlook.dirty[reg] = outlook.memory + costs_.store(reg);
    if (outlook.home < maxRegisters && contains(registers & ~lost, outlook.home)) {
      const int move = costs_.move(reg, outlook.home);
      outlook.clean[reg] = std::min(outlook.clean[reg], move + outlook.clean[outlook.home]);
      outlook.dirty[reg] = std::min(outlook.dirty[reg], move + outlook.dirty[outlook.home]);
    }
  }
}

/// Lets the value go to its best register, or to memory, before what `outlook` describes.
void Outlooks::allowMoves(Outlook &outlook, Places registers) const {
  Place best = *Each{registers};
  for (const Place reg : Each{registers})
    best = outlook.dirty[reg] < outlook.dirty[best] ? reg : best;
  outlook.memory = std::min(outlook.memory, costs_.load(best) + outlook.clean[best]);
  for (const Place reg : Each{registers}) {
    const int move = costs_.move(reg, best);
    outlook.clean[reg] = std::min({outlook.clean[reg], move + outlook.clean[best], outlook.memory});
    outlook.dirty[reg] =
        std::min({outlook.dirty[reg], move + outlook.dirty[best], costs_.store(reg) + outlook.clean[reg]});
  }
}

/// `result` is the outlook of what the instruction leaves in the place of this value, if that is used.
void Outlooks::readBy(const Instruction &instruction, unsigned index, unsigned part, Index result, uint32_t number) {
  const Operand &operand = instruction.operands[index];
  const Virtual variable = operand.reads[part].variable;
  const Index later = before_[variable];
  applyClobbers(later);
  const Index now = before_[variable] = add(variable, number);
  Outlook &outlook = outlooks_[now];
  const Outlook &future = outlooks_[later], &successor = outlooks_[result];
  const Places registers = registersOf(variable);
  Demand demand = costs_.demand(instruction, index, part);

  if (!later && result) { // It hands its place on.
    const bool inPlace = variable == operand.result.variable;
    outlook.memory = inPlace ? demand.fromMemory + successor.memory : impossible;
    for (const Place reg : Each{registers})
      outlook.clean[reg] = outlook.dirty[reg] =
          contains(demand.registers, reg) ? costs_.longer(demand.shorter, reg) + successor.dirty[reg] : impossible;
  } else {
    if (part == 0 && operand.result)
      demand.fromMemory = impossible;
    outlook.memory = costs_.reading(demand, inMemory) + future.memory;
    for (const Place reg : Each{registers}) {
      const int reading = costs_.reading(demand, reg);
      outlook.clean[reg] = reading + future.clean[reg];
      outlook.dirty[reg] = reading + future.dirty[reg];
    }
  }
  allowMoves(outlook, registers);
}

void Outlooks::stepBack(const Instruction &instruction, uint32_t number) {
  const size_t firstChange = changes_.size();
  const auto record = [&](const Ref &ref) { changes_.emplace_back(ref.variable, before_[ref.variable]); };
  instruction.forEachRead(record);
  instruction.forEachResult(record);
  changeCounts_.push_back(changes_.size() - firstChange);

  llvm::SmallVector<Index, 8> results;
  Places destroyed = instruction.clobbers;
  for (const auto [index, operand] : llvm::enumerate(instruction.operands)) {
    results.push_back(std::exchange(before_[operand.result.variable], 0));
    applyClobbers(results.back());
    if (operand.result && !instruction.has(Copy))
      if (const Places only = costs_.demand(instruction, index, 0).registers; std::has_single_bit(only))
        destroyed |= only;
  }
  if (instruction.isCopyOfValue())
    results[1] = results[0];
  for (const Place reg : Each{destroyed & costs_.registers()})
    nextClobber_[reg] = number;
  for (const auto [index, operand] : llvm::enumerate(instruction.operands))
    for (unsigned part = 0; part < operand.reads.size(); ++part)
      if (operand.reads[part])
        readBy(instruction, index, part, part == 0 ? results[index] : 0, number);
}

void Outlooks::advance(const Instruction &instruction) {
  for (const Virtual variable : justChanged_)
    before_[variable] = after_[variable];
  justChanged_.clear();
  if (instruction.isRenaming())
    return;
  for (uint32_t count = changeCounts_.back(); count > 0; --count) {
    const auto [variable, index] = changes_.back();
    changes_.pop_back();
    after_[variable] = index;
    justChanged_.push_back(variable);
  }
  changeCounts_.pop_back();
}

} // namespace segue::codegen
