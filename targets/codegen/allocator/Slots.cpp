// The frame. Variables whose lives do not overlap share a slot, and the slots that are used most for their size go
// nearest the top of the locals, where displacements are short.
#include <numeric>
#include <queue>

#include "targets/codegen/allocator/Allocator.h"
#include "targets/codegen/allocator/Liveness.h"

namespace segue::codegen {

static void forEachInMemory(Function &function,
                            llvm::function_ref<void(const Block &, const Operand &, Virtual)> visit) {
  for (const Block &block : function.blocks)
    for (const Instruction &instruction : block.instructions)
      for (const Operand &operand : instruction.operands) {
        if (instruction.has(Silent))
          break;
        if (operand.isValue() && operand.place() == inMemory)
          visit(block, operand, operand.result ? operand.result.variable : operand.reads[0].variable);
        else if (operand.slot != noSlot)
          visit(block, operand, 0);
      }
}

static void shareSlots(Function &function, const Liveness &liveness, const Context &context) {
  std::vector<Virtual> homeless;
  forEachInMemory(function, [&](const Block &, const Operand &, Virtual variable) {
    if (variable && function.virtuals[variable].slot == noSlot)
      homeless.push_back(variable);
  });
  const auto key = [&](Virtual variable) {
    return std::pair(liveness.range(variable).segments().front().start, variable);
  };
  std::ranges::sort(homeless, {}, key);
  homeless.erase(llvm::unique(homeless), homeless.end());

  using Tenancy = std::pair<uint32_t, SlotId>; // Until when a slot is taken.
  std::map<uint32_t, std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>>> bySize;
  for (const Virtual variable : homeless) {
    VirtualInfo &info = function.virtuals[variable];
    const uint32_t size = std::max(info.bytes, context.backend.registers().smallestSlot);
    auto &tenancies = bySize[size];
    if (!tenancies.empty() && tenancies.top().first < key(variable).first && !function.source->resumable) {
      info.slot = tenancies.top().second;
      tenancies.pop();
    } else {
      info.slot = function.addSlot({size, uint16_t(std::min(size, context.module.layout().stackSlotBytes))});
    }
    tenancies.emplace(liveness.range(variable).segments().back().end, info.slot);
  }
}

void assignSlots(Function &function, const Liveness &liveness, const Context &context) {
  shareSlots(function, liveness, context);
  std::vector<float> uses(function.slots.size());
  forEachInMemory(function, [&](const Block &block, const Operand &operand, Virtual variable) {
    uses[variable ? function.virtuals[variable].slot : operand.slot] += block.weight;
    function.usesSlots = true;
  });

  std::vector<SlotId> order(function.slots.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](SlotId id) { return uses[id] / float(function.slots[id].size + 1); });
  uint64_t bytes = 0;
  for (const SlotId id : order)
    if (Slot &slot = function.slots[id]; !slot.isArgument && uses[id] > 0) {
      bytes = llvm::alignTo(bytes + slot.size, slot.alignment);
      slot.offset = -int32_t(bytes);
    }
  function.localBytes = llvm::alignTo(bytes, context.module.layout().stackSlotBytes);
}

} // namespace segue::codegen
