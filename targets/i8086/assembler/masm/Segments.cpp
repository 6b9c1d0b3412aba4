// Segments, groups, ASSUME and memory models.
#include <llvm/Support/Path.h>

#include "targets/i8086/assembler/masm/Parser.h"

namespace segue::i8086::masm {
namespace {

Piece::Contents contentsOf(llvm::StringRef className) {
  if (className.empty() || className.ends_with_insensitive("code"))
    return Piece::Contents::Code;
  return className == "BSS" || className == "FAR_BSS" ? Piece::Contents::Zeros : Piece::Contents::Data;
}

size_t indexOf(Reg segment) { return size_t(segment) - size_t(Reg::ES); }

} // namespace

Parser::Frame &Parser::currentSegment() {
  if (state_.segments.empty())
    throw Mistake("code and data must lie in a segment", "open one with '.code', '.data' or 'NAME segment'");
  return *state_.segments.back();
}

Piece &Parser::currentPiece() {
  Frame &segment = currentSegment();
  if (!segment.current)
    segment.current = segment.main = segment.main ? segment.main : &addPiece(segment);
  return *segment.current;
}

Piece &Parser::addPiece(Frame &segment) { return unit.pieces.emplace_back(segment.shape); }

Parser::Frame *Parser::findFrame(llvm::StringRef name, bool exactly) {
  if (!exactly)
    return foldedFrames_.lookup(name.lower());
  const auto found = frames_.find(name);
  return found == frames_.end() ? nullptr : &found->second;
}

Parser::Frame &Parser::frameOf(SymbolId symbol) { return frames_[unit[symbol].name]; }

/// Segments and groups are remembered from pass to pass, so that they can be named before they are declared.
Parser::Frame &Parser::declareFrame(const std::string &name, bool isGroup) {
  Frame *frame = findFrame(name, true);
  frame = frame ? frame : findFrame(name, false);
  if (!frame) {
    frame = foldedFrames_[llvm::StringRef(name).lower()] = &frames_[name];
    *frame = {.symbol = isGroup ? unit.group(name) : unit.segment(name), .isGroup = isGroup};
    unsettle();
  }
  if (frame->isGroup != isGroup)
    throw Mistake(segue::format("'{}' is already a {}", name, isGroup ? "segment" : "group"), "choose another name");
  return *frame;
}

void Parser::open(Frame &segment) {
  // The order of first mention is the order in the object, so the first piece is made even if it stays empty.
  if (std::exchange(segment.pass, pass_) != pass_)
    segment.main = &addPiece(segment);
  segment.current = nullptr;
  state_.segments.push_back(&segment);
}

void Parser::closeSimplified() {
  if (std::exchange(state_.isSimplified, false))
    state_.segments.pop_back();
}

void Parser::segmentAttribute(Piece &shape) {
  using enum Piece::Combine;
  static constexpr auto alignments = std::to_array<std::pair<std::string_view, unsigned>>(
      {{"byte", 1}, {"word", 2}, {"dword", 4}, {"para", 16}, {"page", 256}});
  static constexpr auto combines = std::to_array<std::pair<std::string_view, Piece::Combine>>(
      {{"public", Public}, {"memory", Public}, {"private", Private}, {"stack", Stack}, {"common", Common}});
  const auto take = [&](const auto &choices, auto &attribute) {
    const auto *chosen = std::ranges::find_if(choices, [&](const auto &choice) { return in.acceptWord(choice.first); });
    if (chosen != choices.end())
      attribute = chosen->second;
    return chosen != choices.end();
  };
  if (in.atString()) {
    shape.className = llvm::StringRef(in.string()).upper();
    shape.contents = contentsOf(shape.className);
  } else if (in.acceptWord("at")) {
    const int64_t paragraph = constant();
    assembler::requireFit(paragraph, 2);
    shape.fixedAddress = 16 * uint16_t(paragraph);
  } else if (!take(alignments, shape.alignment) && !take(combines, shape.combine) && !in.acceptWord("use16")) {
    in.expected("an alignment, a way to combine, or a class in quotes");
  }
}

void Parser::segment(const Statement &statement) {
  Frame &segment = declareFrame(statement.name, false);
  closeSimplified();
  const bool isNew = segment.pass != pass_;
  if (isNew)
    segment.shape = {.segment = unit[segment.symbol].name, .combine = Piece::Combine::Private, .alignment = 16};
  attempt(where, [&] {
    while (!in.atEnd())
      segmentAttribute(segment.shape);
  });
  in.takeRest();
  if (segment.shape.combine == Piece::Combine::Stack && segment.shape.className.empty())
    segment.shape.className = "STACK";
  if (!isNew && segment.main && segment.main->className != segment.shape.className)
    segment.main = nullptr;
  open(segment);
}

void Parser::endSegment(const Statement &statement) {
  if (state_.segments.empty())
    throw Mistake("no segment is open here");
  const std::string &name = currentSegment().shape.segment;
  state_.segments.pop_back();
  state_.isSimplified = false;
  if (!statement.name.empty() && !llvm::StringRef(name).equals_insensitive(statement.name))
    throw Mistake(segue::format("the open segment is '{}', not '{}'", name, statement.name));
}

void Parser::group(const Statement &statement) {
  const SymbolId group = declareFrame(statement.name, true).symbol;
  for (bool more = !in.atEnd(); more; more = in.accept(",")) {
    const std::string name = in.symbolName();
    Frame &member = declareFrame(name, false);
    if (member.group != SymbolId::None && member.group != group)
      throw Mistake(segue::format("'{}' is already in group '{}'", name, unit[member.group].name));
    if (std::exchange(member.group, group) != group)
      unsettle();
  }
}

/// .PIECE [alignment] [, KEEP]
void Parser::piece(const Statement &) {
  Frame &segment = currentSegment();
  const bool takesMain = segment.main && segment.main->items.empty();
  Piece &piece = takesMain ? *std::exchange(segment.main, nullptr) : addPiece(segment);
  segment.current = &piece;
  ++state_.scope;
  piece.alignment = piece.contents == Piece::Contents::Code ? 1 : segment.shape.alignment;
  if (!in.atEnd() && in.peek() != ',')
    piece.alignment = checkedAlignment(constant());
  piece.droppable = !in.accept(",");
  if (!piece.droppable && !in.acceptWord("keep"))
    in.expected("'keep'");
}

void Parser::finishSegments() {
  for (Piece &piece : unit.pieces)
    if (const SymbolId group = frames_[piece.segment].group; group != SymbolId::None)
      piece.group = unit[group].name;
  closeSimplified();
  if (!state_.segments.empty())
    throw Mistake(segue::format("segment '{}' of '{}' does not end", currentSegment().shape.segment, unit.sourceName),
                  "close it with 'ends'");
}

void Parser::assume(const Statement &) {
  if (in.acceptWord("nothing")) {
    state_.assumed = {};
    return;
  }
  for (bool more = true; more; more = in.accept(",")) {
    const Reg reg = findRegister(in.peekName().lower());
    if (!isSegmentRegister(reg))
      in.expected("a segment register");
    in.takeName();
    in.expect(":");
    SymbolId &assumed = state_.assumed[indexOf(reg)] = SymbolId::None;
    if (in.acceptWord("nothing"))
      continue;
    const Term frame = expression();
    if (frame.operand.value.part != Value::Part::Segment)
      throw Mistake("a register can be assumed to hold only a segment, a group or 'nothing'");
    assumed = frame.segment;
  }
}

/// Gives a variable's address the override, and the frame, that ASSUME calls for.
void Parser::applyAssumptions(Term &address) {
  Operand &operand = address.operand;
  if (address.segment == SymbolId::None)
    return;
  const SymbolId group = frameOf(address.segment).group;
  const auto reaches = [&](Reg reg) {
    const SymbolId assumed = state_.assumed[indexOf(reg)];
    if (operand.value.frame != SymbolId::None)
      return assumed == operand.value.frame;
    return assumed == address.segment || (assumed == group && group != SymbolId::None);
  };
  Reg chosen = Reg(operand.segment);
  if (chosen == Reg::None) {
    const std::array candidates{defaultSegment(operand), Reg::DS, Reg::SS, Reg::ES, Reg::CS};
    const auto *found = std::ranges::find_if(candidates, reaches);
    if (found == candidates.end() && state_.assumed[indexOf(candidates[0])] != SymbolId::None)
      throw Mistake(segue::format("no segment register is assumed to reach '{}'", unit[address.segment].name),
                    "load one and say so with 'assume', or write an override such as 'es:'");
    if (found == candidates.end())
      return;
    chosen = *found;
    operand.segment = chosen == candidates[0] ? 0 : uint8_t(chosen);
  }
  if (group != SymbolId::None && state_.assumed[indexOf(chosen)] == address.segment)
    operand.value.frame = address.segment;
}

std::string Parser::codeSegmentName() const {
  std::string stem = state_.target.farCode() ? llvm::sys::path::stem(unit.sourceName).upper() : "";
  std::ranges::replace_if(stem, std::not_fn(llvm::isAlnum), '_');
  return (!stem.empty() && llvm::isDigit(stem.front()) ? "_" : "") + stem + "_TEXT";
}

void Parser::describeModel() {
  static constexpr std::array masmNumbers{"1", "2", "4", "3", "5", "6"};
  const Options &target = state_.target;
  state_.texts["@model"] = masmNumbers[std::to_underlying(target.model)];
  state_.texts["@codesize"] = target.farCode() ? "1" : "0";
  state_.texts["@datasize"] = std::to_string(int(target.farData()) + int(target.farStatics()));
  state_.texts["@code"] = target.model == MemoryModel::Tiny ? "DGROUP" : codeSegmentName();
  state_.texts["@data"] = "DGROUP";
}

/// What `.model` implies. The first simplified directive does too, for the model that -mcmodel= gives.
void Parser::useModel() {
  if (std::exchange(state_.usesModel, true))
    return;
  const SymbolId data = declareFrame("DGROUP", true).symbol;
  state_.assumed[indexOf(Reg::DS)] = data;
  state_.assumed[indexOf(Reg::SS)] = state_.target.stackInDataSegment() ? data : SymbolId::None;
}

/// .MODEL name [, C]
void Parser::model(const Statement &) {
  const auto *name = std::ranges::find_if(modelNames, [&](std::string_view word) { return in.acceptWord(word); });
  if (name == modelNames.end())
    in.expected("tiny, small, medium, compact, large or huge");
  state_.target.model = MemoryModel(name - modelNames.begin());
  describeModel();
  useModel();
  if (!in.accept(","))
    return;
  if (!in.acceptWord("c"))
    in.expected("the language 'C'");
  state_.prefix = "_";
}

Parser::Frame &Parser::standardSegment(const std::string &name, const char *className, bool isInGroup) {
  Frame &segment = declareFrame(name, false);
  const bool isFar = llvm::StringRef(className).starts_with("FAR");
  if (segment.pass != pass_)
    segment.shape = {.segment = unit[segment.symbol].name,
                     .className = className,
                     .contents = contentsOf(className),
                     .combine = isFar ? Piece::Combine::Private : Piece::Combine::Public,
                     .alignment = isFar ? 16U : 2U};
  if (isInGroup)
    segment.group = declareFrame("DGROUP", true).symbol;
  return segment;
}

void Parser::simplified(const Statement &statement) {
  struct Standard {
    std::string_view keyword;
    const char *name, *className;
    bool isInGroup;
  };
  static constexpr auto standards = std::to_array<Standard>({
      {".code", "", "CODE", false},
      {".data", "_DATA", "DATA", true},
      {".data?", "_BSS", "BSS", true},
      {".const", "CONST", "CONST", true},
      {".fardata", "FAR_DATA", "FAR_DATA", false},
      {".fardata?", "FAR_BSS", "FAR_BSS", false},
      {".stack", "STACK", "STACK", true},
  });
  const Standard &standard = *std::ranges::find(standards, std::string_view(statement.keyword), &Standard::keyword);
  const bool isCode = statement.keyword == ".code";
  const bool isStack = statement.keyword == ".stack";
  useModel();
  closeSimplified();
  std::string name = isCode ? codeSegmentName() : standard.name;
  if (!standard.isInGroup && !in.atEnd())
    name = in.symbolName();
  Frame &segment = standardSegment(name, standard.className,
                                   standard.isInGroup || (isCode && state_.target.model == MemoryModel::Tiny));
  if (isStack)
    segment.shape.combine = Piece::Combine::Stack;
  open(segment);
  state_.isSimplified = true;
  if (isCode)
    state_.assumed[indexOf(Reg::CS)] = segment.group == SymbolId::None ? segment.symbol : segment.group;
  if (isStack)
    emitZeros(in.atEnd() ? 1024 : constant(), 1);
}

} // namespace segue::i8086::masm
