// Layout and branch relaxation.
//
// A piece is first encoded into runs of fixed bytes, each ended by something whose size may change: a branch or a gap.
// Every branch starts in its shortest form, and only ever grows. A sweep over the runs grows those that do not reach,
// and two or three sweeps usually settle it. A chain in which each growth causes just one more could take a sweep per
// branch, so after many sweeps branches that barely reach grow as well, which bounds the count.
#include "targets/assembler/Layout.h"

#include <llvm/Support/MathExtras.h>

namespace segue::assembler {
namespace {

struct Run {
  std::vector<uint8_t> bytes;
  std::vector<Field> fields;
  uint64_t start = 0;

  const Item *last = nullptr; ///< What ends it, if anything.
  unsigned form = 0;
  Encoding branch;
  uint64_t lastSize = 0;

  uint64_t lastStart() const { return start + bytes.size(); }
};

const Field *growingField(const Encoding &encoding) {
  const auto *field = std::ranges::find(encoding.fields, true, &Field::hasLongerForm);
  return field == encoding.fields.end() ? nullptr : field;
}

class PieceLayout {
public:
  PieceLayout(const Unit &unit, uint32_t number, Encoder &encoder, Layout &layout)
      : context_{layout, unit, unit.pieces[number]},
        number_(number),
        encoder_(encoder),
        layout_(layout),
        image_(layout.images[number]) {}

  /// Finds the offsets of the labels.
  void measure() {
    image_.alignment = context_.piece.alignment;
    for (const Item &item : context_.piece.items)
      layout_.attempt(item.location,
                      [&] { std::visit([&](const auto &content) { add(content, item); }, item.content); });
    constexpr unsigned exactSweeps = 16;
    place();
    for (unsigned sweep = 0; grow(sweep < exactSweeps ? 0 : int64_t(1) << std::min(sweep - exactSweeps, 40U)); ++sweep)
      place();
  }

  /// Every piece must have been measured.
  void write() {
    const uint64_t size = runs_.back().lastStart();
    if (size > Layout::sizeLimit) {
      layout_.mistakes.emplace_back(segue::format("segment '{}' needs {} bytes, which is more than can be assembled",
                                                  context_.piece.segment, size),
                                    "reserve less", context_.piece.items.back().location);
      return;
    }
    image_.size = size;
    for (const Run &run : runs_) {
      copy(run.start, run.bytes, run.fields);
      if (run.last)
        layout_.attempt(run.last->location, [&] { writeLast(run); });
    }
    for (const auto &[run, offset, location] : firstInstructions_)
      if ((runs_[run].start + offset) % encoder_.traits.instructionAlignment)
        layout_.mistakes.emplace_back("this instruction lies at an odd address", "align it with 'even'", location);
  }

private:
  struct Mark {
    SymbolId symbol;
    uint32_t run, offset;
  };
  struct Start {
    uint32_t run, offset;
    SourceLocation location;
  };

  void endRun(const Item &item) {
    runs_.back().last = &item;
    runs_.emplace_back();
  }
  void addField(Field field, SourceLocation location) {
    field.position += runs_.back().bytes.size();
    field.location = location;
    runs_.back().fields.push_back(field);
  }

  void add(const Label &label, const Item &) {
    marks_.push_back({label.symbol, uint32_t(runs_.size() - 1), uint32_t(runs_.back().bytes.size())});
  }
  void add(const Bytes &data, const Item &) {
    runs_.back().bytes.append_range(data.bytes);
    followsInstruction_ = false;
  }
  void add(const Word &word, const Item &item) {
    addField({.value = word.value, .size = word.size}, item.location);
    runs_.back().bytes.resize(runs_.back().bytes.size() + word.size);
    followsInstruction_ = false;
  }
  void add(const Instruction &instruction, const Item &item) {
    if (!std::exchange(followsInstruction_, true))
      firstInstructions_.push_back({uint32_t(runs_.size() - 1), uint32_t(runs_.back().bytes.size()), item.location});
    Encoding encoding = encoder_.encode(instruction, 0, context_);
    if (growingField(encoding)) {
      runs_.back().branch = std::move(encoding);
      endRun(item);
      return;
    }
    for (const Field &field : encoding.fields)
      addField(field, item.location);
    runs_.back().bytes.append_range(encoding.bytes);
  }
  /// Zeros, Align or Origin.
  void add(const auto &, const Item &item) {
    if (const auto *align = std::get_if<Align>(&item.content))
      image_.alignment = std::max(image_.alignment, align->boundary);
    followsInstruction_ = false;
    endRun(item);
  }

  static uint64_t sizeOfLast(const Run &run) {
    if (const auto *zeros = std::get_if<Zeros>(&run.last->content))
      return zeros->count;
    if (const auto *align = std::get_if<Align>(&run.last->content))
      return llvm::alignTo(run.lastStart(), align->boundary) - run.lastStart();
    if (const auto *origin = std::get_if<Origin>(&run.last->content))
      return std::max<uint64_t>(origin->offset, run.lastStart()) - run.lastStart();
    return run.branch.bytes.size();
  }

  void place() {
    uint64_t offset = 0;
    for (Run &run : runs_) {
      run.start = offset;
      run.lastSize = run.last ? sizeOfLast(run) : 0;
      offset = run.lastStart() + run.lastSize;
    }
    for (const Mark &mark : marks_)
      layout_.places[std::to_underlying(mark.symbol)].offset = runs_[mark.run].start + mark.offset;
  }

  bool isHere(const Value &value) const { return layout_[value.symbol].piece == number_; }
  /// `start` is where the field's position counts from.
  int64_t distance(const Field &field, uint64_t start) const {
    return layout_[field.value.symbol].offset + field.value.addend - int64_t(start + field.position) - field.origin;
  }
  bool reaches(const Field &field, int64_t distance) const {
    return (field.size >= encoder_.traits.addressBytes || llvm::isIntN(8 * field.size, distance)) &&
           (distance != 0 || !field.mustNotBeZero);
  }

  /// Lengthens the branches that do not reach with `margin` bytes to spare, and tells whether there were any.
  bool grow(int64_t margin) {
    bool grew = false;
    for (Run &run : runs_) {
      const Field *field = growingField(run.branch);
      if (!field)
        continue;
      const int64_t span = distance(*field, run.lastStart());
      if (isHere(field->value) && reaches(*field, span) && reaches(*field, span < 0 ? span - margin : span + margin))
        continue;
      run.branch = encoder_.encode(std::get<Instruction>(run.last->content), ++run.form, context_);
      grew = true;
    }
    return grew;
  }

  void writeLast(const Run &run) {
    if (std::holds_alternative<Instruction>(run.last->content)) {
      auto fields = run.branch.fields;
      for (Field &field : fields)
        field.location = run.last->location;
      copy(run.lastStart(), run.branch.bytes, fields);
    } else if (std::holds_alternative<Align>(run.last->content) && context_.piece.contents == Piece::Contents::Code) {
      const std::string_view padding = encoder_.traits.padding;
      image_.bytes.resize(run.lastStart() + run.lastSize % padding.size());
      for (uint64_t count = run.lastSize / padding.size(); count; --count)
        image_.bytes.append_range(padding);
    } else if (const auto *origin = std::get_if<Origin>(&run.last->content);
               origin && origin->offset < run.lastStart()) {
      throw Mistake(
          segue::format("cannot go back to offset {}: {} bytes are filled already", origin->offset, run.lastStart()),
          "put the parts in address order");
    }
  }

  void copy(uint64_t start, const auto &bytes, std::span<const Field> fields) {
    if (bytes.empty())
      return;
    image_.bytes.resize(start);
    image_.bytes.append_range(bytes);
    for (Field field : fields) {
      field.position += start;
      layout_.attempt(field.location, [&] { fill(field); });
    }
  }

  void fill(const Field &field) {
    const std::optional<int64_t> known = resolve(field);
    if (!known)
      image_.fields.push_back(field);
    for (unsigned byte = 0; byte < field.size; ++byte)
      image_.bytes[field.position + (encoder_.traits.bigEndian ? field.size - 1 - byte : byte)] =
          known.value_or(0) >> std::min(8 * byte, 63U);
  }

  std::optional<int64_t> resolve(const Field &field) const {
    const Value &value = field.value;
    if (field.isRelative) {
      if (!isHere(value))
        return std::nullopt;
      const int64_t span = distance(field, 0);
      if (!reaches(field, span))
        throw Mistake(segue::format("a displacement of {} bits cannot span {} bytes", 8 * field.size, span),
                      "leave out the size of the branch, so that a form that reaches is chosen");
      return span;
    }
    int64_t number = value.addend;
    if (value.base != SymbolId::None) {
      const Layout::Place to = layout_[value.symbol];
      const Layout::Place from = layout_[value.base];
      if (to.piece != from.piece || to.piece == Layout::nowhere)
        throw Mistake("the distance between labels of different pieces is not known", "put both in one piece");
      number += int64_t(to.offset) - from.offset;
    } else if (!value.isNumber()) {
      return std::nullopt;
    }
    requireFit(number, field.size);
    return number;
  }

  Encoder::Context context_;
  uint32_t number_;
  Encoder &encoder_;
  Layout &layout_;
  Layout::Image &image_;
  std::vector<Run> runs_{1};
  std::vector<Mark> marks_;
  std::vector<Start> firstInstructions_; ///< Those that follow data, and so may be misaligned.
  bool followsInstruction_ = false;
};

} // namespace

bool Encoder::Context::isInSameSegment(SymbolId label) const {
  if (layout[label].piece == Layout::nowhere)
    return false;
  const Piece &other = unit.pieces[layout[label].piece];
  return &other == &piece || (other.segment == piece.segment && piece.combine != Piece::Combine::Private);
}

Layout layOut(const Unit &unit, Encoder &encoder) {
  Layout layout;
  layout.places.resize(unit.symbolLimit());
  layout.images.resize(unit.pieces.size());
  for (const auto [number, piece] : std::views::enumerate(unit.pieces))
    for (const Item &item : piece.items)
      if (const auto *label = std::get_if<Label>(&item.content))
        layout.places[std::to_underlying(label->symbol)].piece = number;

  std::deque<PieceLayout> pieces;
  for (uint32_t number = 0; number < unit.pieces.size(); ++number)
    pieces.emplace_back(unit, number, encoder, layout).measure();
  for (PieceLayout &piece : pieces)
    piece.write();
  return layout;
}

} // namespace segue::assembler
