// Sections, and the directives that fill them. As in Devpac, instructions and data wider than a byte align themselves.
#include "targets/m68k/assembler/motorola/Parser.h"

namespace segue::m68k::motorola {
namespace {

std::optional<Piece::Contents> findType(llvm::StringRef word) {
  const std::string name = word.ltrim('.').lower();
  const auto *found = std::ranges::find(sectionTypes, name == "code" ? "text" : name);
  return found == sectionTypes.end() ? std::nullopt : std::optional(Piece::Contents(found - sectionTypes.begin()));
}

std::string usualName(Piece::Contents contents) {
  return segue::format(".{}", sectionTypes[std::to_underlying(contents)]);
}

} // namespace

Piece &Parser::currentPiece() {
  if (!state_.section)
    enterSection(".text", Piece::Contents::Code);
  Section &section = *state_.section;
  if (!state_.piece)
    state_.piece = section.main = section.main ? section.main : &unit.pieces.emplace_back(section.shape);
  return *state_.piece;
}

void Parser::enterSection(const std::string &name, Piece::Contents contents) {
  Section &section = state_.sections[segue::format("{}{}", std::to_underlying(contents), name)];
  section.shape = {.segment = name, .contents = contents, .alignment = 2};
  state_.section = &section;
  state_.piece = nullptr;
  state_.mayBeOdd = section.main;
}

/// SECTION type, SECTION name[,type], or a type by itself.
void Parser::section(const Statement &statement) {
  const bool isQuoted = in.atString() || in.peek() == '`';
  std::string name = statement.keyword;
  if (name == "section")
    name = in.peek() == '`' ? in.symbolName() : fileName();
  else
    in.takeRest();
  const std::optional<Piece::Contents> implied = isQuoted ? std::nullopt : findType(name);
  std::optional<Piece::Contents> contents = implied.value_or(Piece::Contents::Code);
  if (in.accept(","))
    contents = findType(in.takeName());
  if (!contents || name.empty())
    throw Mistake("a section needs a name, and its type must be 'text', 'data', 'rodata' or 'bss'");
  enterSection(implied == contents ? usualName(*contents) : name, *contents);
}

/// PIECE [alignment][,KEEP]
void Parser::piece(const Statement &) {
  if (!state_.section)
    enterSection(".text", Piece::Contents::Code);
  Piece &piece = unit.pieces.emplace_back(state_.section->shape);
  state_.piece = &piece;
  state_.mayBeOdd = false;
  if (!in.atEnd() && in.peek() != ',')
    piece.alignment = checkedAlignment(constant());
  piece.droppable = !in.accept(",");
  if (!piece.droppable && !in.acceptWord("keep"))
    in.expected("'keep'");
}

void Parser::makeEven() {
  if (std::exchange(state_.mayBeOdd, false))
    emit(assembler::Align{2});
}

void Parser::emitValue(const Value &value, unsigned size) {
  if (!value.isNumber()) {
    charge(sizeof(assembler::Item));
    emit(assembler::Word{value, uint8_t(size)});
    return;
  }
  assembler::requireFit(value.addend, size);
  std::string bytes;
  for (unsigned byte = size; byte--;)
    bytes += char(value.addend >> 8 * byte);
  emitBytes(bytes);
}

/// DC, and DCU, which does not align itself.
void Parser::constants(const Statement &statement) {
  const unsigned size = statement.size();
  for (bool more = true; more; more = in.accept(",")) {
    const llvm::StringRef start = in.rest();
    if (size == 1 && in.atString()) {
      const std::string text = in.string();
      if (in.atEnd() || in.peek() == ',') {
        emitBytes(text);
        continue;
      }
      in.resumeAt(start);
    }
    emitValue(expression(), size);
  }
  state_.mayBeOdd |= size == 1;
}

/// DS count, or DCB count[,value]
void Parser::block(const Statement &statement) {
  const unsigned size = statement.size();
  const int64_t count = constant();
  const Value value = in.accept(",") ? expression() : Value();
  if (value == Value() || count < 0)
    emitZeros(count, size);
  else
    for (int64_t copy = 0; copy < count; ++copy) {
      charge(16);
      emitValue(value, size);
    }
  state_.mayBeOdd |= size == 1;
}

/// EVEN, CNOP offset,boundary or ALIGN bits
void Parser::align(const Statement &statement) {
  if (statement.keyword == "even") {
    in.takeRest();
    return;
  }
  const int64_t first = constant();
  if (statement.keyword == "align") {
    emit(assembler::Align{checkedAlignment(int64_t(1) << std::clamp<int64_t>(first, 0, 32))});
    return;
  }
  in.expect(",");
  emit(assembler::Align{checkedAlignment(constant())});
  if (first)
    emitZeros(first, 1);
  state_.mayBeOdd |= first & 1;
}

void Parser::origin(const Statement &) {
  const int64_t offset = constant();
  assembler::requireFit(offset, 3);
  emit(assembler::Origin{uint32_t(offset) & 0xFFFFFF});
  state_.mayBeOdd = true;
}

/// INCBIN file[,offset[,length]]
void Parser::binary(const Statement &) {
  const llvm::StringRef file = source.readBinary(fileName(), where);
  const int64_t offset = in.accept(",") ? constant() : 0;
  const int64_t length =
      in.accept(",") ? constant() : std::ssize(file) - std::clamp<int64_t>(offset, 0, std::ssize(file));
  if (offset < 0 || length < 0 || offset > std::ssize(file) - length)
    throw Mistake(segue::format("the file has only {} bytes", file.size()), "lower the offset or the length");
  emitBytes(file.substr(offset, length));
  state_.mayBeOdd = true;
}

} // namespace segue::m68k::motorola
