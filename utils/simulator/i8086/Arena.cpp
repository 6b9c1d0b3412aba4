#include "utils/simulator/i8086/Arena.h"

#include <algorithm>

#include "utils/simulator/HostFiles.h"

namespace segue::simulator::i8086 {

Arena::Arena(Memory &memory) : memory_(memory) { setExtent(firstHeader + 1, end - firstHeader - 1, true); }

u16 Arena::allocate(u16 size, u16 owner) {
  for (u16 block = firstHeader + 1; block != 0; block = next(block)) {
    if (!isFree(block))
      continue;
    absorbFreeSuccessors(block);
    if (sizeOf(block) < size)
      continue;
    trim(block, size);
    setOwner(block, owner);
    return block;
  }
  throw OsError::OutOfMemory;
}

void Arena::release(u16 block) {
  if (!hasHeader(block))
    throw OsError::InvalidBlock;
  setOwner(block, nobody);
}

void Arena::resize(u16 block, u16 size) {
  if (!hasHeader(block))
    throw OsError::InvalidBlock;
  absorbFreeSuccessors(block);
  if (sizeOf(block) < size)
    throw OsError::OutOfMemory;
  trim(block, size);
}

u16 Arena::largestFree() {
  u16 largest = 0;
  for (u16 block = firstHeader + 1; block != 0; block = next(block)) {
    if (!isFree(block))
      continue;
    absorbFreeSuccessors(block);
    largest = std::max(largest, sizeOf(block));
  }
  return largest;
}

bool Arena::hasHeader(u16 block) const { return isLast(block) || memory_.byte(block - 1, 0) == 'M'; }

u16 Arena::next(u16 block) const {
  if (isLast(block))
    return 0;
  const u32 following = block + sizeOf(block) + 1u;
  if (following > end || !hasHeader(u16(following)))
    throw OsError::ArenaDestroyed;
  return u16(following);
}

void Arena::setExtent(u16 block, u16 size, bool last) {
  memory_.setByte(block - 1, 0, last ? 'Z' : 'M');
  memory_.setWord(block - 1, sizeField, size);
}

void Arena::absorbFreeSuccessors(u16 block) {
  for (u16 following = next(block); following != 0 && isFree(following); following = next(block))
    setExtent(block, sizeOf(block) + sizeOf(following) + 1, isLast(following));
}

void Arena::trim(u16 block, u16 size) {
  if (sizeOf(block) == size)
    return;
  const u16 rest = block + size + 1;
  setExtent(rest, sizeOf(block) - size - 1, isLast(block));
  setOwner(rest, nobody);
  setExtent(block, size, false);
}

} // namespace segue::simulator::i8086
