// DOS memory allocation: a chain of memory control blocks inside the simulated 640 KB.
// Addresses are segments and sizes are paragraphs. Failures throw OsError.
#pragma once

#include "utils/simulator/i8086/Memory.h"

namespace segue::simulator::i8086 {

class Arena {
public:
  static constexpr u16 firstHeader = 0x0100;
  static constexpr u16 end = 0xA000;

  explicit Arena(Memory &memory);

  u16 allocate(u16 size, u16 owner); // First fit.
  void release(u16 block);
  void resize(u16 block, u16 size); // If that fails the block grows as far as it can, as under DOS.
  u16 largestFree();
  u16 sizeOf(u16 block) const { return memory_.word(block - 1, sizeField); }
  void setOwner(u16 block, u16 owner) { memory_.setWord(block - 1, ownerField, owner); }

private:
  static constexpr u16 ownerField = 1, sizeField = 3;
  static constexpr u16 nobody = 0;

  bool hasHeader(u16 block) const;
  bool isFree(u16 block) const { return memory_.word(block - 1, ownerField) == nobody; }
  bool isLast(u16 block) const { return memory_.byte(block - 1, 0) == 'Z'; }
  u16 next(u16 block) const; // Zero after the last block.
  void setExtent(u16 block, u16 size, bool last);
  void absorbFreeSuccessors(u16 block);
  void trim(u16 block, u16 size);

  Memory &memory_;
};

} // namespace segue::simulator::i8086
