// Where each variable is live, as lists at the start of each block and as ranges over the numbered instructions.
#pragma once

#include "targets/codegen/Machine.h"

namespace segue::codegen {

/// Instruction n reads at position 2n and writes at 2n + 1.
struct Segment {
  uint32_t start, end;
};

/// Sorted segments that do not touch.
class LiveRange {
public:
  bool empty() const { return segments_.empty(); }
  llvm::ArrayRef<Segment> segments() const { return segments_; }
  bool contains(uint32_t position) const { return overlaps({position, position + 1}); }
  bool overlaps(Segment segment) const;
  bool overlaps(const LiveRange &other) const;
  /// `segment` must not overlap the range.
  void add(Segment segment);

private:
  friend class Liveness;

  llvm::SmallVector<Segment, 2> segments_;
};

class Liveness {
public:
  explicit Liveness(const Function &function);

  /// Sorted.
  llvm::ArrayRef<Virtual> liveIn(BlockId block) const { return liveIn_[block]; }
  const LiveRange &range(Virtual variable) const { return ranges_[variable]; }
  Segment extent(BlockId block) const { return {starts_[block], starts_[block + 1]}; }
  uint32_t readPosition(BlockId block, size_t instruction) const { return starts_[block] + (2 * (instruction + 1)); }

  /// Makes `from` part of `into`. They must not overlap.
  void merge(Virtual into, Virtual from);
  /// Brings the lists up to date after merges.
  void rename(llvm::function_ref<Virtual(Virtual)> variableOf);

private:
  void findLiveIn(const Function &function);
  void findRanges(const Function &function);

  std::vector<std::vector<Virtual>> liveIn_;
  std::vector<LiveRange> ranges_;
  std::vector<uint32_t> starts_;
};

} // namespace segue::codegen
