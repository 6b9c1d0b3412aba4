// Reads an OMF module, from any translator, into the object model.
#include <algorithm>
#include <array>

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Omf.h"
#include "linker/formats/OmfRecords.h"

namespace segue::linker {
namespace {

using namespace omf;

constexpr uint32_t largestPiece = 16 << 20;
constexpr unsigned deepestRepeat = 64;

unsigned takeIndex(Cursor &in) {
  unsigned first = in.byte();
  return first & 0x80 ? (first & 0x7F) << 8 | in.byte() : first;
}

/// Turns an index, which counts from 1, into a position among `count` things.
unsigned checkIndex(unsigned index, size_t count, std::string_view what) {
  if (index == 0 || index > count)
    throw FormatError{format("it uses {} number {}, but defines {}", what, index, count)};
  return index - 1;
}

uint32_t takeCommonLength(Cursor &in) {
  switch (unsigned first = in.byte()) {
  case 0x81: return in.number(2);
  case 0x84: return in.number(3);
  case 0x88: return in.number(4);
  default: return first;
  }
}

Field fieldOf(unsigned location) {
  switch (location) {
  case 0: return Field::Offset8;
  case 1:
  case 5: return Field::Offset16;
  case 2: return Field::Segment;
  case 3: return Field::FarPointer;
  case 4: return Field::HighByte;
  case 9:
  case 13: return Field::Offset32;
  default: throw FormatError{format("it has a fix-up of type {}, which real-mode programs do not use", location)};
  }
}

class Reader {
public:
  Object read(Cursor &file) {
    for (bool more = true; more;) {
      auto [type, body] = takeRecord(file);
      offsetSize_ = type & 1 ? 4 : 2;
      more = readRecord(type & ~1, body);
    }
    bindLocalExternals();
    for (Symbol &symbol : object_.symbols)
      if (symbol.binding == Symbol::Binding::Global && weakNames_.contains(symbol.name))
        symbol.binding = Symbol::Binding::Weak;
    return std::move(object_);
  }

private:
  /// A frame or target, which a THREAD may set for later fix-ups.
  struct Datum {
    unsigned method = BySegment;
    unsigned index = 0;
  };
  /// A run of the last data record's bytes, and a place in the piece that holds a copy of it.
  struct Run {
    uint32_t inRecord, inPiece, size;
  };

  bool readRecord(unsigned type, Cursor &in) {
    using enum Symbol::Binding;
    switch (type) {
    case THEADR:
    case LHEADR: object_.name = in.countedText(); break;
    case COMENT: readComment(in); break;
    case LNAMES:
    case LLNAMES:
      while (!in.atEnd())
        names_.push_back(in.countedText());
      break;
    case SEGDEF: readSegment(in); break;
    case GRPDEF: readGroup(in); break;
    case EXTDEF:
    case LEXTDEF: readExternals(in, type == EXTDEF ? Global : Local); break;
    case COMDEF:
    case LCOMDEF: readCommons(in, type == COMDEF ? Global : Local); break;
    case PUBDEF:
    case LPUBDEF: readPublics(in, type == PUBDEF ? Global : Local); break;
    case LEDATA:
    case LIDATA: readData(in, type == LIDATA); break;
    case FIXUPP: readFixups(in); break;
    case BAKPAT: readPatches(in); break;
    case MODEND: readEnd(in); return false;
    case TYPDEF:
    case LINNUM:
    case VERNUM:
    case VENDEXT: break;
    default: throw FormatError{format("it has a record of type {:02X}h, which is not supported", type)};
    }
    return true;
  }

  std::string_view takeName(Cursor &in) {
    unsigned index = takeIndex(in);
    return index ? names_[checkIndex(index, names_.size(), "name")] : "";
  }
  unsigned takePiece(Cursor &in) { return checkIndex(takeIndex(in), object_.pieces.size(), "segment"); }

  void readComment(Cursor &in) {
    in.byte();
    if (in.byte() != segueClass || !asText(in.rest()).starts_with(segueSignature))
      return;
    in.take(segueSignature.size());
    unsigned note = in.byte();
    if (note == Version) {
      if (unsigned version = in.byte(); version != objectVersion)
        throw FormatError{format("it is in version {} of Segue's format, not {}", version, objectVersion)};
      object_.abi = in.countedText();
    }
    while (note == Droppable && !in.atEnd())
      object_.pieces[takePiece(in)].droppable = true;
    while (note == Weak && !in.atEnd())
      weakNames_.insert(in.countedText());
  }

  void readSegment(Cursor &in) {
    using enum Combine;
    static constexpr std::array<uint32_t, 8> alignments{1, 1, 2, 16, 256, 4, 4096, 1};
    static constexpr std::array combines{Private, Private, Public, Private, Public, Stack, Overlay, Public};
    unsigned attributes = in.byte();
    Piece piece{.combine = combines[attributes >> 2 & 7], .alignment = alignments[attributes >> 5]};
    if (attributes >> 5 == 0) {
      uint32_t frame = in.number(2);
      piece.fixedAddress = frame * paragraphSize + in.byte();
    }
    uint64_t size = in.number(offsetSize_);
    if (attributes & 2)
      size = uint64_t{1} << 8 * offsetSize_;
    piece.segment = takeName(in);
    piece.className = takeName(in);
    if (size > largestPiece)
      throw FormatError{format("its segment {} claims {} bytes", piece.segment, size)};
    piece.size = size;
    // Nothing refers to other compilers' debugging tables, so this leaves them out of the program.
    piece.droppable = piece.className == "DEBSYM" || piece.className == "DEBTYP" || piece.className == "DWARF";
    object_.pieces.push_back(std::move(piece));
  }

  void readGroup(Cursor &in) {
    object_.groups.emplace_back(takeName(in));
    while (!in.atEnd()) {
      if (in.byte() != groupMember)
        throw FormatError{"a group has a member that is not a segment"};
      object_.pieces[takePiece(in)].group = object_.groups.size() - 1;
    }
  }

  Symbol &addExternal(Cursor &in, Symbol::Binding binding) {
    externals_.push_back(object_.symbols.size());
    object_.symbols.push_back({.name = std::string(in.countedText()), .binding = binding});
    takeIndex(in);
    return object_.symbols.back();
  }

  void readExternals(Cursor &in, Symbol::Binding binding) {
    while (!in.atEnd())
      addExternal(in, binding);
  }

  void readCommons(Cursor &in, Symbol::Binding binding) {
    while (!in.atEnd()) {
      Symbol &symbol = addExternal(in, binding);
      unsigned type = in.byte();
      if (type != nearCommon && type != farCommon)
        throw FormatError{format("its common '{}' is neither near nor far", symbol.name)};
      uint64_t size = takeCommonLength(in);
      if (type == farCommon)
        size *= takeCommonLength(in);
      if (size > largestPiece)
        throw FormatError{format("its common '{}' claims {} bytes", symbol.name, size)};
      symbol.kind = type == farCommon ? Symbol::Kind::FarCommon : Symbol::Kind::Common;
      symbol.value = size;
    }
  }

  void readPublics(Cursor &in, Symbol::Binding binding) {
    takeIndex(in);
    unsigned segment = takeIndex(in);
    if (uint32_t frame = segment ? 0 : in.number(2)) {
      fixedPublics_.push_back({object_.symbols.size(), 0, frame});
      readPublicNames(in, {.kind = Symbol::Kind::Absolute, .binding = binding});
      fixedPublics_.back().end = object_.symbols.size();
    } else if (segment) {
      unsigned piece = checkIndex(segment, object_.pieces.size(), "segment");
      readPublicNames(in, {.kind = Symbol::Kind::Defined, .binding = binding, .piece = piece});
    } else {
      readPublicNames(in, {.kind = Symbol::Kind::Absolute, .binding = binding});
    }
  }

  void readPublicNames(Cursor &in, Symbol symbol) {
    while (!in.atEnd()) {
      symbol.name = in.countedText();
      symbol.value = in.number(offsetSize_);
      takeIndex(in);
      object_.symbols.push_back(symbol);
    }
  }

  void store(uint64_t offset, std::span<const uint8_t> bytes) {
    Piece &piece = object_.pieces[dataPiece_];
    if (offset + bytes.size() > piece.size)
      throw FormatError{format("it has data past the end of segment {}", piece.segment)};
    piece.bytes.resize(std::max(piece.bytes.size(), offset + bytes.size()));
    std::ranges::copy(bytes, piece.bytes.begin() + offset);
  }

  void readData(Cursor &in, bool iterated) {
    dataPiece_ = takePiece(in);
    uint32_t offset = in.number(offsetSize_);
    runs_.clear();
    if (!iterated) {
      runs_.push_back({0, offset, static_cast<uint32_t>(in.rest().size())});
      return store(offset, in.rest());
    }
    Bytes expanded;
    for (const uint8_t *start = in.rest().data(); !in.atEnd();)
      expandBlock(in, start, expanded, 0);
    store(offset, expanded);
    for (Run &run : runs_)
      run.inPiece += offset;
  }

  void expandBlock(Cursor &in, const uint8_t *recordStart, Bytes &out, unsigned depth) {
    uint64_t repeats = in.number(offsetSize_);
    unsigned blocks = in.number(2);
    size_t start = out.size(), firstRun = runs_.size();
    if (depth > deepestRepeat)
      throw FormatError{"its repeated data is nested too deeply"};
    if (auto content = in.take(blocks ? 0 : in.byte()); !content.empty()) {
      runs_.emplace_back(content.data() - recordStart, start, content.size());
      out.append_range(content);
    }
    while (blocks--)
      expandBlock(in, recordStart, out, depth + 1);

    size_t size = out.size() - start, runCount = runs_.size() - firstRun;
    if (start + size * repeats > object_.pieces[dataPiece_].size)
      throw FormatError{format("it has data past the end of segment {}", object_.pieces[dataPiece_].segment)};
    out.resize(start + size * repeats);
    runs_.resize(firstRun + runCount * repeats);
    for (size_t i = start + size; i < out.size(); ++i)
      out[i] = out[i - size];
    for (size_t i = firstRun + runCount; i < runs_.size(); ++i) {
      runs_[i] = runs_[i - runCount];
      runs_[i].inPiece += size;
    }
  }

  static Datum takeDatum(Cursor &in, unsigned method) {
    if (method > ByExternal && method != ByLocation && method != ByTarget)
      throw FormatError{format("it has a fix-up with method {}, which is not supported", method)};
    return {method, method <= ByExternal ? takeIndex(in) : 0};
  }

  Reference referenceTo(Datum datum) const {
    switch (datum.method) {
    case BySegment: return Reference::piece(checkIndex(datum.index, object_.pieces.size(), "segment"));
    case ByGroup: return Reference::group(checkIndex(datum.index, object_.groups.size(), "group"));
    case ByExternal: return Reference::symbol(externals_[checkIndex(datum.index, externals_.size(), "external")]);
    case ByLocation: return Reference::piece(checkIndex(dataPiece_ + 1, object_.pieces.size(), "segment"));
    default: return {};
    }
  }

  /// Reads a frame, a target and a displacement.
  Fixup takeAddress(Cursor &in) {
    unsigned methods = in.byte();
    Datum frame = methods & 0x80 ? frameThreads_[methods >> 4 & 3] : takeDatum(in, methods >> 4 & 7);
    Datum target = methods & 0x08 ? targetThreads_[methods & 3] : takeDatum(in, methods & 3);
    // A segment's own frame is that of the segment, even if it is in a group.
    if (frame.method == ByTarget && target.method == BySegment)
      frame = target;
    return {.target = referenceTo(target),
            .frame = referenceTo(frame),
            .addend = static_cast<int32_t>(methods & 4 ? 0 : in.number(offsetSize_))};
  }

  void readFixups(Cursor &in) {
    while (!in.atEnd()) {
      unsigned first = in.byte();
      if (first & 0x80)
        readFixup(in, first);
      else if (first & 0x40)
        frameThreads_[first & 3] = takeDatum(in, first >> 2 & 7);
      else
        targetThreads_[first & 3] = takeDatum(in, first >> 2 & 3);
    }
  }

  void readFixup(Cursor &in, unsigned first) {
    unsigned inRecord = (first & 3) << 8 | in.byte();
    Fixup fixup = takeAddress(in);
    fixup.field = fieldOf(first >> 2 & 15);
    fixup.relative = !(first & 0x40);
    if (fixup.relative)
      fixup.addend = static_cast<uint32_t>(fixup.addend) - sizeOf(fixup.field);
    bool placed = false;
    for (const Run &run : runs_) {
      if (inRecord < run.inRecord || inRecord + sizeOf(fixup.field) > run.inRecord + run.size)
        continue;
      fixup.offset = run.inPiece + inRecord - run.inRecord;
      object_.pieces[dataPiece_].fixups.push_back(fixup);
      placed = true;
    }
    if (!placed)
      throw FormatError{"it has a fix-up outside its data"};
  }

  void readPatches(Cursor &in) {
    Piece &piece = object_.pieces[takePiece(in)];
    unsigned type = in.byte(), size = type < 2 ? type + 1 : 4;
    while (!in.atEnd()) {
      uint64_t offset = in.number(offsetSize_);
      if (offset + size > piece.bytes.size())
        throw FormatError{"it has a patch outside its data"};
      storeNumber(&piece.bytes[offset], loadNumber(&piece.bytes[offset], size) + in.number(offsetSize_), size);
    }
  }

  void readEnd(Cursor &in) {
    if (in.byte() & 0x40) {
      Fixup start = takeAddress(in);
      object_.entry = {start.target, start.addend};
    }
    // These pieces come last, so as not to disturb the segment indices.
    for (auto [begin, end, frame] : fixedPublics_) {
      for (Symbol &symbol : std::span(object_.symbols).subspan(begin, end - begin)) {
        symbol.kind = Symbol::Kind::Defined;
        symbol.piece = object_.pieces.size();
      }
      object_.pieces.push_back({.fixedAddress = frame * paragraphSize});
    }
  }

  /// An LEXTDEF stands for the LPUBDEF of the same name.
  void bindLocalExternals() {
    llvm::StringMap<const Symbol *> locals;
    for (const Symbol &symbol : object_.symbols)
      if (symbol.binding == Symbol::Binding::Local && symbol.kind != Symbol::Kind::Undefined)
        locals[symbol.name] = &symbol;
    for (Symbol &symbol : object_.symbols) {
      if (symbol.binding != Symbol::Binding::Local || symbol.kind != Symbol::Kind::Undefined)
        continue;
      const Symbol *definition = locals.lookup(symbol.name);
      if (!definition || definition->isCommon())
        throw FormatError{format("it does not define its local symbol '{}'", symbol.name)};
      symbol = *definition;
    }
  }

  struct FixedPublics {
    size_t begin, end;
    uint32_t frame;
  };

  Object object_;
  unsigned offsetSize_ = 2;
  std::vector<std::string_view> names_;
  std::vector<uint32_t> externals_; ///< Each one's index among the symbols.
  std::vector<FixedPublics> fixedPublics_;
  llvm::StringSet<> weakNames_;
  std::array<Datum, 4> frameThreads_, targetThreads_;
  unsigned dataPiece_ = 0;
  std::vector<Run> runs_;
};

} // namespace

omf::Record omf::takeRecord(Cursor &file) {
  auto start = file.rest();
  uint8_t type = file.byte();
  auto body = file.take(file.number(2));
  if (body.empty())
    throw FormatError{"it has a record of no length"};
  // A translator may leave the checksum at zero.
  if (body.back() && std::ranges::fold_left(start.first(3 + body.size()), 0u, std::plus()) % 256)
    throw FormatError{format("a record of type {:02X}h has a wrong checksum", type)};
  return {type, Cursor(body.first(body.size() - 1))};
}

bool isOmfObject(std::span<const uint8_t> file) { return !file.empty() && (file[0] == THEADR || file[0] == LHEADR); }

std::expected<Object, std::string> readOmf(std::span<const uint8_t> file) try {
  if (!isOmfObject(file))
    return std::unexpected("it does not start as an OMF object does");
  Cursor cursor(file);
  return Reader().read(cursor);
} catch (FormatError &error) {
  return std::unexpected(std::move(error.reason));
}

} // namespace segue::linker
