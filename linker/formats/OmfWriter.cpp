// Writes an object as an OMF module that any DOS linker can read.
#include <algorithm>

#include <llvm/ADT/StringMap.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Omf.h"
#include "linker/formats/OmfRecords.h"

namespace segue::linker {
namespace {

using namespace omf;

constexpr size_t longestName = 255;
constexpr size_t largestIndex = 0x7FFF;
/// With one more item, a record is still within the 1,024 bytes that old linkers take.
constexpr size_t fullRecord = 750;
constexpr size_t dataPerRecord = 1000;

void appendIndex(Bytes &body, size_t index) {
  if (index > largestIndex)
    throw FormatError{format("it has more than {} functions, variables or external names; split it", largestIndex)};
  if (index >= 0x80)
    body.push_back(0x80 | index >> 8);
  body.push_back(index);
}

void appendCommonLength(Bytes &body, uint32_t length) {
  unsigned size = length <= 0x80 ? 1 : length <= 0xFFFF ? 2 : 4;
  if (size > 1)
    body.push_back(size == 2 ? 0x81 : 0x88);
  appendNumber(body, length, size);
}

unsigned alignmentCode(const Piece &piece) {
  if (piece.fixedAddress)
    return 0;
  if (piece.alignment > 256)
    throw FormatError{format("it aligns {} to {} bytes, and the most is 256", piece.segment, piece.alignment)};
  return piece.alignment <= 2    ? std::max(piece.alignment, 1u)
         : piece.alignment <= 4  ? 5
         : piece.alignment <= 16 ? 3
                                 : 4;
}

class Writer {
public:
  explicit Writer(const Object &object) : object_(object), externalIndex_(object.symbols.size()) {}

  Bytes write() {
    writeHeader();
    writeNames();
    for (const Piece &piece : object_.pieces)
      writeSegment(piece);
    writeGroups();
    writeExternals();
    writePublics();
    writeNotes();
    for (size_t index = 0; index < object_.pieces.size(); ++index)
      writeData(index);
    writeEnd();
    return std::move(file_);
  }

private:
  /// Starts an item in a record of this type that begins with `prefix`: in the last one, if it has room.
  Bytes &item(unsigned type, const Bytes &prefix = {}) {
    if (type != type_ || prefix != prefix_ || body_.size() > fullRecord) {
      record(type).append_range(prefix);
      prefix_ = prefix;
    }
    return body_;
  }
  /// Finishes the last record, and starts another.
  Bytes &record(unsigned type) {
    if (type_)
      appendRecord(file_, type_, body_);
    type_ = type;
    body_.clear();
    return body_;
  }

  Bytes &note(Note kind) {
    Bytes prefix{unlistedComment, segueClass};
    prefix.append_range(segueSignature);
    prefix.push_back(kind);
    return item(COMENT, prefix);
  }

  void writeHeader() {
    std::string_view name = object_.name;
    appendName(record(THEADR), name.substr(name.size() - std::min(name.size(), longestName)));
    note(Version).push_back(objectVersion);
    appendName(body_, object_.abi);
  }

  void writeNames() {
    auto add = [&](const std::string &name) {
      if (nameIndex_.try_emplace(name, nameIndex_.size() + 1).second)
        appendName(item(LNAMES), name);
    };
    add("");
    for (const Piece &piece : object_.pieces) {
      add(piece.segment);
      add(piece.className);
    }
    std::ranges::for_each(object_.groups, add);
  }

  void writeSegment(const Piece &piece) {
    static constexpr uint8_t combines[] = {2, 0, 5, 6};
    bool huge = piece.size > frameSize;
    record(SEGDEF + huge)
        .push_back(alignmentCode(piece) << 5 | combines[std::to_underlying(piece.combine)] << 2 |
                   (piece.size == frameSize) << 1);
    if (piece.fixedAddress) {
      appendNumber(body_, *piece.fixedAddress / paragraphSize, 2);
      body_.push_back(*piece.fixedAddress % paragraphSize);
    }
    appendNumber(body_, piece.size, huge ? 4 : 2);
    appendIndex(body_, nameIndex_[piece.segment]);
    appendIndex(body_, nameIndex_[piece.className]);
    appendIndex(body_, nameIndex_[""]);
  }

  /// A group is one record, however long, because each record takes a group index.
  void writeGroups() {
    for (size_t group = 0; group < object_.groups.size(); ++group) {
      appendIndex(record(GRPDEF), nameIndex_[object_.groups[group]]);
      for (size_t index = 0; index < object_.pieces.size(); ++index) {
        if (object_.pieces[index].group != group)
          continue;
        body_.push_back(groupMember);
        appendIndex(body_, index + 1);
      }
    }
  }

  /// A public that the object uses is an external too, so that another definition can take its place.
  void writeExternals() {
    std::vector<bool> used(object_.symbols.size());
    auto use = [&](Reference reference) {
      if (reference.kind == Reference::Kind::Symbol)
        used[reference.index] = true;
    };
    for (const Piece &piece : object_.pieces)
      for (const Fixup &fixup : piece.fixups) {
        use(fixup.target);
        use(fixup.frame);
      }
    if (object_.entry)
      use(object_.entry->target);

    unsigned count = 0;
    for (size_t index = 0; index < object_.symbols.size(); ++index) {
      const Symbol &symbol = object_.symbols[index];
      bool local = symbol.binding == Symbol::Binding::Local;
      bool direct = local && symbol.kind == Symbol::Kind::Defined;
      if (!symbol.isCommon() && symbol.kind != Symbol::Kind::Undefined && (!used[index] || direct))
        continue;
      externalIndex_[index] = ++count;
      appendName(item(symbol.isCommon() ? (local ? LCOMDEF : COMDEF) : (local ? LEXTDEF : EXTDEF)), symbol.name);
      body_.push_back(0);
      if (!symbol.isCommon())
        continue;
      bool far = symbol.kind == Symbol::Kind::FarCommon;
      body_.push_back(far ? farCommon : nearCommon);
      appendCommonLength(body_, symbol.value);
      if (far)
        appendCommonLength(body_, 1);
    }
  }

  void writePublics() {
    for (const Symbol &symbol : object_.symbols) {
      if (symbol.kind != Symbol::Kind::Defined && symbol.kind != Symbol::Kind::Absolute)
        continue;
      Bytes base;
      if (symbol.kind == Symbol::Kind::Defined) {
        auto group = object_.pieces[symbol.piece].group;
        appendIndex(base, group ? *group + 1 : 0);
        appendIndex(base, symbol.piece + 1);
      } else {
        base.resize(4);
      }
      bool wide = symbol.value >= frameSize;
      appendName(item((symbol.binding == Symbol::Binding::Local ? LPUBDEF : PUBDEF) + wide, base), symbol.name);
      appendNumber(body_, symbol.value, wide ? 4 : 2);
      body_.push_back(0);
    }
  }

  void writeNotes() {
    for (size_t index = 0; index < object_.pieces.size(); ++index)
      if (object_.pieces[index].droppable)
        appendIndex(note(Droppable), index + 1);
    for (const Symbol &symbol : object_.symbols)
      if (symbol.binding == Symbol::Binding::Weak)
        appendName(note(Weak), symbol.name);
  }

  /// Restates a fix-up in OMF's terms: no local labels, an explicit group, and a displacement from the field's end.
  Fixup restate(Fixup fixup) const {
    auto toPiece = [&](Reference &reference) -> uint32_t {
      if (reference.kind != Reference::Kind::Symbol || externalIndex_[reference.index])
        return 0;
      const Symbol &symbol = object_.symbols[reference.index];
      reference = Reference::piece(symbol.piece);
      return symbol.value;
    };
    fixup.addend += toPiece(fixup.target) + (fixup.relative ? sizeOf(fixup.field) : 0);
    Reference &framer = fixup.frame ? fixup.frame : fixup.target;
    bool implicit = !fixup.frame || fixup.frame.kind == Reference::Kind::Symbol;
    toPiece(fixup.frame);
    if (implicit && framer.kind == Reference::Kind::Piece)
      if (auto group = object_.pieces[framer.index].group)
        fixup.frame = Reference::group(*group);
    return fixup;
  }

  static unsigned methodOf(Reference reference) {
    static constexpr Method methods[] = {ByTarget, ByExternal, BySegment, ByGroup};
    return methods[std::to_underlying(reference.kind)];
  }

  void appendAddress(const Fixup &fixup, unsigned displacementSize) {
    body_.push_back(methodOf(fixup.frame) << 4 | !displacementSize << 2 | methodOf(fixup.target));
    for (Reference reference : {fixup.frame, fixup.target})
      if (reference)
        appendIndex(body_,
                    reference.kind == Reference::Kind::Symbol ? externalIndex_[reference.index] : reference.index + 1);
    if (displacementSize)
      appendNumber(body_, fixup.addend, displacementSize);
  }

  /// A displacement has no sign, so a negative one goes into the field.
  static void foldNegativeAddend(Fixup &fixup, Bytes &bytes) {
    if (fixup.addend >= 0)
      return;
    if (fixup.field == Field::HighByte) {
      fixup.addend &= 0xFFFF;
      return;
    }
    unsigned size = fixup.field == Field::FarPointer ? 2 : sizeOf(fixup.field);
    if (fixup.field != Field::Segment)
      storeNumber(&bytes[fixup.offset], loadNumber(&bytes[fixup.offset], size) + fixup.addend, size);
    fixup.addend = 0;
  }

  void writeData(size_t index) {
    const Piece &piece = object_.pieces[index];
    Bytes bytes = piece.bytes;
    std::vector<Fixup> fixups;
    for (const Fixup &fixup : piece.fixups)
      foldNegativeAddend(fixups.emplace_back(restate(fixup)), bytes);
    std::ranges::stable_sort(fixups, {}, &Fixup::offset);

    auto next = fixups.begin();
    for (size_t start = 0, end = 0; start < bytes.size(); start = end) {
      end = std::min(start + dataPerRecord, bytes.size());
      auto first = next;
      for (; next != fixups.end() && next->offset < end; ++next)
        end = std::max<size_t>(end, next->offset + sizeOf(next->field));
      startData(LEDATA, index, start).append_range(std::span(bytes).subspan(start, end - start));
      for (const Fixup &fixup : std::span(first, next))
        writeFixup(fixup, fixup.offset - start);
    }
    writeZeros(index);
  }

  Bytes &startData(unsigned type, size_t piece, uint32_t offset) {
    bool wide = offset >= frameSize;
    appendIndex(record(type + wide), piece + 1);
    appendNumber(body_, offset, wide ? 4 : 2);
    return body_;
  }

  /// Other linkers leave bytes that no record sets out of the file, where nothing would clear them.
  void writeZeros(size_t index) {
    const Piece &piece = object_.pieces[index];
    size_t count = piece.size - piece.bytes.size();
    if (count == 0 || piece.size >= frameSize || piece.className.ends_with("BSS") || piece.combine == Combine::Stack ||
        piece.combine == Combine::Overlay || piece.fixedAddress)
      return;
    appendNumber(startData(LIDATA, index, piece.bytes.size()), count, 2);
    body_.insert(body_.end(), {0, 0, 1, 0});
  }

  void writeFixup(const Fixup &fixup, unsigned offset) {
    static constexpr uint8_t locations[] = {0, 1, 9, 4, 2, 3};
    bool wide = fixup.addend >= static_cast<int32_t>(frameSize);
    unsigned locator = 0x8000 | !fixup.relative << 14 | locations[std::to_underlying(fixup.field)] << 10 | offset;
    appendNumber(item(FIXUPP + wide), locator, 2, true);
    appendAddress(fixup, wide ? 4 : fixup.addend ? 2 : 0);
  }

  void writeEnd() {
    constexpr uint8_t mainModuleWithStart = 0xC1;
    record(MODEND).push_back(object_.entry ? mainModuleWithStart : 0);
    if (object_.entry)
      appendAddress(restate({.target = object_.entry->target, .addend = object_.entry->addend}), 2);
    record(0);
  }

  const Object &object_;
  llvm::StringMap<unsigned> nameIndex_;
  std::vector<unsigned> externalIndex_; ///< By symbol, or 0.
  Bytes file_;
  unsigned type_ = 0; ///< Of the record being built.
  Bytes prefix_, body_;
};

} // namespace

void omf::appendRecord(Bytes &file, uint8_t type, std::span<const uint8_t> body) {
  if (body.size() >= 0xFFFF)
    throw FormatError{"it has more variables in one group than a record can list; split it"};
  size_t start = file.size();
  file.push_back(type);
  appendNumber(file, body.size() + 1, 2);
  file.append_range(body);
  file.push_back(-std::ranges::fold_left(std::span(file).subspan(start), 0u, std::plus()));
}

void omf::appendName(Bytes &body, std::string_view name) {
  if (name.size() > longestName)
    throw FormatError{format("the name '{}...' has {} characters, and an OMF object allows {}; shorten it",
                             name.substr(0, 32), name.size(), longestName)};
  body.push_back(name.size());
  body.append_range(name);
}

std::expected<Bytes, std::string> writeOmf(const Object &object) try {
  return Writer(object).write();
} catch (FormatError &error) {
  return std::unexpected(std::move(error.reason));
}

} // namespace segue::linker
