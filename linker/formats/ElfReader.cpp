// Reads a relocatable 32-bit ELF file into the object model.
#include <algorithm>
#include <bit>

#include <llvm/BinaryFormat/ELF.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Binary.h"
#include "linker/formats/Elf.h"

namespace segue::linker {
namespace {

using namespace llvm::ELF;

constexpr uint32_t largestSection = 1 << 30;

class Reader {
public:
  Reader(std::span<const uint8_t> file, const Target *target)
      : file_(file, file.size() > EI_DATA && file[EI_DATA] == ELFDATA2MSB), target_(target) {}

  Object read() {
    readSectionHeaders();
    for (Section &section : sections_)
      if (nameOf(section) == elfTagSection)
        readTag(section);
    for (Section &section : sections_)
      if (section.flags & SHF_ALLOC && section.type != SHT_NOTE)
        addPiece(section);
    if (auto table = std::ranges::find(sections_, SHT_SYMTAB, &Section::type); table != sections_.end())
      for (Cursor in = contents(*table); !in.atEnd();)
        readSymbol(in, section(table->link));
    for (const Section &section : sections_)
      if (target_ && (section.type == SHT_RELA || section.type == SHT_REL))
        readRelocations(section);
    return std::move(object_);
  }

private:
  struct Section {
    uint32_t name, type, flags, address, offset, size, link, info, alignment, entrySize;
    std::optional<uint32_t> piece;
  };

  void readSectionHeaders() {
    Cursor in = file_;
    bool is32Bit = in.take(EI_NIDENT)[EI_CLASS] == ELFCLASS32;
    if (in.number(2) != ET_REL)
      throw FormatError{"it is not a relocatable object"};
    if (unsigned machine = in.number(2); !is32Bit || (target_ && machine != target_->elfMachine))
      throw FormatError{"it is for another processor"};
    in.take(12);
    uint32_t tableOffset = in.number(4);
    in.take(12);
    unsigned count = in.number(2);
    names_ = in.number(2);
    if (tableOffset && !count)
      throw FormatError{"it has too many sections"};
    in = file_.slice(tableOffset, count * sizeof(Elf32_Shdr));
    auto word = [&] { return in.number(4); };
    while (!in.atEnd())
      sections_.push_back({word(), word(), word(), word(), word(), word(), word(), word(), word(), word()});
  }

  const Section &section(uint32_t index) const {
    if (index >= sections_.size())
      throw FormatError{format("it uses section number {}, but has {}", index, sections_.size())};
    return sections_[index];
  }
  Cursor contents(const Section &section) const { return file_.slice(section.offset, section.size); }
  std::string_view text(const Section &table, uint32_t offset) const {
    Cursor in = contents(table);
    in.take(offset);
    return in.terminatedText();
  }
  std::string_view nameOf(const Section &named) const { return text(section(names_), named.name); }

  static uint32_t checkAlignment(uint32_t alignment) {
    if (alignment > frameSize || std::popcount(alignment) > 1)
      throw FormatError{format("it asks for an alignment of {}", alignment)};
    return std::max(alignment, 1u);
  }

  void readTag(const Section &section) {
    auto [version, abi] = llvm::StringRef(asText(contents(section).rest())).rtrim('\0').split(' ');
    if (version != std::to_string(objectVersion))
      throw FormatError{format("it is in version {} of Segue's format, not {}", version, objectVersion)};
    object_.abi = abi;
    tagged_ = true;
  }

  void addPiece(Section &section) {
    if (section.size > largestSection)
      throw FormatError{format("its section {} claims {} bytes", nameOf(section), section.size)};
    section.piece = object_.pieces.size();
    Piece &piece = object_.pieces.emplace_back();
    piece.segment = nameOf(section);
    piece.className = section.type == SHT_NOBITS      ? "BSS"
                      : section.flags & SHF_EXECINSTR ? "CODE"
                      : section.flags & SHF_WRITE     ? "DATA"
                                                      : "CONST";
    piece.alignment = checkAlignment(section.alignment);
    piece.size = section.size;
    piece.droppable = tagged_ && section.flags & elfDroppableFlag;
    if (section.type != SHT_NOBITS)
      piece.bytes.assign_range(contents(section).rest());
  }

  /// Every entry becomes a symbol, so that the indices agree. Those of no use are nameless and local.
  void readSymbol(Cursor &in, const Section &names) {
    Symbol &symbol = object_.symbols.emplace_back();
    std::string_view name = text(names, in.number(4));
    symbol.value = in.number(4);
    uint32_t size = in.number(4);
    unsigned info = in.byte();
    in.byte();
    unsigned index = in.number(2);

    using enum Symbol::Binding;
    symbol.binding = info >> 4 == STB_LOCAL ? Local : info >> 4 == STB_WEAK ? Weak : Global;
    if (unsigned type = info & 15; type != STT_SECTION && type != STT_FILE)
      symbol.name = name;
    if (index == SHN_COMMON) {
      symbol.kind = Symbol::Kind::Common;
      symbol.alignment = checkAlignment(symbol.value);
      symbol.value = size;
    } else if (index != SHN_ABS && section(index).piece) {
      symbol.kind = Symbol::Kind::Defined;
      symbol.piece = *section(index).piece;
    } else if (index != SHN_UNDEF || symbol.binding == Local) {
      symbol.kind = Symbol::Kind::Absolute;
    }
  }

  void readRelocations(const Section &table) {
    std::optional<uint32_t> index = section(table.info).piece;
    if (!index)
      return;
    Piece &piece = object_.pieces[*index];
    for (Cursor in = contents(table); !in.atEnd();) {
      uint32_t offset = in.number(4), info = in.number(4), type = info & 0xFF;
      int32_t addend = table.type == SHT_RELA ? in.number(4) : 0;
      if (type == 0)
        continue;
      auto kind = std::ranges::find(target_->relocations, type, &RelocationKind::elfType);
      if (kind == target_->relocations.end())
        throw FormatError{format("it has a relocation of type {}, which is not supported", type)};
      if (uint64_t{offset} + sizeOf(kind->field) > piece.bytes.size() || info >> 8 >= object_.symbols.size())
        throw FormatError{"it has a relocation outside its data or symbols"};
      if (table.type == SHT_RELA)
        storeNumber(&piece.bytes[offset], 0, sizeOf(kind->field));
      piece.fixups.push_back({offset, kind->field, kind->relative, Reference::symbol(info >> 8), {}, addend});
    }
  }

  Cursor file_;
  const Target *target_;
  Object object_;
  std::vector<Section> sections_;
  unsigned names_ = 0; ///< The section that holds the sections' names.
  bool tagged_ = false;
};

} // namespace

bool isElfObject(std::span<const uint8_t> file) { return asText(file).starts_with(ElfMagic); }

std::expected<Object, std::string> readElf(std::span<const uint8_t> file, const Target *target) try {
  return Reader(file, target).read();
} catch (FormatError &error) {
  return std::unexpected(std::move(error.reason));
}

} // namespace segue::linker
