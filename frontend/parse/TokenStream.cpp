// Reading tokens, and getting back in step after a mistake.
#include "frontend/parse/TokenStream.h"

#include "frontend/preprocess/Preprocessor.h"

namespace segue::frontend {

using enum TokenKind;

TokenStream::TokenStream(Preprocessor &preprocessor, SemaContext &context)
    : preprocessor_(preprocessor), context_(context), pragmas_(context) {
  reserveKeywords(context.names, context.language, context.types.platform());
  current_ = read();
}

Token TokenStream::read() {
  Token token = preprocessor_.next();
  for (; token.is(Pragma); token = preprocessor_.next()) {
    llvm::SmallVector<Token> words;
    for (Token word = preprocessor_.next(); !word.is(EndOfLine) && !word.is(End); word = preprocessor_.next())
      words.push_back(word);
    pragmas_.obey(words);
  }
  if (token.is(End) && preprocessor_.stopped())
    context_.isMuted = gaveUp_ = true;
  return token;
}

const Token &TokenStream::peek(unsigned distance) {
  if (hasFailed())
    return current_;
  while (aheadCount_ < distance)
    ahead_[aheadCount_++] = read();
  return ahead_[distance - 1];
}

Token TokenStream::take() {
  if (at(End))
    return current_;
  depth_.braces += at(LeftBrace) - at(RightBrace);
  depth_.parentheses += at(LeftParen) - at(RightParen);
  previous_ = current_;
  if (aheadCount_) {
    current_ = std::exchange(ahead_[0], ahead_[1]);
    --aheadCount_;
  } else {
    current_ = read();
  }
  return previous_;
}

bool TokenStream::acceptColon() {
  if (!at(ColonColon))
    return accept(Colon);
  current_.kind = Colon;
  return true;
}

void TokenStream::expect(TokenKind kind) {
  if (accept(kind))
    return;
  // A semicolon that is missing from the end of a line is taken as read.
  const bool endsLine = location().line != previous_.location.line || at(RightBrace);
  if (kind == Semicolon && endsLine && !at(Other)) {
    SourceLocation after = previous_.location;
    if (!previous_.fromMacro)
      after.column = std::min<size_t>(after.column + previous_.text().size(), SourceLocation::maxColumn);
    context_.error(after, "expected ';'");
    return;
  }
  expected(format("'{}'", spelling(kind)));
}

struct Identifier *TokenStream::expectName(std::string_view what) {
  if (atName())
    return take().identifier;
  expected(what);
  return nullptr;
}

void TokenStream::expected(std::string_view what) {
  const llvm::StringRef text = current_.text();
  if (at(End))
    fail(previous_.location, format("expected {}, but the file ends here", what));
  else if (at(Slash) && peek().is(Slash))
    fail(location(), "C89 has no '//' comments; use -std=gnu89 or a later standard");
  else if (at(Other) && text.find_first_of("'\"") != llvm::StringRef::npos)
    fail(location(), "this quote is never closed");
  else if (at(Other))
    fail(location(), llvm::isPrint(text.front())
                         ? format("stray '{}' in the program", text)
                         : format("stray byte 0x{:02X} in the program", unsigned(uint8_t(text.front()))));
  else
    fail(location(), format("expected {} before '{}'", what, text.take_front(40)));
}

void TokenStream::fail(SourceLocation where, std::string_view message) {
  if (hasFailed())
    return;
  context_.error(where, "{}", message);
  context_.isMuted = true;
  gaveUp_ = at(End);
  failedAt_ = current_;
  current_ = {.location = where};
}

void TokenStream::giveUp(std::string_view message) {
  fail(location(), message);
  gaveUp_ = true;
}

void TokenStream::recover(Depth start) {
  if (!hasFailed() || gaveUp_)
    return;
  context_.isMuted = false;
  current_ = failedAt_;
  while (!at(End) && !(at(RightBrace) && depth_.braces == start.braces && start.braces > 0)) {
    const Token skipped = take();
    if (depth_.braces > start.braces)
      continue;
    // Parentheses that are still open at the end of a line were probably never going to be closed.
    const bool isOutside = depth_.parentheses <= start.parentheses || location().line != skipped.location.line;
    const bool endsList = skipped.is(RightBrace) && location().line != skipped.location.line;
    const bool endsLine = skipped.is(Other) && skipped.text().ends_with(';');
    if (((skipped.is(Semicolon) && isOutside) || endsList || endsLine) && !at(Keyword::Else))
      break;
  }
  depth_ = start;
  if (at(End))
    context_.isMuted = gaveUp_ = true;
}

} // namespace segue::frontend
