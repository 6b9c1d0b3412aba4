// GEMDOS memory allocation: first fit, with the bookkeeping kept outside the simulated RAM.
#pragma once

#include <algorithm>
#include <map>

#include "utils/simulator/Basics.h"

namespace segue::simulator::m68k {

class Heap {
public:
  Heap(u32 start, u32 end) : start_(start), blocks_{{end, 0}} {}

  /// Returns zero if there is no room.
  u32 allocate(u32 size) {
    if (size == 0 || size > largestFree())
      return 0;
    u32 gap = start_;
    for (const auto &[address, length] : blocks_) {
      if (address - gap >= rounded(size))
        break;
      gap = address + length;
    }
    blocks_[gap] = rounded(size);
    return gap;
  }

  u32 largestFree() const {
    u32 gap = start_, largest = 0;
    for (const auto &[address, length] : blocks_) {
      largest = std::max(largest, address - gap);
      gap = address + length;
    }
    return largest;
  }

  /// Zero if no block starts there.
  u32 sizeOf(u32 address) const { return blocks_.contains(address) ? blocks_.at(address) : 0; }

  /// A size of zero frees the block.
  void shrink(u32 address, u32 size) {
    if (size == 0)
      blocks_.erase(address);
    else
      blocks_.at(address) = rounded(size);
  }

  static u32 rounded(u32 size) { return (size + 3) & ~3u; }

private:
  u32 start_;
  std::map<u32, u32> blocks_; // Address to size, closed by an empty block at the end of the heap.
};

} // namespace segue::simulator::m68k
