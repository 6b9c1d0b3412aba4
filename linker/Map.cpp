// The map: where each segment, file and symbol went. segrun reads the origin and the symbols for its profiles.
#include <algorithm>

#include "linker/Program.h"

namespace segue::linker {
namespace {

class MapWriter {
public:
  explicit MapWriter(const Program &program) : program_(program) {}

  std::string write() {
    text_ = format("Format {}\nOrigin {:08X}\n", program_.format.name, program_.origin);
    if (const Placement *entry = program_.entryPiece; entry && entry->segment)
      text_ += format("Entry  {}\n", address(entry->address + program_.entryOffset, *entry->segment));
    if (program_.stack)
      text_ += format("Stack  {}\n", address(program_.stack->end, *program_.stack));
    writeSegments();
    writeFiles();
    writeSymbols();
    return std::move(text_);
  }

private:
  std::string address(uint32_t linear, const Segment &segment) const {
    uint32_t frame = segment.usualFrame();
    return format("{:08X}", linear) +
           (program_.target.segmented ? format(" {:04X}:{:04X}", frame / paragraphSize, linear - frame) : "");
  }

  void writeSegments() {
    text_ += "\nSegments (address, bytes, name, class, group)\n";
    for (const Segment &segment : program_.segments) {
      if (segment.size() == 0)
        continue;
      std::string line = format("  {} {:7}  {:16} {:10} {}", address(segment.start, segment), segment.size(),
                                segment.name, segment.className, segment.group ? segment.group->name : "");
      text_ += llvm::StringRef(line).rtrim().str() + '\n';
    }
  }

  void writeFiles() {
    text_ += "\nFiles (bytes of code, of data, not loaded, dropped; name)\n";
    for (const Unit &unit : program_.units) {
      std::array<uint64_t, 4> sizes{};
      for (const Placement &placement : unit.placements) {
        const Segment *segment = placement.segment;
        if (!placement.piece->fixedAddress && placement.piece->size)
          sizes[!segment ? 3 : !segment->rule->load ? 2 : !segment->isCode()] += placement.piece->size;
      }
      if (unit.needed && &unit != program_.scriptUnit)
        text_ += format("  {:7} {:7} {:7} {:7}  {}\n", sizes[0], sizes[1], sizes[2], sizes[3], unit.object.name);
    }
  }

  /// A symbol's size is the distance to the next one in its piece, or to the piece's end.
  void writeSymbols() {
    struct Line {
      uint32_t address;
      const Symbol *symbol;
      const Placement *placement;
    };
    std::vector<Line> lines;
    for (const Unit &unit : program_.units)
      for (const auto &[symbol, name] : llvm::zip(unit.object.symbols, unit.names)) {
        if (symbol.kind != Symbol::Kind::Defined || symbol.name.empty() || (name && name->symbol != &symbol))
          continue;
        if (const Placement &placement = unit.placements[symbol.piece]; placement.live && placement.segment)
          lines.push_back({placement.address + symbol.value, &symbol, &placement});
      }
    std::ranges::stable_sort(lines, {}, &Line::address);

    text_ += "\nSymbols (address, bytes, name, file)\n";
    for (auto line = lines.begin(); line != lines.end(); ++line) {
      const Placement &placement = *line->placement;
      uint32_t end = placement.address + placement.piece->size;
      if (auto next = std::ranges::upper_bound(lines, line->address, {}, &Line::address); next != lines.end())
        end = std::min(end, next->address);
      text_ += format("  {} {:7}  {:24} {}\n", address(line->address, *placement.segment),
                      std::max(end, line->address) - line->address, line->symbol->name, placement.unit->object.name);
    }
  }

  const Program &program_;
  std::string text_;
};

} // namespace

std::string writeMap(const Program &program) { return MapWriter(program).write(); }

} // namespace segue::linker
