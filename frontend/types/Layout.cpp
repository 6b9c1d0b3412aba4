// Where the members of structs and unions lie.
//
// A bit-field takes the next free bits, unless it would then reach past a unit of its declared type that starts at
// the last multiple of that type's alignment. With natural alignment this is the System V rule; with byte packing it
// is Turbo C's, where a unit may start at any byte.
#include <llvm/Support/MathExtras.h>

#include "frontend/types/Types.h"

namespace segue::frontend {
namespace {

/// Sizes stop growing here, far above what any object may have, so that counts of bits cannot overflow.
constexpr uint64_t sizeCeiling = uint64_t{1} << 56;

uint64_t placeBitField(const Member &field, uint64_t next, uint64_t alignmentBits) {
  const bool overflowsUnit = (next % alignmentBits) + field.bitWidth > field.type->size * 8;
  const bool startsUnit = !field.bitWidth || field.requestedAlignment || (overflowsUnit && !field.isPacked);
  return startsUnit ? llvm::alignTo(next, alignmentBits) : next;
}

void noteQualifiers(Tag &tag, QualType type) {
  while (type->isArray())
    type = elementOf(type);
  tag.hasConstMember |= type.isConst() || (type->tag && type->tag->hasConstMember);
  tag.hasVolatileMember |= type.isVolatile() || (type->tag && type->tag->hasVolatileMember);
}

} // namespace

llvm::MutableArrayRef<Member> Types::completeRecord(Type &record, llvm::ArrayRef<Member> members,
                                                    const Packing &packing) {
  const llvm::MutableArrayRef<Member> placed = arena_.copy(members);
  uint64_t end = 0; // In bits.
  record.alignment = std::max(packing.requestedAlignment, 1U);
  record.isAlignedByRequest = packing.requestedAlignment || packing.limit > platform_.defaultPacking;
  for (Member &member : placed) {
    member.isPacked |= packing.isPacked;
    record.isAlignedByRequest |= member.requestedAlignment || member.type->isAlignedByRequest;
    const uint32_t natural = packing.limit == platform_.defaultPacking
                                 ? leastAlignment(*member.type)
                                 : std::min(member.type->alignment, packing.limit);
    const bool isSeparator = member.isBitField && !member.bitWidth;
    const uint32_t alignment = std::max(member.isPacked && !isSeparator ? 1 : natural, member.requestedAlignment);
    const uint64_t next = record.is(TypeKind::Union) ? 0 : end;
    const uint64_t alignmentBits = uint64_t{8} * alignment;
    const uint64_t start =
        member.isBitField ? placeBitField(member, next, alignmentBits) : llvm::alignTo(next, alignmentBits);
    member.offset = start / 8;
    member.bitOffset = start % 8;
    const uint64_t width = member.isBitField ? member.bitWidth : 8 * std::min(member.type->size, sizeCeiling);
    end = std::min(std::max(end, start + width), 8 * sizeCeiling);
    if (!member.isPadding())
      record.alignment = std::max(record.alignment, alignment);
    noteQualifiers(*record.tag, member.type);
  }
  record.size = llvm::alignTo(llvm::divideCeil(end, 8), record.alignment);
  record.isComplete = true;
  record.tag->members = placed;
  return placed;
}

} // namespace segue::frontend
