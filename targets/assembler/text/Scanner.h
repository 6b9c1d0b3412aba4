// Reads one line of assembly from left to right. Everything but `rest` skips blanks first.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <llvm/ADT/StringRef.h>

namespace segue::assembler {

class Scanner {
public:
  /// How many characters at the start of some text make a name.
  using NameRule = size_t (*)(llvm::StringRef text);

  explicit Scanner(NameRule nameRule, llvm::StringRef text = {}) : nameRule_(nameRule), text_(text) {}

  llvm::StringRef rest() const { return text_; }
  void resumeAt(llvm::StringRef text) { text_ = text; }
  /// All that is left, without blanks around it.
  llvm::StringRef takeRest() { return std::exchange(text_, {}).trim(); }

  /// Zero at the end.
  char peek();
  bool atEnd();
  bool accept(llvm::StringRef punctuation);
  void expect(llvm::StringRef punctuation);
  void expectEnd();
  /// Throws a Mistake that says what is here in its place.
  [[noreturn]] void expected(llvm::StringRef what);

  /// These are empty if no name is next.
  llvm::StringRef peekName();
  llvm::StringRef takeName();
  /// Ignores letter case.
  bool acceptWord(llvm::StringRef word);
  /// A plain name, or any bytes between backquotes, with `\` and two hexadecimal digits for the awkward ones.
  std::string symbolName();

  bool atString();
  /// Between single or double quotes. A quote within is doubled.
  std::string string();
  /// Letters and digits.
  llvm::StringRef takeDigits();
  /// Text up to a comma that no quotes or brackets hide. One pair of angle brackets around it is removed.
  std::string argument();
  std::vector<std::string> arguments();

private:
  NameRule nameRule_;
  llvm::StringRef text_;
};

/// Throws unless `digits` is a number of at most 64 bits.
int64_t parseNumber(llvm::StringRef digits, unsigned radix);
/// The bytes, least significant first, of a floating-point number of 4, 8 or 10 bytes.
std::string parseReal(llvm::StringRef text, unsigned size);
/// `line` up to its first semicolon outside quotes.
llvm::StringRef withoutComment(llvm::StringRef line);
/// What Scanner::symbolName reads back as `name`, whatever it holds.
std::string backquoted(llvm::StringRef name);

} // namespace segue::assembler
