// Block layout. A taken jump is dear, so the hottest edges are made to fall through: blocks are linked into chains,
// hottest edge first, and the chains keep the order of their first blocks.
#include <numeric>

#include "targets/codegen/Stages.h"

namespace segue::codegen {
namespace {

using Exit = Block::Exit;

class Layout {
public:
  Layout(Function &function, const Context &context) : blocks_(function.blocks), context_(context) {}

  void run() {
    if (context_.forSize())
      shareTails();
    const std::vector<Link> links = bypassEmptyBlocks();
    reorder(chain(links));
    if (context_.options.level == ir::Level::O2)
      copyTails();
    if (context_.optimizes() && !context_.forSize() && context_.backend.branchReach())
      addSteppingStones();
  }

private:
  struct Link {
    BlockId from, to;
    float weight;
  };

  static bool same(const Instruction &a, const Instruction &b) {
    return a.family == b.family && a.size == b.size && a.condition == b.condition && a.clobbers == b.clobbers &&
           std::ranges::equal(a.operands, b.operands, sameLocation);
  }

  /// Where several blocks end alike and go to one place, all but one jump into the end of that one.
  void shareTails() {
    constexpr size_t candidates = 32;
    std::vector<BlockId> returns;
    for (const auto [id, block] : llvm::enumerate(blocks_))
      if (block.exit == Exit::Return)
        returns.push_back(id);
    std::vector<std::vector<BlockId>> groups(blocks_.size());
    for (const auto [id, block] : llvm::enumerate(blocks_))
      if (block.exit == Exit::Jump)
        groups[destination(block.successors[0])].push_back(id);
    groups.push_back(std::move(returns));

    for (std::vector<BlockId> &group : groups)
      for (size_t index = 1; index < group.size(); ++index) {
        size_t best = 0, longest = 0;
        for (size_t other = index - std::min(index, candidates); other < index; ++other)
          if (const size_t length = commonTail(group[other], group[index]); length > longest) {
            longest = length;
            best = other;
          }
        if (longest)
          group[index] = mergeTails(group[best], group[index], longest);
      }
  }

  size_t commonTail(BlockId a, BlockId b) const {
    const auto &first = blocks_[a].instructions, &second = blocks_[b].instructions;
    if (blocks_[a].exit != blocks_[b].exit ||
        (blocks_[a].exit == Exit::Jump &&
         destination(blocks_[a].successors[0]) != destination(blocks_[b].successors[0])))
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

  BlockId mergeTails(BlockId a, BlockId b, size_t length) {
    Block tail = blocks_[a];
    tail.instructions.erase(tail.instructions.begin(), tail.instructions.end() - ptrdiff_t(length));
    tail.frequency += blocks_[b].frequency;
    blocks_.push_back(std::move(tail));
    for (const BlockId id : {a, b}) {
      Block &block = blocks_[id];
      block.instructions.erase(block.instructions.end() - ptrdiff_t(length), block.instructions.end());
      block.exit = Exit::Jump;
      block.successors = {BlockId(blocks_.size() - 1)};
    }
    return blocks_.size() - 1;
  }

  BlockId destination(BlockId id) const {
    constexpr unsigned longestDetour = 16; // An empty loop has no end.
    for (unsigned steps = 0;
         steps < longestDetour && blocks_[id].instructions.empty() && blocks_[id].exit == Exit::Jump; ++steps)
      id = blocks_[id].successors[0];
    return id;
  }

  /// Returns the edges that could fall through, between the blocks that are still reached.
  std::vector<Link> bypassEmptyBlocks() {
    std::vector<Link> links;
    reached_.assign(blocks_.size(), false);
    reached_[0] = true;
    for (llvm::SmallVector<BlockId, 16> work{0}; !work.empty();) {
      const BlockId id = work.pop_back_val();
      Block &block = blocks_[id];
      if (block.exit == Exit::Branch)
        block.chance = blocks_[block.successors[0]].frequency / std::max(block.frequency, 1e-9F);
      for (BlockId &entry : block.table)
        entry = destination(entry);
      for (BlockId &successor : block.successors) {
        const float frequency = block.exit == Exit::Jump ? block.frequency : blocks_[successor].frequency;
        successor = destination(successor);
        if (block.exit != Exit::Table)
          links.push_back({id, successor, weightOf(block, frequency, successor <= id)});
        if (!reached_[successor])
          work.push_back(successor);
        reached_[successor] = true;
      }
      if (block.exit == Exit::Branch && block.successors[0] == block.successors[1]) {
        block.exit = Exit::Jump;
        block.successors.pop_back();
      }
    }
    return links;
  }

  /// Falling through saves all of a jump but only part of a branch. A loop's own branch is best left at its bottom.
  float weightOf(const Block &from, float frequency, bool backward) const {
    const float saving = from.exit == Exit::Jump ? 1.0F : backward ? 0.01F : 0.75F;
    return context_.optimizes() && !context_.forSize() ? saving * frequency : backward ? 0 : 1;
  }

  std::vector<BlockId> chain(std::vector<Link> links) const {
    constexpr BlockId none = ~BlockId(0);
    std::ranges::stable_sort(links, [](const Link &a, const Link &b) {
      return std::tuple(b.weight, a.to - a.from, a.from) < std::tuple(a.weight, b.to - b.from, b.from);
    });
    // `otherEnd` is kept up to date for the first and last block of each chain.
    std::vector<BlockId> next(blocks_.size(), none), otherEnd(blocks_.size());
    std::vector<bool> isFirst(blocks_.size(), true);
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
    for (BlockId first = 0; first < blocks_.size(); ++first)
      for (BlockId id = isFirst[first] && reached_[first] ? first : none; id != none; id = next[id])
        order.push_back(id);
    return order;
  }

  void reorder(const std::vector<BlockId> &order) {
    std::vector<BlockId> position(blocks_.size());
    for (const auto [index, id] : llvm::enumerate(order))
      position[id] = index;
    std::vector<Block> ordered;
    ordered.reserve(order.size());
    for (const BlockId id : order) {
      Block &block = ordered.emplace_back(std::move(blocks_[id]));
      block.predecessors.clear();
      for (BlockId &target : llvm::concat<BlockId>(block.successors, block.table))
        target = position[target];
    }
    blocks_ = std::move(ordered);
  }

  /// A hot jump to a short block that itself does not fall through gives way to a copy of that block.
  void copyTails() {
    constexpr size_t longest = 4, longestDispatch = 10;
    for (const auto [id, block] : llvm::enumerate(blocks_)) {
      if (block.exit != Exit::Jump || block.successors[0] == id + 1 || block.successors[0] == id)
        continue;
      const BlockId targetId = block.successors[0];
      const Block &target = blocks_[targetId];
      const auto fallsThrough = [&](BlockId from) { return llvm::is_contained(target.successors, from + 1); };
      // A copied branch pays if its usual way is a jump in any case.
      const bool pays = target.exit == Exit::Branch
                            ? fallsThrough(id) || std::ranges::min(target.successors) <= targetId
                            : target.exit != Exit::Jump || !fallsThrough(targetId);
      const bool isHot = block.frequency >= (target.exit == Exit::Return ? 0.2F : 0.02F * target.frequency) &&
                         (block.region || target.exit == Exit::Return);
      if (!pays || !isHot || target.instructions.size() > (target.exit == Exit::Table ? longestDispatch : longest))
        continue;
      llvm::append_range(block.instructions, target.instructions);
      block.exit = target.exit;
      block.condition = target.condition;
      block.chance = target.chance;
      block.successors = target.successors;
      block.table = target.table;
    }
  }

  /// Where each block starts, roughly, and where the last one ends.
  std::vector<int> estimateOffsets() const {
    std::vector<int> offsets{0};
    for (const auto [id, block] : llvm::enumerate(blocks_)) {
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

  /// A branch that cannot reach its target is turned round, so that its other way is the dear one. Where that way is
  /// the likelier, the branch goes to a jump instead, placed nearby where nothing falls into it.
  void addSteppingStones() {
    const int reach = int(context_.backend.branchReach()) * 7 / 8;
    const std::vector<int> offsets = estimateOffsets();
    const BlockId count = blocks_.size();
    std::vector<BlockId> gaps; // Blocks that do not fall through.
    for (BlockId id = 0; id < count; ++id)
      if (blocks_[id].exit == Exit::Table || !llvm::is_contained(blocks_[id].successors, id + 1))
        gaps.push_back(id);

    std::vector<llvm::SmallVector<BlockId, 1>> stones(count);
    for (BlockId id = 0; id < count; ++id) {
      if (blocks_[id].exit != Exit::Branch || !llvm::is_contained(blocks_[id].successors, id + 1))
        continue;
      const unsigned side = blocks_[id].successors[0] == id + 1;
      const BlockId target = blocks_[id].successors[side];
      const auto distance = [&](BlockId gap) { return std::abs(offsets[gap + 1] - offsets[id + 1]); };
      const auto after = std::ranges::lower_bound(gaps, id);
      const BlockId gap = after == gaps.begin() ? *after : std::ranges::min(*after, after[-1], {}, distance);
      const float chance = side ? 1 - blocks_[id].chance : blocks_[id].chance;
      if (std::abs(offsets[target] - offsets[id + 1]) <= reach * 9 / 7 || distance(gap) > reach || chance > 0.4F)
        continue;
      auto *stone = llvm::find_if(stones[gap], [&](BlockId each) { return blocks_[each].successors[0] == target; });
      if (stone == stones[gap].end()) {
        stone = &stones[gap].emplace_back(blocks_.size());
        blocks_.push_back({.exit = Exit::Jump, .successors = {target}});
      }
      blocks_[id].successors[side] = *stone;
    }
    std::vector<BlockId> order;
    for (BlockId id = 0; id < count; ++id) {
      order.push_back(id);
      llvm::append_range(order, stones[id]);
    }
    reorder(order);
  }

  std::vector<Block> &blocks_;
  const Context &context_;
  std::vector<bool> reached_;
};

} // namespace

void layOut(Function &function, const Context &context) { Layout(function, context).run(); }

} // namespace segue::codegen
