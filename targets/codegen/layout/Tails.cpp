// The ends of blocks: shared to save bytes, or copied to save jumps.
#include "targets/codegen/layout/Layout.h"

namespace segue::codegen {

using Exit = Block::Exit;

static bool same(const Instruction &a, const Instruction &b) {
  return a.family == b.family && a.size == b.size && a.condition == b.condition && a.clobbers == b.clobbers &&
         std::ranges::equal(a.operands, b.operands, sameLocation);
}

static size_t commonTail(const std::vector<Block> &blocks, BlockId a, BlockId b) {
  const auto &first = blocks[a].instructions, &second = blocks[b].instructions;
  if (blocks[a].exit != blocks[b].exit ||
      (blocks[a].exit == Exit::Jump &&
       destination(blocks, blocks[a].successors[0]) != destination(blocks, blocks[b].successors[0])))
    return 0;
  size_t length =
      std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend(), same).first - first.rbegin();
  // The flags must not be live where the blocks are cut.
  for (size_t cut = length, kept = length = 0; kept < cut; ++kept) {
    const Instruction &instruction = first[first.size() - 1 - kept];
    if (!instruction.has(ReadsFlags) && (length == kept || !instruction.has(KeepsFlags)))
      length = kept + 1;
  }
  return length;
}

static BlockId mergeTails(std::vector<Block> &blocks, BlockId a, BlockId b, size_t length) {
  Block tail = blocks[a];
  tail.instructions.erase(tail.instructions.begin(), tail.instructions.end() - ptrdiff_t(length));
  tail.frequency += blocks[b].frequency;
  blocks.push_back(std::move(tail));
  for (const BlockId id : {a, b}) {
    Block &block = blocks[id];
    block.instructions.erase(block.instructions.end() - ptrdiff_t(length), block.instructions.end());
    block.exit = Exit::Jump;
    block.successors = {BlockId(blocks.size() - 1)};
  }
  return blocks.size() - 1;
}

void shareTails(std::vector<Block> &blocks) {
  constexpr size_t candidates = 32;
  std::vector<BlockId> returns;
  for (const auto [id, block] : llvm::enumerate(blocks))
    if (block.exit == Exit::Return)
      returns.push_back(id);
  std::vector<std::vector<BlockId>> groups(blocks.size());
  for (const auto [id, block] : llvm::enumerate(blocks))
    if (block.exit == Exit::Jump)
      groups[destination(blocks, block.successors[0])].push_back(id);
  groups.push_back(std::move(returns));

  for (std::vector<BlockId> &group : groups)
    for (size_t index = 1; index < group.size(); ++index) {
      size_t best = 0, longest = 0;
      for (size_t other = index - std::min(index, candidates); other < index; ++other)
        if (const size_t length = commonTail(blocks, group[other], group[index]); length > longest) {
          longest = length;
          best = other;
        }
      if (longest)
        group[index] = mergeTails(blocks, group[best], group[index], longest);
    }
}

void copyTails(std::vector<Block> &blocks) {
  constexpr size_t longest = 4;
  for (const auto [id, block] : llvm::enumerate(blocks)) {
    if (block.exit != Exit::Jump || block.successors[0] == id + 1 || block.successors[0] == id)
      continue;
    const BlockId targetId = block.successors[0];
    const Block &target = blocks[targetId];
    const auto fallsThrough = [&](BlockId from) { return llvm::is_contained(target.successors, from + 1); };
    // A copied branch pays if its usual way is a jump in any case.
    const bool pays = target.exit == Exit::Branch ? fallsThrough(id) || std::ranges::min(target.successors) <= targetId
                                                  : target.exit != Exit::Jump || !fallsThrough(targetId);
    const bool isHot = block.frequency >= (target.exit == Exit::Return ? 0.2F : 0.02F * target.frequency) &&
                       (block.region || target.exit == Exit::Return);
    if (!pays || !isHot || target.exit == Exit::Table || target.instructions.size() > longest)
      continue;
    llvm::append_range(block.instructions, target.instructions);
    block.exit = target.exit;
    block.condition = target.condition;
    block.chance = target.chance;
    block.successors = target.successors;
  }
}

} // namespace segue::codegen
