// The words, strings and numbers that assembly languages have in common.
#include "targets/assembler/text/Scanner.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Error.h>

#include "targets/assembler/Mistake.h"

namespace segue::assembler {
namespace {

bool isQuote(char character) { return character == '\'' || character == '"' || character == '`'; }

/// The index of the quote that closes the one at `start`, or `start` if none does.
size_t closingQuote(llvm::StringRef text, size_t start) {
  const size_t end = text.find(text[start], start + 1);
  return end == llvm::StringRef::npos ? start : end;
}

} // namespace

char Scanner::peek() { return atEnd() ? '\0' : text_.front(); }

bool Scanner::atEnd() {
  while (!text_.empty() && llvm::isSpace(text_.front()))
    text_ = text_.drop_front();
  return text_.empty();
}

bool Scanner::accept(llvm::StringRef punctuation) { return !atEnd() && text_.consume_front(punctuation); }

void Scanner::expect(llvm::StringRef punctuation) {
  if (!accept(punctuation))
    expected(segue::format("'{}'", punctuation));
}

void Scanner::expectEnd() {
  if (!atEnd())
    expected("the end of the statement");
}

void Scanner::expected(llvm::StringRef what) {
  if (atEnd())
    throw Mistake(segue::format("expected {} at the end of the line", what));
  if (!llvm::isPrint(peek()))
    throw Mistake(segue::format("expected {}, but found the byte 0x{:02X}", what, uint8_t(peek())));
  throw Mistake(
      segue::format("expected {}, but found '{}'", what, text_.take_front(std::max<size_t>(1, nameRule_(text_)))));
}

llvm::StringRef Scanner::peekName() { return atEnd() ? llvm::StringRef() : text_.take_front(nameRule_(text_)); }

llvm::StringRef Scanner::takeName() {
  const llvm::StringRef name = peekName();
  text_ = text_.drop_front(name.size());
  return name;
}

bool Scanner::acceptWord(llvm::StringRef word) {
  return !atEnd() && text_.starts_with_insensitive(word) && nameRule_(text_) == word.size() && !takeName().empty();
}

std::string Scanner::symbolName() {
  if (peek() != '`') {
    if (peekName().empty())
      expected("a name");
    return takeName().str();
  }
  const std::string quoted = string();
  std::string name;
  for (llvm::StringRef text = quoted; !text.empty(); text = text.drop_front()) {
    uint8_t byte = text.front();
    if (byte == '\\' && text.size() > 2 && llvm::tryGetHexFromNibbles(text[1], text[2], byte))
      text = text.drop_front(2);
    name += char(byte);
  }
  if (name.empty())
    throw Mistake("a name cannot be empty");
  return name;
}

bool Scanner::atString() { return peek() == '\'' || peek() == '"'; }

std::string Scanner::string() {
  if (!isQuote(peek()))
    expected("a string");
  const char quote = peek();
  std::string result;
  while (true) {
    const size_t end = closingQuote(text_, 0);
    if (!end)
      throw Mistake("this string does not end", segue::format("close it with {}", quote));
    result += text_.slice(1, end);
    text_ = text_.drop_front(end + 1);
    if (!text_.starts_with(quote))
      return result;
    result += quote;
  }
}

llvm::StringRef Scanner::takeDigits() {
  const llvm::StringRef digits = text_.take_while(llvm::isAlnum);
  text_ = text_.drop_front(digits.size());
  return digits;
}

std::string Scanner::argument() {
  const bool isBracketed = peek() == '<';
  int depth = 0;
  size_t end = 0;
  for (; end < text_.size() && (depth > 0 || text_[end] != ','); ++end) {
    if (isQuote(text_[end]))
      end = closingQuote(text_, end);
    else
      depth += int(text_[end] == (isBracketed ? '<' : '(')) - int(text_[end] == (isBracketed ? '>' : ')'));
  }
  const llvm::StringRef argument = text_.take_front(end).rtrim();
  text_ = text_.drop_front(end);
  return (isBracketed && argument.ends_with('>') ? argument.drop_front().drop_back() : argument).str();
}

std::vector<std::string> Scanner::arguments() {
  std::vector<std::string> list;
  for (bool more = !atEnd(); more; more = accept(","))
    list.push_back(argument());
  return list;
}

int64_t parseNumber(llvm::StringRef digits, unsigned radix) {
  uint64_t value = 0;
  if (digits.getAsInteger(radix, value))
    throw Mistake(segue::format("'{}' is not a number in base {} of at most 64 bits", digits, radix));
  return int64_t(value);
}

std::string parseReal(llvm::StringRef text, unsigned size) {
  using llvm::APFloat;
  const auto &wide = size == sizeof(double) ? APFloat::IEEEdouble() : APFloat::x87DoubleExtended();
  APFloat number(size == sizeof(float) ? APFloat::IEEEsingle() : wide);
  if (llvm::errorToBool(number.convertFromString(text, APFloat::rmNearestTiesToEven).takeError()) || !number.isFinite())
    throw Mistake(segue::format("'{}' is not a floating-point number of {} bytes", text, size));
  std::string bytes;
  for (unsigned byte = 0; byte < size; ++byte)
    bytes += char(number.bitcastToAPInt().extractBitsAsZExtValue(8, 8 * byte));
  return bytes;
}

llvm::StringRef withoutComment(llvm::StringRef line) {
  size_t end = 0;
  for (; end < line.size() && line[end] != ';'; ++end)
    if (isQuote(line[end]))
      end = closingQuote(line, end);
  return line.take_front(end);
}

std::string backquoted(llvm::StringRef name) {
  std::string text = "`";
  for (const char character : name)
    if (llvm::isPrint(character) && character != '`' && character != '\\')
      text += character;
    else
      text += segue::format("\\{:02X}", uint8_t(character));
  return text + '`';
}

} // namespace segue::assembler
