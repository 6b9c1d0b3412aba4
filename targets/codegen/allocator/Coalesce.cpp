// A variable has one slot, so merging `i` with `i + 1` removes a copy and also lets the addition be done in memory.
#include <numeric>

#include "targets/codegen/allocator/Allocator.h"
#include "targets/codegen/allocator/Liveness.h"

namespace segue::codegen {
namespace {

class Coalescer {
public:
  Coalescer(Function &function, Liveness &liveness)
      : function_(function), liveness_(liveness), leaders_(function.virtuals.size()) {
    std::ranges::iota(leaders_, 0);
  }

  void run() {
    std::vector<Block *> hottestFirst;
    for (Block &block : function_.blocks)
      hottestFirst.push_back(&block);
    llvm::stable_sort(hottestFirst, [](const Block *a, const Block *b) { return a->weight > b->weight; });
    for (Block *block : hottestFirst)
      for (Instruction &instruction : block->instructions)
        if (instruction.isCopyOfValue())
          merge(instruction.operands[0].result.name, instruction.operands[1].reads[0].name);
    for (Block *block : hottestFirst)
      for (Instruction &instruction : llvm::reverse(block->instructions))
        mergeModified(instruction);
    rename();
  }

private:
  Virtual find(Virtual name) {
    while (leaders_[name] != name)
      name = leaders_[name] = leaders_[leaders_[name]];
    return name;
  }

  bool merge(Virtual a, Virtual b) {
    a = find(a);
    b = find(b);
    if (a == b)
      return true;
    if (function_.virtuals[b].slot != noSlot)
      std::swap(a, b);
    VirtualInfo &kept = function_.virtuals[a];
    const VirtualInfo &other = function_.virtuals[b];
    const bool outgrowsSlot = kept.slot != noSlot && (other.slot != noSlot || other.bytes > kept.bytes);
    if (outgrowsSlot || kept.allowed != other.allowed || liveness_.range(a).overlaps(liveness_.range(b)))
      return false;
    kept.bytes = std::max(kept.bytes, other.bytes);
    liveness_.merge(a, b);
    leaders_[b] = a;
    return true;
  }

  void mergeModified(Instruction &instruction) {
    for (const auto [index, operand] : llvm::enumerate(instruction.operands)) {
      if (!operand.result || !operand.reads[0])
        continue;
      const bool commutes = index == 0 && instruction.commutes();
      Ref &first = operand.reads[0], &second = commutes ? instruction.operands[1].reads[0] : first;
      if (find(second.name) == find(operand.result.name))
        std::swap(first, second);
      if (!merge(operand.result.name, first.name) && commutes && merge(operand.result.name, second.name))
        std::swap(first, second);
    }
  }

  void rename() {
    const auto update = [&](Ref &ref) { ref.variable = find(ref.name); };
    for (Block &block : function_.blocks)
      for (Instruction &instruction : block.instructions) {
        instruction.forEachRead(update);
        instruction.forEachResult(update);
      }
    liveness_.rename([&](Virtual name) { return find(name); });
  }

  Function &function_;
  Liveness &liveness_;
  std::vector<Virtual> leaders_;
};

} // namespace

void coalesce(Function &function, Liveness &liveness) { Coalescer(function, liveness).run(); }

} // namespace segue::codegen
