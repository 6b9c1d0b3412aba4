// MC is fed finished bytes and relocations by number, so it needs to know nothing of the CPU.
#include "targets/assembler/ElfWriter.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAsmInfoELF.h>
#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCELFObjectWriter.h>
#include <llvm/MC/MCELFStreamer.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCSectionELF.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Elf.h"

namespace segue::assembler {
namespace {

using namespace llvm::ELF;
using linker::Fixup;
using linker::Reference;

/// Above this ELF needs extended section numbers, which few linkers read. Each piece may take two.
constexpr size_t pieceLimit = (SHN_LORESERVE / 2) - 8;

struct Syntax final : llvm::MCAsmInfoELF {
  explicit Syntax(bool bigEndian) {
    IsLittleEndian = !bigEndian;
    PrivateGlobalPrefix = "\x7F"; // Every name that a user can write is kept.
  }
};

struct Relocations final : llvm::MCELFObjectTargetWriter {
  explicit Relocations(uint16_t machine) : MCELFObjectTargetWriter(false, ELFOSABI_NONE, machine, true) {}
  unsigned getRelocType(const llvm::MCFixup &fixup, const llvm::MCValue &, bool) const override {
    return fixup.getKind();
  }
};

struct Backend final : llvm::MCAsmBackend {
  explicit Backend(const linker::Target &target)
      : MCAsmBackend(target.bigEndian ? llvm::endianness::big : llvm::endianness::little), machine(target.elfMachine) {}

  std::unique_ptr<llvm::MCObjectTargetWriter> createObjectTargetWriter() const override {
    return std::make_unique<Relocations>(machine);
  }
  void applyFixup(const llvm::MCFragment &fragment, const llvm::MCFixup &fixup, const llvm::MCValue &target, uint8_t *,
                  uint64_t value, bool) override {
    maybeAddReloc(fragment, fixup, target, value, false);
  }
  bool writeNopData(llvm::raw_ostream &, uint64_t count, const llvm::MCSubtargetInfo *) const override {
    return !count;
  }

  uint16_t machine;
};

class Writer {
public:
  Writer(const linker::Object &object, const linker::Target &target, llvm::raw_pwrite_stream &out)
      : object_(object),
        target_(target),
        syntax_(target.bigEndian),
        context_(llvm::Triple("unknown-unknown-none-elf"), &syntax_, nullptr, nullptr) {
    context_.setObjectFileInfo(&fileInfo_);
    auto backend = std::make_unique<Backend>(target);
    auto writer = backend->createObjectWriter(out);
    streamer_ = std::make_unique<llvm::MCELFStreamer>(context_, std::move(backend), std::move(writer), nullptr);
  }

  void write() {
    streamer_->switchSection(context_.getELFSection(llvm::StringRef(linker::elfTagSection), SHT_PROGBITS, 0));
    streamer_->emitBytes(segue::format("{} {}", linker::objectVersion, object_.abi));
    for (const linker::Piece &piece : object_.pieces)
      addSection(piece);
    labels_.resize(sections_.size());
    for (const linker::Symbol &symbol : object_.symbols)
      addSymbol(symbol);
    for (size_t index = 0; index < sections_.size(); ++index)
      fillSection(index);
    streamer_->finish();
  }

private:
  using Label = std::pair<uint32_t, llvm::MCSymbol *>;

  void addSection(const linker::Piece &piece) {
    const bool isZeros = piece.className == "BSS";
    const unsigned flags = SHF_ALLOC | (piece.className == "CODE" ? unsigned(SHF_EXECINSTR) : 0) |
                           (isZeros || piece.className == "DATA" ? unsigned(SHF_WRITE) : 0) |
                           (piece.droppable ? linker::elfDroppableFlag : 0);
    sections_.push_back(context_.getELFSection(piece.segment, isZeros ? SHT_NOBITS : SHT_PROGBITS, flags, 0, "", false,
                                               sections_.size(), nullptr));
    sections_.back()->setAlignment(llvm::Align(piece.alignment));
  }

  void addSymbol(const linker::Symbol &symbol) {
    using enum linker::Symbol::Binding;
    llvm::MCSymbol *made = symbols_.emplace_back(context_.getOrCreateSymbol(symbol.name));
    if (symbol.binding != Local)
      streamer_->emitSymbolAttribute(made, symbol.binding == Weak ? llvm::MCSA_Weak : llvm::MCSA_Global);
    if (symbol.kind == linker::Symbol::Kind::Defined)
      labels_[symbol.piece].emplace_back(symbol.value, made);
    else if (symbol.kind == linker::Symbol::Kind::Absolute)
      streamer_->emitAssignment(made, llvm::MCConstantExpr::create(symbol.value, context_));
    else if (symbol.isCommon())
      streamer_->emitCommonSymbol(made, symbol.value, llvm::Align(symbol.alignment));
  }

  void addFixup(const Fixup &fixup) {
    const auto kind = std::ranges::find_if(target_.relocations, [&](const linker::RelocationKind &candidate) {
      return candidate.field == fixup.field && candidate.relative == fixup.relative;
    });
    assert(kind != target_.relocations.end() && "the target's encoder made a field that it cannot relocate");
    const llvm::MCSymbol *symbol = fixup.target.kind == Reference::Kind::Piece
                                       ? sections_[fixup.target.index]->getBeginSymbol()
                                       : symbols_[fixup.target.index];
    streamer_->ensureHeadroom(sizeOf(fixup.field));
    streamer_->addFixup(llvm::MCBinaryExpr::createAdd(llvm::MCSymbolRefExpr::create(symbol, context_),
                                                      llvm::MCConstantExpr::create(fixup.addend, context_), context_),
                        kind->elfType);
    streamer_->appendContents(sizeOf(fixup.field), 0);
  }

  void fillSection(size_t index) {
    const linker::Piece &piece = object_.pieces[index];
    std::ranges::stable_sort(labels_[index], {}, &Label::first);
    streamer_->switchSection(sections_[index]);
    uint32_t position = 0;
    const auto copyUpTo = [&](uint32_t end) {
      const llvm::StringRef bytes = llvm::toStringRef(piece.bytes).slice(position, end);
      if (!bytes.empty())
        streamer_->emitBytes(bytes);
      streamer_->emitZeros(end - std::exchange(position, end) - bytes.size());
    };
    auto fixup = piece.fixups.begin();
    const auto advanceTo = [&](uint32_t end) {
      for (; fixup != piece.fixups.end() && fixup->offset < end; ++fixup) {
        copyUpTo(fixup->offset);
        addFixup(*fixup);
        position += sizeOf(fixup->field);
      }
      copyUpTo(end);
    };
    for (const auto &[offset, label] : labels_[index]) {
      advanceTo(offset);
      streamer_->emitLabel(label);
    }
    advanceTo(piece.size);
  }

  const linker::Object &object_;
  const linker::Target &target_;
  Syntax syntax_;
  llvm::MCContext context_;
  llvm::MCObjectFileInfo fileInfo_;
  std::unique_ptr<llvm::MCELFStreamer> streamer_;
  std::vector<llvm::MCSectionELF *> sections_;
  std::vector<llvm::MCSymbol *> symbols_;
  std::vector<std::vector<Label>> labels_; ///< By section.
};

} // namespace

std::expected<linker::Bytes, std::string> writeElf(const linker::Object &object, const linker::Target &target) {
  if (object.pieces.size() > pieceLimit)
    return std::unexpected(
        segue::format("it has {} functions and variables, but an object can hold {}; split the source",
                      object.pieces.size(), pieceLimit));
  for (const linker::Symbol &symbol : object.symbols)
    if (symbol.name.starts_with('.') && std::ranges::contains(object.pieces, symbol.name, &linker::Piece::segment))
      return std::unexpected(segue::format("'{}' names both a symbol and a section; rename one", symbol.name));
  llvm::SmallVector<char, 0> file;
  llvm::raw_svector_ostream out(file);
  Writer(object, target, out).write();
  return linker::Bytes(file.begin(), file.end());
}

} // namespace segue::assembler
