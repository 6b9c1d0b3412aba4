// Parts of printing that do not depend on the syntax.
#include "targets/assembler/text/Printing.h"

#include <llvm/ADT/StringExtras.h>

namespace segue::assembler {

std::vector<SymbolUse> findUses(const Unit &unit) {
  std::vector<SymbolUse> uses(unit.symbolLimit());
  const auto use = [&](const Value &value) {
    for (const SymbolId id : {value.symbol, value.base, value.frame})
      uses[std::to_underlying(id)].isUsed = true;
  };
  use(unit.entry);
  for (const Piece &piece : unit.pieces)
    for (const Item &item : piece.items) {
      if (const auto *label = std::get_if<Label>(&item.content))
        uses[std::to_underlying(label->symbol)].isDefined = true;
      else if (const auto *word = std::get_if<Word>(&item.content))
        use(word->value);
      else if (const auto *instruction = std::get_if<Instruction>(&item.content))
        for (const Operand &operand : instruction->operands())
          use(operand.value);
    }
  return uses;
}

void printBytes(std::span<const uint8_t> bytes, llvm::StringRef directive, llvm::raw_ostream &out) {
  constexpr size_t width = 64;
  constexpr size_t shortestString = 3;
  const auto isText = [](char byte) { return llvm::isPrint(byte) && byte != '"' && byte != '\\'; };
  for (llvm::StringRef rest = llvm::toStringRef(llvm::ArrayRef(bytes.data(), bytes.size())); !rest.empty();) {
    std::string line;
    while (!rest.empty() && line.size() < width) {
      const llvm::StringRef text = rest.take_front(width).take_while(isText);
      const bool isString = text.size() >= shortestString;
      line += line.empty() ? "" : ",";
      line += isString ? '"' + text.str() + '"' : std::to_string(uint8_t(rest.front()));
      rest = rest.drop_front(isString ? text.size() : 1);
    }
    out << '\t' << directive << '\t' << line << '\n';
  }
}

void LineComments::print(SourceLocation where, llvm::raw_ostream &out) {
  where.column = 0;
  if (!lines_ || !where || where == std::exchange(last_, where))
    return;
  out << "; ";
  llvm::printEscapedString(lines_->fileName(where), out);
  out << ':' << lines_->shownLine(where) << '\n';
}

} // namespace segue::assembler
