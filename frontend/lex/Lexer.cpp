#include "frontend/lex/Lexer.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace segue::frontend {
namespace {

constexpr char controlZ = '\x1A'; // Ends a text file on DOS.
constexpr char noBreakLead = '\xC2';

constexpr auto wordCharacters = [] {
  std::array<bool, 256> table{};
  for (unsigned c = 0; c < table.size(); ++c)
    table[c] = (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c >= 128;
  return table;
}();

/// Code that is copied from a web page has these for spaces.
bool isNoBreakSpace(const char *text) { return text[0] == noBreakLead && text[1] == '\xA0'; }

bool isWordCharacter(char c) { return wordCharacters[static_cast<unsigned char>(c)]; }

bool continuesWord(const char *text) { return isWordCharacter(*text) && !isNoBreakSpace(text); }

/// The length of the universal character name at `text`, or zero.
size_t universalNameLength(const char *text) {
  if (text[0] != '\\' || (text[1] != 'u' && text[1] != 'U'))
    return 0;
  const size_t length = text[1] == 'u' ? 6 : 10;
  return std::all_of(text + 2, text + 2 + strnlen(text + 2, length - 2), llvm::isHexDigit) &&
                 strnlen(text, length) == length
             ? length
             : 0;
}

struct Punctuator {
  std::string_view text;
  TokenKind kind;
  bool isDigraph = false;
};

/// Sorted by first character, and then longest first.
constexpr auto punctuators = [] {
  using enum TokenKind;
  auto all = std::to_array<Punctuator>({
      {"<:", LeftBracket, true},
      {":>", RightBracket, true},
      {"<%", LeftBrace, true},
      {"%>", RightBrace, true},
      {"%:", Hash, true},
      {"%:%:", HashHash, true},
#define PUNCTUATOR(name, spelling) {spelling, name},
#include "frontend/lex/Punctuators.def"
  });
  std::ranges::sort(all, {}, [](const Punctuator &p) { return p.text[0] * 8 - int(p.text.size()); });
  return all;
}();

/// By character, the index of the first punctuator that starts with it.
constexpr auto firstPunctuator = [] {
  std::array<uint8_t, 256> table{};
  table.fill(punctuators.size());
  for (size_t i = punctuators.size(); i-- > 0;)
    table[punctuators[i].text[0]] = i;
  return table;
}();

} // namespace

Lexer::Lexer(std::string_view text, std::span<const size_t> splices, unsigned file, const LanguageOptions &language,
             IdentifierTable &identifiers)
    : start_(text.data()),
      cursor_(start_),
      end_(start_ + text.size()),
      lineStart_(start_),
      splices_(splices),
      file_(file),
      language_(language),
      beyondC89_(language.gnu || language.atLeast(Standard::C99)),
      identifiers_(identifiers) {}

void Lexer::startLine(const char *start) {
  ++line_;
  lineStart_ = std::max(lineStart_, start);
}

SourceLocation Lexer::locate(const char *place) {
  for (; !splices_.empty() && start_ + splices_.front() <= place; splices_ = splices_.subspan(1))
    startLine(start_ + splices_.front());
  const auto column = uint32_t(std::min<size_t>(place - lineStart_ + 1, SourceLocation::maxColumn));
  return {.file = file_, .column = column, .line = line_};
}

void Lexer::skipBlockComment() {
  const SourceLocation opening = locate(cursor_);
  for (cursor_ += 2; cursor_ < end_; ++cursor_) {
    if (*cursor_ == '\n') {
      startLine(cursor_ + 1);
    } else if (*cursor_ == '*' && cursor_[1] == '/') {
      cursor_ += 2;
      return;
    }
  }
  unclosedComment_ = opening;
}

bool Lexer::skipSpace(bool stayOnLine) {
  for (const char *start = cursor_;;) {
    switch (*cursor_) {
    case ' ':
    case '\t':
    case '\r':
    case '\f':
    case '\v': ++cursor_; continue;
    case '\n':
      if (stayOnLine)
        break;
      startLine(++cursor_);
      atLineStart_ = true;
      continue;
    case '\0':
      if (cursor_ >= end_)
        break;
      ++cursor_;
      continue;
    case noBreakLead:
      if (!isNoBreakSpace(cursor_))
        break;
      cursor_ += 2;
      continue;
    case controlZ: cursor_ = end_; break;
    case '/':
      if (cursor_[1] == '*')
        skipBlockComment();
      else if (cursor_[1] == '/' && beyondC89_)
        cursor_ = std::find(cursor_, end_, '\n');
      else
        break;
      continue;
    }
    return cursor_ != start;
  }
}

Token Lexer::startToken(bool followsSpace) {
  Token token;
  token.followsSpace = followsSpace;
  token.startsLine = std::exchange(atLineStart_, false);
  token.location = locate(cursor_);
  token.characters = cursor_;
  return token;
}

Token Lexer::lex(bool stayOnLine) {
  Token token = startToken(skipSpace(stayOnLine));
  const char *start = cursor_;
  if (cursor_ == end_ || *cursor_ == '\n') {
    token.kind = stayOnLine ? TokenKind::EndOfLine : TokenKind::End;
  } else if (llvm::isDigit(*cursor_) || (*cursor_ == '.' && llvm::isDigit(cursor_[1]))) {
    token.kind = TokenKind::Number;
    lexNumber();
  } else if (isWordCharacter(*cursor_) || universalNameLength(cursor_)) {
    lexWord(token);
  } else {
    token.kind = *cursor_ == '"' || *cursor_ == '\'' ? lexQuoted() : lexPunctuator();
  }
  token.length = cursor_ - start;
  return token;
}

void Lexer::lexWord(Token &token) {
  const char *start = cursor_;
  while (continuesWord(cursor_))
    ++cursor_;
  const std::string_view word(start, cursor_);
  if ((*cursor_ == '"' || *cursor_ == '\'') && isLiteralPrefix(word, *cursor_)) {
    token.kind = lexQuoted();
    return;
  }
  token.kind = TokenKind::Identifier;
  token.identifier = universalNameLength(cursor_) ? &lexExtendedName(start) : &identifiers_.get(word);
}

/// A name is the same whether its letters are written in UTF-8 or as universal character names.
Identifier &Lexer::lexExtendedName(const char *start) {
  std::string name(start, cursor_);
  while (true) {
    if (const size_t length = universalNameLength(cursor_)) {
      unsigned codePoint = 0;
      llvm::StringRef(cursor_ + 2, length - 2).getAsInteger(16, codePoint);
      std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
      char *end = bytes.data();
      if (codePoint >= 128 && llvm::ConvertCodePointToUTF8(codePoint, end))
        name.append(bytes.data(), end);
      else
        name.append(cursor_, length);
      cursor_ += length;
    } else if (continuesWord(cursor_)) {
      name += *cursor_++;
    } else {
      return identifiers_.get(name);
    }
  }
}

bool Lexer::isLiteralPrefix(std::string_view word, char quote) const {
  if (word == "u8" && quote == '\'')
    return language_.atLeast(Standard::C23);
  const bool hasUnicode = language_.atLeast(language_.gnu ? Standard::C99 : Standard::C11);
  return word == "L" || (hasUnicode && (word == "u" || word == "U" || word == "u8"));
}

void Lexer::lexNumber() {
  for (++cursor_;; ++cursor_) {
    const char previous = llvm::toLower(cursor_[-1]);
    const bool signsExponent =
        (*cursor_ == '+' || *cursor_ == '-') && (previous == 'e' || (previous == 'p' && beyondC89_));
    const bool separatesDigits = *cursor_ == '\'' && language_.atLeast(Standard::C23) && isWordCharacter(cursor_[1]);
    if (!continuesWord(cursor_) && *cursor_ != '.' && !signsExponent && !separatesDigits)
      return;
  }
}

TokenKind Lexer::lexQuoted() {
  const char quote = *cursor_++;
  for (; cursor_ < end_ && *cursor_ != '\n'; ++cursor_) {
    if (*cursor_ == quote) {
      ++cursor_;
      return quote == '"' ? TokenKind::String : TokenKind::Character;
    }
    if (*cursor_ == '\\' && cursor_ + 1 < end_ && cursor_[1] != '\n')
      ++cursor_;
  }
  cursor_ -= cursor_[-1] == '\r';
  return TokenKind::Other;
}

bool Lexer::accept(std::string_view text) {
  for (size_t i = 1; i < text.size(); ++i)
    if (cursor_[i] != text[i])
      return false;
  cursor_ += text.size();
  return true;
}

TokenKind Lexer::lexPunctuator() {
  for (size_t i = firstPunctuator[static_cast<unsigned char>(*cursor_)]; i < punctuators.size(); ++i) {
    const Punctuator &candidate = punctuators[i];
    const bool exists = candidate.kind == TokenKind::ColonColon ? language_.gnu || language_.atLeast(Standard::C23)
                                                                : beyondC89_ || !candidate.isDigraph;
    if (exists && accept(candidate.text)) // The last candidate is the character alone.
      return candidate.kind;
  }
  ++cursor_;
  return TokenKind::Other;
}

std::optional<Token> Lexer::headerName() {
  skipSpace(true);
  if (*cursor_ != '<' && *cursor_ != '"')
    return std::nullopt;
  const char *close = std::strpbrk(cursor_ + 1, *cursor_ == '<' ? ">\n" : "\"\n");
  if (!close || *close == '\n')
    return std::nullopt;
  Token token = startToken(true);
  token.kind = TokenKind::String;
  token.length = close + 1 - cursor_;
  cursor_ = close + 1;
  return token;
}

std::string_view Lexer::skipLine() {
  skipSpace(true);
  const char *start = cursor_;
  const char *last = cursor_;
  while (cursor_ < end_ && *cursor_ != '\n') {
    if (*cursor_ == '"' || *cursor_ == '\'')
      lexQuoted();
    else if (llvm::isDigit(*cursor_))
      lexNumber();
    else if (isWordCharacter(*cursor_))
      cursor_ = std::find_if_not(cursor_, end_, isWordCharacter);
    else
      ++cursor_;
    last = cursor_;
    skipSpace(true);
  }
  return {start, last};
}

Token Lexer::skipToDirective() {
  while (true) {
    skipLine();
    skipSpace(false);
    if (cursor_ != end_ && *cursor_ != '#' && *cursor_ != '%')
      continue;
    if (const Token token = next(); token.is(TokenKind::Hash) || token.is(TokenKind::End))
      return token;
  }
}

} // namespace segue::frontend
