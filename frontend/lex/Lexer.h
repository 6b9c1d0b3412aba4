// Translation phase 3: cuts text into preprocessing tokens (C23 6.4) and drops comments.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "frontend/lex/LanguageOptions.h"
#include "frontend/lex/Token.h"

namespace segue::frontend {

class Lexer {
public:
  /// A zero byte follows `text`. `splices` are as SourceText gives them; `file` is for locations.
  Lexer(std::string_view text, std::span<const size_t> splices, unsigned file, const LanguageOptions &language,
        IdentifierTable &identifiers);

  Token next() { return lex(false); }
  /// Gives EndOfLine, time after time, instead of going on to the next line.
  Token nextOnLine() { return lex(true); }
  /// `<name>` or `"name"` as a String, in which a backslash is nothing special, if the line goes on with one.
  std::optional<Token> headerName();
  /// Passes over the rest of the line and returns it.
  std::string_view skipLine();
  /// Passes over lines, quickly, until one starts with `#`, and returns that token or else End.
  Token skipToDirective();

  void setFile(unsigned file) { file_ = file; }
  /// Where a comment starts that the text ends in.
  const std::optional<SourceLocation> &unclosedComment() const { return unclosedComment_; }

private:
  Token lex(bool stayOnLine);
  bool skipSpace(bool stayOnLine);
  void skipBlockComment();
  void startLine(const char *start);
  SourceLocation locate(const char *place);
  Token startToken(bool followsSpace);

  void lexWord(Token &token);
  Identifier &lexExtendedName(const char *start);
  bool isLiteralPrefix(std::string_view word, char quote) const;
  void lexNumber();
  TokenKind lexQuoted();
  TokenKind lexPunctuator();
  bool accept(std::string_view text);

  const char *start_;
  const char *cursor_;
  const char *end_;
  const char *lineStart_;
  std::span<const size_t> splices_; ///< Those that no location has passed yet.
  unsigned file_;
  unsigned line_ = 1;
  bool atLineStart_ = true;
  std::optional<SourceLocation> unclosedComment_;
  const LanguageOptions &language_;
  const bool beyondC89_; ///< Whether there are `//` comments, digraphs and hexadecimal exponents.
  IdentifierTable &identifiers_;
};

} // namespace segue::frontend
