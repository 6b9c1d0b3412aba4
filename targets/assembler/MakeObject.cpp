// Translates pieces, symbols and unfilled fields into the linker's object model.
#include "targets/assembler/MakeObject.h"

namespace segue::assembler {
namespace {

using linker::Reference;

class ObjectMaker {
public:
  ObjectMaker(const Unit &unit, Layout &layout) : unit_(unit), layout_(layout), references_(unit.symbolLimit()) {}

  linker::Object make() {
    object_.name = unit_.sourceName;
    object_.abi = unit_.model;
    for (const auto [piece, image] : std::views::zip(unit_.pieces, layout_.images))
      addPiece(piece, image);
    for (uint32_t id = 1; id < unit_.symbolLimit(); ++id)
      if (isListed(SymbolId(id)))
        reference(SymbolId(id));
    for (const auto [piece, image] : std::views::zip(object_.pieces, layout_.images))
      for (const Field &field : image.fields)
        layout_.attempt(field.location, [&] { piece.fixups.push_back(fixup(field)); });
    if (!unit_.entry.isNumber())
      layout_.attempt({}, [&] { object_.entry = target(unit_.entry); });
    return std::move(object_);
  }

private:
  uint32_t groupIndex(const std::string &name) {
    if (!std::ranges::contains(object_.groups, name))
      object_.groups.push_back(name);
    return std::ranges::find(object_.groups, name) - object_.groups.begin();
  }

  void addPiece(const Piece &piece, Layout::Image &image) {
    static constexpr std::array combines{linker::Combine::Public, linker::Combine::Private, linker::Combine::Stack,
                                         linker::Combine::Overlay};
    static constexpr std::array classes{"CODE", "DATA", "CONST", "BSS"};
    size_t filled = 0;
    for (const Field &field : image.fields)
      filled = std::max<size_t>(filled, field.position + field.size);
    // An overlay's zeros may replace what another file put there.
    while (image.bytes.size() > filled && !image.bytes.back() && piece.combine != Piece::Combine::Common)
      image.bytes.pop_back();
    if (piece.contents == Piece::Contents::Zeros && !image.bytes.empty())
      refuseContents(piece);
    firstPieces_.try_emplace(piece.segment, object_.pieces.size());
    object_.pieces.push_back({
        .segment = piece.segment,
        .className = piece.className.empty() ? classes[std::to_underlying(piece.contents)] : piece.className,
        .group = piece.group.empty() ? std::nullopt : std::optional(groupIndex(piece.group)),
        .combine = combines[std::to_underlying(piece.combine)],
        .alignment = image.alignment,
        .size = image.size,
        .bytes = std::move(image.bytes),
        .droppable = piece.droppable,
        .fixedAddress = piece.fixedAddress,
    });
  }

  void refuseContents(const Piece &piece) {
    const auto culprit = std::ranges::find_if(piece.items, [](const Item &item) {
      const auto *word = std::get_if<Word>(&item.content);
      const auto *data = std::get_if<Bytes>(&item.content);
      return std::holds_alternative<Instruction>(item.content) || (word && word->value != Value()) ||
             (data && std::ranges::any_of(data->bytes, std::identity()));
    });
    layout_.mistakes.emplace_back(segue::format("'{}' starts as all zeros, so it cannot hold this", piece.segment),
                                  "move it to a segment of code or of initialized data",
                                  culprit == piece.items.end() ? SourceLocation() : culprit->location);
  }

  bool isDefined(SymbolId id) const { return layout_[id].piece != Layout::nowhere; }
  /// Whether the object names it even if nothing refers to it.
  bool isListed(SymbolId id) const {
    const Symbol &symbol = unit_[id];
    return !symbol.name.empty() && (isDefined(id) || symbol.isRequired || symbol.kind == Symbol::Kind::Common ||
                                    symbol.kind == Symbol::Kind::Number);
  }

  Reference reference(SymbolId id) {
    Reference &known = references_[std::to_underlying(id)];
    if (known || id == SymbolId::None)
      return known;
    const Symbol &symbol = unit_[id];
    if (symbol.kind == Symbol::Kind::Group)
      return known = Reference::group(groupIndex(symbol.name));
    if (symbol.kind == Symbol::Kind::Segment) {
      const auto first = firstPieces_.find(symbol.name);
      if (first == firstPieces_.end())
        throw Mistake(segue::format("this file has no segment '{}'", symbol.name), "declare it, even if it is empty");
      return known = Reference::piece(first->second);
    }
    assert(!symbol.name.empty() && "a local label was never defined");
    object_.symbols.push_back(describe(id));
    return known = Reference::symbol(object_.symbols.size() - 1);
  }

  linker::Symbol describe(SymbolId id) const {
    using enum linker::Symbol::Kind;
    using enum linker::Symbol::Binding;
    const Symbol &symbol = unit_[id];
    linker::Symbol result{.name = symbol.name, .binding = symbol.isWeak ? Weak : Global, .value = symbol.size};
    if (isDefined(id)) {
      result.kind = Defined;
      result.piece = layout_[id].piece;
      result.value = layout_[id].offset;
      if (!symbol.isPublic && !symbol.isWeak)
        result.binding = Local;
    } else if (symbol.kind == Symbol::Kind::Common) {
      result.kind = symbol.isFar ? FarCommon : Common;
      result.alignment = symbol.alignment;
    } else if (symbol.kind == Symbol::Kind::Number) {
      result.kind = Absolute;
    }
    return result;
  }

  /// What is defined here is reached through its piece, unless another file may replace it.
  linker::Object::Entry target(const Value &value) {
    if (isDefined(value.symbol) && !unit_[value.symbol].isWeak)
      return {Reference::piece(layout_[value.symbol].piece), int32_t(layout_[value.symbol].offset + value.addend)};
    return {reference(value.symbol), int32_t(value.addend)};
  }

  static linker::Field kindOf(const Field &field) {
    using enum linker::Field;
    const Value::Part part = field.value.part;
    if (field.size == 1 && part == Value::Part::Offset)
      return Offset8;
    if (field.size == 2 && part != Value::Part::Far)
      return part == Value::Part::Segment ? Segment : Offset16;
    if (field.size == 4 && part != Value::Part::Segment)
      return part == Value::Part::Far ? FarPointer : Offset32;
    throw Mistake(segue::format("this address cannot be stored in {} bits", 8 * field.size), "use a field of its size");
  }

  linker::Fixup fixup(const Field &field) {
    if (field.value.isNumber())
      throw Mistake("the distance to a fixed address is not known", "name a label, or use an absolute address");
    const auto [to, addend] = target(field.value);
    return {.offset = field.position,
            .field = kindOf(field),
            .relative = field.isRelative,
            .target = to,
            .frame = reference(field.value.frame),
            .addend = addend - field.origin};
  }

  const Unit &unit_;
  Layout &layout_;
  linker::Object object_;
  std::vector<Reference> references_; ///< By symbol.
  llvm::StringMap<uint32_t> firstPieces_;
};

} // namespace

std::optional<linker::Object> makeObject(const Unit &unit, Encoder &encoder, Diagnostics &diagnostics) {
  Layout layout = layOut(unit, encoder);
  if (layout.mistakes.empty()) {
    linker::Object object = ObjectMaker(unit, layout).make();
    if (layout.mistakes.empty())
      return object;
  }
  report(layout.mistakes, diagnostics);
  return std::nullopt;
}

} // namespace segue::assembler
