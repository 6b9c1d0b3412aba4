// A branch that cannot reach its target is turned round, so that its other way is the dear one. Where that way is
// the likelier, the branch goes to a jump instead, placed nearby where nothing falls into it.
#include "targets/codegen/layout/Layout.h"

namespace segue::codegen {

using Exit = Block::Exit;

/// Where each block starts, roughly, and where the last one ends.
static std::vector<int> estimateOffsets(const std::vector<Block> &blocks) {
  std::vector<int> offsets{0};
  for (const auto [id, block] : llvm::enumerate(blocks)) {
    const bool fallsThrough = llvm::is_contained(block.successors, id + 1);
    int bytes = block.exit == Exit::Return  ? 5
                : block.exit == Exit::Table ? 0
                                            : 2 * int(block.successors.size() - fallsThrough);
    for (const Instruction &instruction : block.instructions)
      bytes += instruction.bytes;
    offsets.push_back(offsets.back() + bytes);
  }
  return offsets;
}

void addSteppingStones(std::vector<Block> &blocks, unsigned branchReach) {
  const int reach = int(branchReach) * 7 / 8;
  const std::vector<int> offsets = estimateOffsets(blocks);
  const BlockId count = blocks.size();
  std::vector<BlockId> gaps; // Blocks that do not fall through.
  for (BlockId id = 0; id < count; ++id)
    if (blocks[id].exit == Exit::Table || !llvm::is_contained(blocks[id].successors, id + 1))
      gaps.push_back(id);

  std::vector<llvm::SmallVector<BlockId, 1>> stones(count);
  for (BlockId id = 0; id < count; ++id) {
    if (blocks[id].exit != Exit::Branch || !llvm::is_contained(blocks[id].successors, id + 1))
      continue;
    const unsigned side = blocks[id].successors[0] == id + 1;
    const BlockId target = blocks[id].successors[side];
    const auto distance = [&](BlockId gap) { return std::abs(offsets[gap + 1] - offsets[id + 1]); };
    const auto after = std::ranges::lower_bound(gaps, id);
    const BlockId gap = after == gaps.begin() ? *after : std::ranges::min(*after, after[-1], {}, distance);
    const float chance = side ? 1 - blocks[id].chance : blocks[id].chance;
    if (std::abs(offsets[target] - offsets[id + 1]) <= reach * 9 / 7 || distance(gap) > reach || chance > 0.4F)
      continue;
    auto *stone = llvm::find_if(stones[gap], [&](BlockId each) { return blocks[each].successors[0] == target; });
    if (stone == stones[gap].end()) {
      stone = &stones[gap].emplace_back(blocks.size());
      blocks.push_back({.exit = Exit::Jump, .successors = {target}});
    }
    blocks[id].successors[side] = *stone;
  }
  std::vector<BlockId> order;
  for (BlockId id = 0; id < count; ++id) {
    order.push_back(id);
    llvm::append_range(order, stones[id]);
  }
  reorder(blocks, order);
}

} // namespace segue::codegen
