// Block layout. A taken jump is dear, so the hottest edges are made to fall through: blocks are linked into chains,
// hottest edge first, and the chains keep the order of their first blocks.
#include "targets/codegen/layout/Layout.h"

#include <numeric>

namespace segue::codegen {

using Exit = Block::Exit;

namespace {

struct Link {
  BlockId from, to;
  float weight;
};

} // namespace

BlockId destination(const std::vector<Block> &blocks, BlockId id) {
  constexpr unsigned longestDetour = 16; // An empty loop has no end.
  for (unsigned steps = 0; steps < longestDetour && blocks[id].instructions.empty() && blocks[id].exit == Exit::Jump;
       ++steps)
    id = blocks[id].successors[0];
  return id;
}

void reorder(std::vector<Block> &blocks, const std::vector<BlockId> &order) {
  std::vector<BlockId> position(blocks.size());
  for (const auto [index, id] : llvm::enumerate(order))
    position[id] = index;
  std::vector<Block> ordered;
  ordered.reserve(order.size());
  for (const BlockId id : order) {
    Block &block = ordered.emplace_back(std::move(blocks[id]));
    block.predecessors.clear();
    for (BlockId &target : llvm::concat<BlockId>(block.successors, block.table))
      target = position[target];
  }
  blocks = std::move(ordered);
}

/// Falling through saves all of a jump but only part of a branch. A loop's own branch is best left at its bottom.
static float weightOf(const Block &from, float frequency, bool backward, bool forSpeed) {
  const float saving = from.exit == Exit::Jump ? 1.0F : backward ? 0.01F : 0.75F;
  return forSpeed ? saving * frequency : backward ? 0 : 1;
}

/// Returns the edges that could fall through, between the blocks that are still reached.
static std::vector<Link> bypassEmptyBlocks(std::vector<Block> &blocks, std::vector<bool> &reached, bool forSpeed) {
  std::vector<Link> links;
  reached[0] = true;
  for (llvm::SmallVector<BlockId, 16> work{0}; !work.empty();) {
    const BlockId id = work.pop_back_val();
    Block &block = blocks[id];
    if (block.exit == Exit::Branch)
      block.chance = blocks[block.successors[0]].frequency / std::max(block.frequency, 1e-9F);
    for (BlockId &entry : block.table)
      entry = destination(blocks, entry);
    for (BlockId &successor : block.successors) {
      const float frequency = block.exit == Exit::Jump ? block.frequency : blocks[successor].frequency;
      successor = destination(blocks, successor);
      if (block.exit != Exit::Table)
        links.push_back({id, successor, weightOf(block, frequency, successor <= id, forSpeed)});
      if (!reached[successor])
        work.push_back(successor);
      reached[successor] = true;
    }
    if (block.exit == Exit::Branch && block.successors[0] == block.successors[1]) {
      block.exit = Exit::Jump;
      block.successors.pop_back();
    }
  }
  return links;
}

static std::vector<BlockId> chain(std::vector<Link> links, const std::vector<bool> &reached) {
  constexpr BlockId none = ~BlockId(0);
  std::ranges::stable_sort(links, [](const Link &a, const Link &b) {
    return std::tuple(b.weight, a.to - a.from, a.from) < std::tuple(a.weight, b.to - b.from, b.from);
  });
  // `otherEnd` is kept up to date for the first and last block of each chain.
  std::vector<BlockId> next(reached.size(), none), otherEnd(reached.size());
  std::vector<bool> isFirst(reached.size(), true);
  std::ranges::iota(otherEnd, 0);
  for (const auto [from, to, weight] : links) {
    if (next[from] != none || !isFirst[to] || otherEnd[from] == to || weight == 0)
      continue;
    next[from] = to;
    isFirst[to] = false;
    const BlockId first = otherEnd[from], last = otherEnd[to];
    otherEnd[first] = last;
    otherEnd[last] = first;
  }
  std::vector<BlockId> order;
  for (BlockId first = 0; first < reached.size(); ++first)
    for (BlockId id = isFirst[first] && reached[first] ? first : none; id != none; id = next[id])
      order.push_back(id);
  return order;
}

void layOut(Function &function, const Context &context) {
  std::vector<Block> &blocks = function.blocks;
  const bool forSpeed = context.optimizes() && !context.forSize();
  if (context.forSize())
    shareTails(blocks);
  std::vector<bool> reached(blocks.size());
  std::vector<Link> links = bypassEmptyBlocks(blocks, reached, forSpeed);
  reorder(blocks, chain(std::move(links), reached));
  if (context.options.level == ir::Level::O2)
    copyTails(blocks);
  if (const unsigned reach = context.backend.branchReach(); reach && forSpeed)
    addSteppingStones(blocks, reach);
}

} // namespace segue::codegen
