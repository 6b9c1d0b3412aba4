// Gives segments and pieces their addresses and frames, and the script's symbols their values.
#include <algorithm>
#include <ranges>

#include <llvm/Support/MathExtras.h>

#include "linker/Program.h"

namespace segue::linker {
namespace {

using llvm::alignDown;
using llvm::alignTo;

/// What a stack or heap may grow to, from its frame. The address just past it still fits in 16 bits.
constexpr int64_t roomInFrame = frameSize - paragraphSize;

class Layout {
public:
  explicit Layout(Program &program) : program_(program), segmented_(program.target.segmented) {}

  void run() {
    dropUnusedReserves();
    place();
    for (Segment &segment : std::views::reverse(program_.segments))
      if ((segment.rule->growTo || segment.rule->shrinkTo) && isWanted(segment) && resize(segment))
        place();
    auto first = llvm::find_if(program_.segments, [](const Segment &segment) { return segment.rule->load; });
    program_.origin = program_.script.origin.value_or(first == program_.segments.end() ? 0 : first->stored);
    defineSymbols();
  }

private:
  bool isWanted(const Segment &segment) const {
    const Rule &rule = *segment.rule;
    bool isIdleStack = &rule == program_.script.stackRule() && &segment != program_.stack;
    if (!rule.optional && !isIdleStack)
      return segment.name == rule.name;
    return !segment.pieces.empty() || llvm::any_of(rule.symbols, [&](const auto &symbol) {
      Definition definition = program_.names.lookup(symbol.second.text);
      return definition.unit == program_.scriptUnit && definition.placement()->live;
    });
  }

  void dropUnusedReserves() {
    for (Segment &segment : program_.segments)
      if (segment.reserved && !isWanted(segment))
        segment.reserved = 0;
  }

  /// Fits a segment to the room that is left in its frame.
  bool resize(Segment &segment) const {
    const Rule &rule = *segment.rule;
    uint64_t end = segment.group ? segment.group->segments.back()->end : segment.end;
    int64_t room = segmented_ ? roomInFrame - static_cast<int64_t>(end - segment.usualFrame()) : INT32_MAX;
    // Whole paragraphs, so that the padding after it stays the same.
    int64_t fitting = static_cast<int64_t>(segment.size()) + (room & -int64_t{paragraphSize});
    uint32_t least = std::min(rule.shrinkTo.value_or(rule.size), rule.size);
    uint32_t size = std::clamp<int64_t>(fitting, least, std::max(rule.growTo.value_or(0), rule.size));
    return std::exchange(segment.reserved, size) != size;
  }

  void place() {
    next_ = nextStored_ = program_.script.origin.value_or(0);
    inFirstFrame_ = program_.script.origin.has_value();
    const Rule *previous = nullptr;
    for (Segment &segment : program_.segments) {
      const Rule &rule = *segment.rule;
      bool isFirst = std::exchange(previous, &rule) != &rule;
      if (isFirst && rule.address) {
        next_ = *rule.address;
        inFirstFrame_ = false;
      }
      place(segment);
      segment.stored = rule.copy ? alignTo(nextStored_, rule.alignment) : segment.start;
      if (rule.load)
        nextStored_ = segment.stored + segment.size();
    }
  }

  /// Code written for a .COM file starts with ORG 100h: its first bytes stand for what lies below the origin.
  bool startsBelowOrigin(const Placement &placement) const {
    const Bytes &bytes = placement.piece->bytes;
    return &placement == program_.entryPiece && inFirstFrame_ && next_ == program_.entryOffset &&
           bytes.size() >= next_ && std::ranges::all_of(std::span(bytes).first(next_), std::logical_not()) &&
           llvm::all_of(placement.piece->fixups, [&](const Fixup &fixup) { return fixup.offset >= next_; });
  }

  uint32_t startAlignment(const Segment &segment) const {
    if (segment.pieces.empty())
      return segment.rule->alignment;
    uint32_t alignment = segment.pieces.front()->piece->alignment;
    uint64_t size = 0;
    for (const Placement *placement : segment.pieces)
      size += placement->piece->size + placement->piece->alignment - 1;
    // A nearly full segment cannot spare the bytes between its frame and its start.
    if (segmented_)
      alignment = size > roomInFrame ? paragraphSize : std::min(alignment, paragraphSize);
    return std::max(alignment, segment.rule->alignment);
  }

  void place(Segment &segment) {
    segment.start = next_ = alignTo(next_, startAlignment(segment));
    segment.frame = segmented_ && !inFirstFrame_ ? alignDown(next_, paragraphSize) : 0;
    if (segment.group && segment.group->segments.front() == &segment)
      segment.group->frame = segment.frame;
    uint64_t frame = segment.usualFrame(), end = next_;
    for (Placement *placement : segment.pieces) {
      const Piece &piece = *placement->piece;
      if (startsBelowOrigin(*placement))
        next_ = 0;
      else if (piece.combine == Combine::Overlay)
        next_ = segment.start;
      else if (segment.rule->guard && next_ == frame && placement->startIsTaken &&
               (placement != program_.entryPiece || program_.entryOffset))
        ++next_;
      placement->address = next_ = frame + alignTo(next_ - frame, piece.alignment);
      end = next_ = std::max(end, next_ + piece.size);
    }
    end = std::max(end, segment.start + segment.reserved);
    // A loaded segment is not padded, since the padding could be the last bytes of the file.
    segment.end = next_ =
        segment.rule->load && segment.rule->symbols.empty() ? end : alignTo(end, segment.rule->alignment);
    inFirstFrame_ &= segment.size() == 0;
  }

  void defineSymbols() {
    Unit &unit = *program_.scriptUnit;
    size_t index = 0;
    auto sameRule = [](const Segment &a, const Segment &b) { return a.rule == b.rule; };
    for (auto segments : std::views::chunk_by(program_.segments, sameRule))
      for (const auto &[fact, name] : segments.front().rule->symbols) {
        define(fact, segments.front(), segments.back(), unit.object.symbols[index], unit.placements[index]);
        ++index;
      }
  }

  void define(Rule::Fact fact, Segment &first, Segment &last, Symbol &symbol, Placement &placement) {
    auto at = [&](Segment &segment, uint64_t address) {
      placement.segment = &segment;
      placement.address = address;
    };
    auto number = [&](uint64_t value) {
      symbol.kind = Symbol::Kind::Absolute;
      symbol.value = value;
    };
    switch (fact) {
    case Rule::Fact::Start: return at(first, first.start);
    case Rule::Fact::End:
      return at(last.group || !segmented_ || !last.rule->name.empty() ? last : frameAt(last.end), last.end);
    case Rule::Fact::Stored: return at(segmented_ ? frameAt(first.stored) : first, first.stored);
    case Rule::Fact::Size: return number(last.end - first.start);
    case Rule::Fact::Paragraphs: return number(llvm::divideCeil(last.end - first.start, paragraphSize));
    case Rule::Fact::Footprint:
      return number(llvm::divideCeil(last.end - program_.origin + program_.format.prefixSize, paragraphSize));
    }
  }

  /// For an address that belongs to no one segment.
  Segment &frameAt(uint64_t address) {
    return program_.looseFrames.emplace_back(
        Segment{.start = address, .end = address, .frame = static_cast<uint32_t>(alignDown(address, paragraphSize))});
  }

  Program &program_;
  bool segmented_;
  uint64_t next_ = 0, nextStored_ = 0;
  bool inFirstFrame_ = false; ///< `origin` is an offset in the frame at address 0.
};

} // namespace

void layOut(Program &program) { Layout(program).run(); }

} // namespace segue::linker
