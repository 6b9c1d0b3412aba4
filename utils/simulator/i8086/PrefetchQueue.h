// The 8088's bus interface unit: a four-byte instruction queue that is filled, at four cycles
// a byte, whenever the execution unit leaves the bus alone. Only time is modelled, not data.
#pragma once

#include <algorithm>

#include "utils/simulator/Basics.h"

namespace segue::simulator::i8086 {

class PrefetchQueue {
public:
  /// The execution unit's clock.
  u64 now() const { return now_; }

  void work(unsigned cycles) { now_ += cycles; }

  void takeByte() {
    waitForByte();
    if (length_ == capacity)
      resumePrefetching();
    --length_;
    ++now_;
  }

  /// The execution unit resumes in the last cycle of a read and the last but one of a write.
  void read(unsigned bytes) { now_ = transfer(bytes) - 1; }
  void write(unsigned bytes) { now_ = transfer(bytes) - 2; }

  /// Stops prefetching until the next flush and waits for a fetch that is under way.
  void suspend() {
    catchUp();
    now_ = std::max(now_, newestByteArrives_ - 1);
    nextFetch_ = never;
  }

  void flush() {
    length_ = 0;
    nextFetch_ = std::max(busFree_, now_ + requestLatency);
  }

private:
  static constexpr unsigned capacity = 4;
  static constexpr unsigned busCycle = 4;
  static constexpr unsigned requestLatency = 3; // From asking for the bus to the start of the bus cycle.
  static constexpr unsigned latePenalty = 2;    // For asking when the next bus cycle was already decided.
  static constexpr u64 never = ~u64(0);

  void fetch() {
    nextFetch_ += busCycle;
    newestByteArrives_ = busFree_ = nextFetch_;
    ++length_;
  }

  void waitForByte() {
    catchUp();
    if (length_ == 0)
      fetch();
    if (length_ == 1)
      now_ = std::max(now_, newestByteArrives_);
  }

  /// When a bus cycle that is asked for now can start.
  u64 earliestStart() const {
    const u64 unhindered = now_ + requestLatency;
    return unhindered <= busFree_ ? busFree_ : std::max(unhindered, busFree_ + latePenalty);
  }

  /// Room that appears late in a fetch is not noticed until that fetch is over.
  void resumePrefetching() {
    u64 start = earliestStart();
    if (start > busFree_)
      start = std::max(start, newestByteArrives_ + requestLatency);
    nextFetch_ = std::max(nextFetch_, start);
  }

  /// Performs the fetches that have started by now.
  void catchUp() {
    while (length_ < capacity && nextFetch_ <= now_)
      fetch();
  }

  /// Returns the time at which the transfer ends.
  u64 transfer(unsigned bytes) {
    catchUp();
    u64 start = earliestStart();
    const bool cancelsFetch = length_ < capacity && nextFetch_ < start;
    if (cancelsFetch)
      start = nextFetch_ + latePenalty;
    busFree_ = start + bytes * busCycle;
    nextFetch_ = std::max(nextFetch_, busFree_);
    return busFree_;
  }

  u64 now_ = 0;
  u64 busFree_ = 0;
  u64 nextFetch_ = 0;
  u64 newestByteArrives_ = 1;
  unsigned length_ = 0; // Includes a byte that is still on its way.
};

} // namespace segue::simulator::i8086
