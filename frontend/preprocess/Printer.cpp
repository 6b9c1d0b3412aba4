// Preprocessed text, for `-E`: it has the same tokens on the same lines as the source.
#include <algorithm>

#include <llvm/ADT/StringExtras.h>

#include "frontend/preprocess/Macro.h"
#include "frontend/preprocess/Preprocessor.h"

namespace segue::frontend {
namespace {

bool isWord(const Token &token) { return token.is(TokenKind::Identifier) || token.is(TokenKind::Number); }

/// Whether two tokens with no space between them might be read back as something else.
bool mightJoin(const Token &left, const Token &right) {
  const char last = left.text().back();
  const char first = right.text().front();
  if (left.is(TokenKind::Number) &&
      (first == '.' || ((first == '+' || first == '-') && llvm::StringRef("eEpP").contains(last))))
    return true;
  if (isWord(left) || last == '\\')
    return isWord(right) || right.is(TokenKind::String) || right.is(TokenKind::Character);
  static constexpr std::string_view pairs[]{
      "->", "++", "--", "<<", ">>", "&&", "||", "##", "..", "::", "//", "/*", "<:", ":>", "<%", "%>", "%:", ":%", "??"};
  const char both[]{last, first};
  return std::ranges::contains(pairs, std::string_view(both, 2)) || (last == '.' && llvm::isDigit(first)) ||
         (first == '=' && llvm::StringRef("<>=!*/%+-&^|").contains(last));
}

class Printer {
public:
  Printer(Preprocessor &preprocessor, llvm::raw_ostream &out, bool lineMarkers)
      : preprocessor_(preprocessor), diags_(preprocessor.diags()), out_(out), lineMarkers_(lineMarkers) {}

  void run() {
    if (lineMarkers_)
      out_ << "# 1 " << quote(preprocessor_.mainFile()) << '\n';
    for (Token token = preprocessor_.next(); !token.is(TokenKind::End); token = preprocessor_.next())
      print(token);
    endLine();
  }

private:
  void print(const Token &token) {
    if (token.is(TokenKind::EndOfLine))
      return endLine();
    if (token.is(TokenKind::Pragma))
      endLine();
    if (!previous_ || token.startsLine)
      moveTo(token);
    if (!previous_) {
      out_.indent(token.is(TokenKind::Pragma) ? 0 : std::max<unsigned>(token.location.column, 1) - 1);
    } else if (token.followsSpace || previous_->is(TokenKind::Pragma) || mightJoin(*previous_, token)) {
      out_ << ' ';
    }
    out_ << token.text();
    previous_ = token;
  }

  void moveTo(const Token &token) {
    constexpr unsigned maxBlankLines = 8;
    const SourceLocation where = token.location;
    endLine();
    if (lineMarkers_ && where.file == file_ && where.line - line_ <= maxBlankLines)
      out_ << std::string(where.line - line_, '\n');
    else if (lineMarkers_)
      out_ << "# " << diags_.shownLine(where) << ' ' << quote(diags_.fileName(where))
           << (preprocessor_.inSystemHeader(where) ? " 3\n" : "\n");
    file_ = where.file;
    line_ = where.line;
  }

  void endLine() {
    if (!previous_)
      return;
    out_ << '\n';
    ++line_;
    previous_.reset();
  }

  Preprocessor &preprocessor_;
  const Diagnostics &diags_;
  llvm::raw_ostream &out_;
  const bool lineMarkers_;
  std::optional<Token> previous_; ///< On this line.
  unsigned file_ = 0;
  unsigned line_ = 0;
};

} // namespace

void Preprocessor::print(llvm::raw_ostream &out, bool lineMarkers) { Printer(*this, out, lineMarkers).run(); }

void Preprocessor::printMacros(llvm::raw_ostream &out) {
  while (!next().is(TokenKind::End)) {
  }
  std::vector<std::string> lines;
  for (const auto &entry : identifiers())
    if (const Macro *macro = entry.second.macro; macro && !macro->isBuiltIn())
      lines.push_back(segue::format("#define {}{}\n", entry.second.name, describe(*macro)));
  std::ranges::sort(lines);
  for (const std::string &line : lines)
    out << line;
}

} // namespace segue::frontend
