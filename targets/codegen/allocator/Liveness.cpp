#include "targets/codegen/allocator/Liveness.h"

namespace segue::codegen {

bool LiveRange::overlaps(Segment segment) const {
  const auto *next = llvm::partition_point(segments_, [&](Segment each) { return each.end <= segment.start; });
  return next != segments_.end() && next->start < segment.end;
}

bool LiveRange::overlaps(const LiveRange &other) const {
  if (other.segments_.size() > segments_.size())
    return other.overlaps(*this);
  return llvm::any_of(other.segments_, [&](Segment segment) { return overlaps(segment); });
}

void LiveRange::add(Segment segment) {
  auto *next = llvm::partition_point(segments_, [&](Segment each) { return each.end < segment.start; });
  if (next == segments_.end() || next->start > segment.end) {
    segments_.insert(next, segment);
    return;
  }
  *next = {std::min(next->start, segment.start), std::max(next->end, segment.end)};
  if (auto *after = next + 1; after != segments_.end() && after->start == next->end) {
    next->end = after->end;
    segments_.erase(after);
  }
}

Liveness::Liveness(const Function &function) : liveIn_(function.blocks.size()), ranges_(function.virtuals.size()) {
  starts_.push_back(0);
  for (const Block &block : function.blocks)
    starts_.push_back(starts_.back() + (2 * (block.instructions.size() + 1)));
  findLiveIn(function);
  findRanges(function);
}

/// Walks up from the uses of each name in turn, so the time is that of writing the answer down.
void Liveness::findLiveIn(const Function &function) {
  constexpr BlockId none = ~BlockId(0);
  std::vector<std::pair<Virtual, BlockId>> exposed, written;
  std::vector<BlockId> writtenIn(function.virtuals.size(), none);
  for (BlockId id = 0; id < function.blocks.size(); ++id)
    for (const Instruction &instruction : function.blocks[id].instructions) {
      instruction.forEachRead([&](const Ref &ref) {
        if (writtenIn[ref.name] != id)
          exposed.emplace_back(ref.name, id);
      });
      instruction.forEachResult([&](const Ref &ref) { written.emplace_back(ref.name, writtenIn[ref.name] = id); });
    }
  llvm::sort(exposed);
  llvm::sort(written);

  std::vector<Virtual> writes(function.blocks.size());
  auto nextWrite = written.begin();
  llvm::SmallVector<BlockId, 16> work;
  for (const auto &[name, use] : exposed) {
    for (; nextWrite != written.end() && nextWrite->first <= name; ++nextWrite)
      writes[nextWrite->second] = nextWrite->first;
    for (work.push_back(use); !work.empty();) {
      const BlockId id = work.pop_back_val();
      if (!liveIn_[id].empty() && liveIn_[id].back() == name)
        continue;
      liveIn_[id].push_back(name);
      for (const BlockId predecessor : function.blocks[id].predecessors)
        if (writes[predecessor] != name)
          work.push_back(predecessor);
    }
  }
}

void Liveness::findRanges(const Function &function) {
  // Segments are found from last to first. One is open while it starts at the top of the current block.
  for (BlockId id = function.blocks.size(); id-- > 0;) {
    const Block &block = function.blocks[id];
    const uint32_t top = starts_[id];
    const auto liveUntil = [&](Virtual name, uint32_t end) {
      auto &segments = ranges_[name].segments_;
      if (!segments.empty() && segments.back().start <= end)
        segments.back().start = top;
      else
        segments.push_back({top, end});
    };
    for (const BlockId successor : block.successors)
      for (const Virtual name : liveIn_[successor])
        liveUntil(name, starts_[id + 1]);
    for (size_t index = block.instructions.size(); index-- > 0;) {
      const uint32_t position = readPosition(id, index);
      block.instructions[index].forEachResult([&](const Ref &ref) {
        liveUntil(ref.name, position + 2);
        ranges_[ref.name].segments_.back().start = position + 1;
      });
      block.instructions[index].forEachRead([&](const Ref &ref) { liveUntil(ref.name, position + 1); });
    }
  }
  for (LiveRange &range : ranges_)
    std::ranges::reverse(range.segments_);
}

void Liveness::merge(Virtual into, Virtual from) {
  LiveRange smaller = std::exchange(ranges_[from], {});
  if (smaller.segments_.size() > ranges_[into].segments_.size())
    std::swap(smaller, ranges_[into]);
  for (const Segment segment : smaller.segments_)
    ranges_[into].add(segment);
}

void Liveness::rename(llvm::function_ref<Virtual(Virtual)> variableOf) {
  for (std::vector<Virtual> &list : liveIn_) {
    llvm::transform(list, list.begin(), variableOf);
    llvm::sort(list);
  }
}

} // namespace segue::codegen
