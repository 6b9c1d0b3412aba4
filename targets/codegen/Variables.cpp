// Static data: a variable's initial value as bytes, addresses and runs of zeros.
#include "targets/codegen/Stages.h"

namespace segue::codegen {

/// Both halves carry the whole distance, by which the linker picks one of a huge object's segments.
static assembler::Value valueOf(const ir::Reference &reference, Context &context) {
  if (reference.part == ir::Reference::Part::Offset)
    return context.backend.addressOf(*reference.target, reference.addend, context);
  assembler::Value segment = context.backend.segmentOf(*reference.target, context);
  if (reference.target->type().space() == ir::AddressSpace::Huge)
    segment.addend = reference.addend;
  return segment;
}

void emitVariable(const ir::Variable &variable, Context &context) {
  const assembler::SymbolId id = context.symbol(variable);
  const uint32_t size = std::max<uint64_t>(variable.size, 1);
  assembler::Piece *piece = context.pieceOf(variable);
  if (!piece) {
    assembler::Symbol &common = context.unit[id];
    common.kind = assembler::Symbol::Kind::Common;
    common.isFar = variable.type().hasSegment();
    common.size = size;
    common.alignment = variable.alignment;
    return;
  }

  piece->add(assembler::Label{id}, variable.location);
  const uint32_t known = piece->contents == assembler::Piece::Contents::Zeros ? 0 : variable.bytes.size();
  uint32_t position = 0;
  const auto fillTo = [&](uint32_t end) {
    if (const uint32_t last = std::min(end, known); position < last)
      piece->add(
          assembler::Bytes{{variable.bytes.begin() + std::exchange(position, last), variable.bytes.begin() + last}});
    if (position < end)
      piece->add(assembler::Zeros{end - std::exchange(position, end)});
  };
  const uint8_t wordBytes = context.module.layout().wordBits / 8;
  for (const ir::Reference &reference : variable.references) {
    fillTo(reference.position);
    piece->add(assembler::Word{valueOf(reference, context), wordBytes}, variable.location);
    position += wordBytes;
  }
  fillTo(size);
}

} // namespace segue::codegen
