// Copies the pieces into the image and applies their fix-ups, refusing any that the processor could not follow.
#include <algorithm>

#include <llvm/Support/MathExtras.h>

#include "linker/Program.h"
#include "linker/formats/Binary.h"

namespace segue::linker {
namespace {

using enum Format::Loading;

/// What a reference comes to.
struct Place {
  uint32_t address = 0;
  uint32_t frame = 0;
  const Segment *segment = nullptr; ///< Null if it does not move with the program.
  const Placement *placement = nullptr;
};

class Relocator {
public:
  explicit Relocator(Program &program) : program_(program), segmented_(program.target.segmented) {}

  Image run() {
    measure();
    for (const Segment &segment : program_.segments)
      for (const Placement *placement : segment.pieces)
        copy(segment, *placement);
    for (const Segment &segment : program_.segments)
      for (const Placement *placement : segment.pieces)
        for (const Fixup &fixup : placement->piece->fixups)
          if (segment.rule->load && program_.diags.errorCount() < errorLimit)
            apply(*placement, fixup);
    // Overlaid pieces may each fix up the same field.
    std::ranges::sort(image_.relocations);
    image_.relocations.erase(llvm::unique(image_.relocations), image_.relocations.end());
    if (program_.selfRelocations)
      listRelocations();
    if (const Placement *entry = program_.entryPiece)
      image_.entry = {entry->address + program_.entryOffset, placeOf(*entry).frame};
    if (const Segment *stack = program_.stack)
      image_.stackTop = {static_cast<uint32_t>(stack->end), stack->usualFrame()};
    return std::move(image_);
  }

private:
  void measure() {
    image_.origin = program_.origin;
    uint64_t fileEnd = image_.origin, codeEnd = fileEnd, memoryEnd = fileEnd;
    for (const Segment &segment : program_.segments) {
      memoryEnd = std::max(memoryEnd, segment.end);
      if (segment.rule->load && segment.size()) {
        fileEnd = std::max(fileEnd, segment.stored + segment.size());
        codeEnd = segment.isCode() ? fileEnd : codeEnd;
      }
    }
    image_.bytes.resize(fileEnd - image_.origin);
    image_.codeSize = codeEnd - image_.origin;
    image_.memorySize = memoryEnd - image_.origin;
  }

  /// For the script's relocator: the offset of each segment address, and then 0.
  void listRelocations() {
    const Segment &table = *llvm::find_if(
        program_.segments, [](const Segment &segment) { return segment.rule->listsRelocations && segment.rule->load; });
    for (const auto &[index, address] : llvm::enumerate(image_.relocations))
      storeNumber(&image_.bytes[table.stored - image_.origin + 2 * index], address, 2);
  }

  /// Where a byte of a piece is in the image.
  int64_t positionOf(const Placement &placement, uint32_t offset) const {
    return placement.segment->stored - placement.segment->start + placement.address + offset - image_.origin;
  }

  void copy(const Segment &segment, const Placement &placement) {
    const Piece &piece = *placement.piece;
    if (segment.rule->load) {
      // Zeros are skipped, so that overlaid pieces can each set their own part.
      int64_t position = positionOf(placement, 0);
      for (uint8_t byte : piece.bytes) {
        if (byte)
          image_.bytes[position] = byte;
        ++position;
      }
    } else if (piece.combine != Combine::Stack &&
               (!piece.fixups.empty() || llvm::any_of(piece.bytes, std::identity()))) {
      program_.diags
          .error("{} has initial values, but segment {} is not loaded", placement.unit->describe(placement),
                 segment.name)
          .note("move it to a data segment, or remove 'load: false' from the script");
    }
  }

  static Place placeOf(const Placement &placement) {
    const Segment *segment = placement.segment;
    uint32_t frame = segment ? segment->usualFrame() : llvm::alignDown(placement.address, paragraphSize);
    return {placement.address, frame, segment, &placement};
  }

  const Group *groupNamed(const Unit &unit, uint32_t index) const {
    auto found = program_.groups.find(llvm::StringRef(unit.object.groups[index]).upper());
    if (found != program_.groups.end())
      return &found->second;
    for (const Placement &placement : unit.placements)
      if (placement.piece->group == index && placement.segment)
        return placement.segment->group;
    return nullptr;
  }

  Place resolve(Unit &unit, Reference reference) const {
    if (reference.kind == Reference::Kind::Group) {
      const Group *group = groupNamed(unit, reference.index);
      return group ? Place{group->frame, group->frame, group->segments.front()} : Place{};
    }
    const Placement *placement = unit.placementOf(reference);
    Place place = placement ? placeOf(*placement) : Place{};
    if (reference.kind == Reference::Kind::Symbol)
      if (Definition definition = unit.definitionOf(reference.index))
        place.address += definition.symbol->value;
    return place;
  }

  /// An object that knows a segment to be in a group can still ask for the segment's own frame. One that does not know
  /// means whatever frame the segment is run with.
  Place resolveFrame(Unit &unit, Reference reference) const {
    Place place = resolve(unit, reference);
    if (reference.kind == Reference::Kind::Piece && place.segment && place.placement->piece->group)
      place.frame = place.segment->frame;
    return place;
  }

  static std::string nameOf(Unit &unit, const Fixup &fixup) {
    if (fixup.target.kind == Reference::Kind::Group)
      return unit.object.groups[fixup.target.index];
    const Placement *placement = unit.placementOf(fixup.target);
    if (fixup.target.kind == Reference::Kind::Piece)
      return unit.describe(*placement, fixup.addend + (fixup.relative ? sizeOf(fixup.field) : 0));
    const std::string &name = unit.object.symbols[fixup.target.index].name;
    if (placement && name.empty())
      return unit.describe(*placement, fixup.addend);
    return placement ? format("'{}' in '{}'", name, placement->unit->object.name) : format("'{}'", name);
  }

  static std::string frameNameOf(const Segment &segment) { return segment.group ? segment.group->name : segment.name; }

  Diagnostics::Report refuse(const Placement &from, const Fixup &fixup, std::string_view how, const std::string &why) {
    return program_.diags.error("{} {} {}, {}", from.unit->describe(from, fixup.offset), how, nameOf(*from.unit, fixup),
                                why);
  }

  void apply(const Placement &from, const Fixup &fixup) {
    Place target = resolve(*from.unit, fixup.target);
    if (fixup.relative)
      return applyRelative(from, fixup, target);
    if (!segmented_)
      return applyFlat(from, fixup, target);

    bool takesSegment = fixup.field == Field::Segment || fixup.field == Field::FarPointer;
    if (Place frame = resolveFrame(*from.unit, fixup.frame); frame.segment && target.segment) {
      if (frame.segment->sharesFrameWith(*target.segment)) {
        if (!takesSegment || frame.frame <= target.address)
          target.frame = frame.frame;
      } else if (!takesSegment) {
        refuse(from, fixup, "has a near reference to",
               format("which is in {} and not in {}", frameNameOf(*target.segment), frameNameOf(*frame.segment)))
            .note("{}", program_.target.cures.reach);
      }
    }
    uint32_t address = target.address + fixup.addend;
    // Far into a huge object, the frame moves on.
    if (target.placement && target.segment && !target.segment->group && address >= target.frame &&
        address <= target.placement->address + target.placement->piece->size)
      target.frame += llvm::alignDown(address - target.frame, frameSize);

    uint32_t offset = address - target.frame;
    if (fixup.field != Field::Segment)
      add(from, fixup.offset, fixup.field == Field::FarPointer ? 2 : sizeOf(fixup.field),
          fixup.field == Field::HighByte ? offset >> 8 : offset);
    if (takesSegment)
      applySegment(from, fixup, target);
  }

  void applySegment(const Placement &from, const Fixup &fixup, const Place &target) {
    uint32_t offset = fixup.offset + (fixup.field == Field::FarPointer ? 2 : 0), frame = target.frame;
    if (target.segment && program_.selfRelocations) {
      image_.relocations.push_back(image_.origin + positionOf(from, offset));
    } else if (target.segment && program_.format.loading == AnySegment) {
      refuse(from, fixup, "needs the segment address of",
             format("which is not known in a '{}' file", program_.format.name))
          .note("{}", program_.format.segmentCure);
    } else if (target.segment && program_.format.loading == AdjustSegments) {
      frame -= image_.origin;
      image_.relocations.push_back(image_.origin + positionOf(from, offset));
    }
    add(from, offset, 2, frame / paragraphSize);
  }

  void applyFlat(const Placement &from, const Fixup &fixup, const Place &target) {
    uint32_t address = target.address + fixup.addend;
    unsigned size = sizeOf(fixup.field);
    if (target.segment && program_.format.loading == AdjustAddresses) {
      if (size != 4) {
        refuse(from, fixup, format("has {} bits for the address of", size * 8), "which may be loaded anywhere")
            .note("use a long address, or one relative to the PC");
        return;
      }
      address -= image_.origin;
      image_.relocations.push_back(image_.origin + positionOf(from, fixup.offset));
    } else if (!llvm::isUIntN(size * 8, address) && !llvm::isIntN(size * 8, static_cast<int32_t>(address))) {
      refuse(from, fixup, format("has {} bits for", size * 8), format("which is {:#x}", address))
          .note("use a wider field");
    }
    add(from, fixup.offset, size, address);
  }

  void applyRelative(const Placement &from, const Fixup &fixup, Place target) {
    unsigned size = sizeOf(fixup.field);
    // A call to a weak name that stayed undefined is never made, so it need not reach.
    if (fixup.target.kind == Reference::Kind::Symbol && !from.unit->definitionOf(fixup.target.index))
      return;
    if (segmented_ && !target.placement && !target.segment) {
      target.address += from.segment->usualFrame();
    } else if (segmented_ && !(target.segment && target.segment->sharesFrameWith(*from.segment))) {
      refuse(from, fixup, "has a near call or jump to",
             format("which is in {} and not in {}", target.segment ? frameNameOf(*target.segment) : "a fixed segment",
                    frameNameOf(*from.segment)))
          .note("{}", program_.target.cures.reach);
      return;
    } else if (!target.segment && program_.format.loading != InPlace) {
      refuse(from, fixup, "has a relative reference to", "which does not move with the program")
          .note("use an absolute address");
      return;
    }
    int32_t distance = target.address + fixup.addend - (from.address + fixup.offset);
    int64_t total =
        distance +
        llvm::SignExtend64(loadNumber(&from.piece->bytes[fixup.offset], size, program_.target.bigEndian), size * 8);
    // Within a frame, a 16-bit distance wraps around.
    if (!llvm::isIntN(size * 8, total) && !(segmented_ && size > 1))
      refuse(from, fixup, "cannot reach", format("which is {} bytes away, with {} bits", total, size * 8))
          .note("use a longer form of the instruction");
    add(from, fixup.offset, size, distance);
  }

  void add(const Placement &from, uint32_t offset, unsigned size, uint32_t value) {
    bool bigEndian = program_.target.bigEndian;
    uint32_t initial = loadNumber(&from.piece->bytes[offset], size, bigEndian);
    storeNumber(&image_.bytes[positionOf(from, offset)], initial + value, size, bigEndian);
  }

  Program &program_;
  bool segmented_;
  Image image_;
};

} // namespace

Image buildImage(Program &program) { return Relocator(program).run(); }

} // namespace segue::linker
