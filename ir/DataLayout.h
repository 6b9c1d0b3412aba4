// How a target stores values: all that is needed to give IR its meaning.
#pragma once

#include "ir/Type.h"

namespace segue::ir {

struct DataLayout {
  bool bigEndian = false;
  /// The width of a near pointer, which is also that of a register.
  unsigned wordBits = 32;
  /// The linear address is (segment << segmentShift) + offset. Zero on a target without segments.
  unsigned segmentShift = 0;
  /// An access of at least this many bytes must lie at a multiple of it.
  unsigned requiredAlignment = 1;
  /// Every argument on the stack takes a multiple of this many bytes.
  unsigned stackSlotBytes = 2;

  bool isSegmented() const { return segmentShift != 0; }
  Type word() const { return Type::integer(wordBits); }

  Type pointer(AddressSpace space = AddressSpace::Near) const {
    const Type near = Type::pointer(isSegmented() ? space : AddressSpace::Near, wordBits);
    return near.hasSegment() ? Type::pointer(space, 2 * wordBits) : near;
  }

  /// The type of the byte offsets that are added to `pointer`.
  Type offsetType(Type pointer) const {
    return pointer.space() == AddressSpace::Huge ? Type::integer(pointer.bits()) : word();
  }

  bool operator==(const DataLayout &) const = default;
};

} // namespace segue::ir
