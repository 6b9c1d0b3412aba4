// The parser's view of the tokens: look-ahead, pragmas obeyed, and recovery from syntax errors.
//
// After a syntax error the stream seems to have ended and all messages are muted, so that every parsing function
// returns by its ordinary path. The nearest list of declarations or statements then calls `recover`.
#pragma once

#include <array>

#include "frontend/parse/Keywords.h"
#include "frontend/parse/Pragmas.h"

namespace segue::frontend {

class Preprocessor;

class TokenStream {
public:
  /// How many brackets of each sort are open.
  struct Depth {
    int braces = 0, parentheses = 0;
  };

  TokenStream(Preprocessor &preprocessor, SemaContext &context);

  const Token &current() const { return current_; }
  SourceLocation location() const { return current_.location; }
  /// The token `distance` after the current one, which is 1 or 2.
  const Token &peek(unsigned distance = 1);
  static Keyword keywordOf(const Token &token) {
    return token.is(TokenKind::Identifier) ? token.identifier->keyword : Keyword::None;
  }
  Keyword keyword() const { return keywordOf(current_); }
  bool at(TokenKind kind) const { return current_.is(kind); }
  bool at(Keyword other) const { return keyword() == other; }
  bool atName() const { return at(TokenKind::Identifier) && at(Keyword::None); }
  /// Whether a list that `closer` ends has more in it.
  bool before(TokenKind closer) const { return !at(closer) && !at(TokenKind::End); }

  Token take();
  template <class What> bool accept(What what) {
    if (!at(what))
      return false;
    take();
    return true;
  }
  /// Also takes the first half of `::`.
  bool acceptColon();
  void expect(TokenKind kind);
  /// Null after an error.
  Identifier *expectName(std::string_view what);

  /// Reports that `what` should have come here.
  void expected(std::string_view what);
  void fail(SourceLocation where, std::string_view message);
  /// Fails for good: nothing more is read.
  void giveUp(std::string_view message);
  bool hasFailed() const { return context_.isMuted; }
  Depth depth() const { return depth_; }
  /// If there has been an error, skips the rest of the declaration or statement that began at `start`.
  void recover(Depth start);

  /// The limit that `#pragma pack` has put on the alignment of members.
  unsigned packing() const { return pragmas_.packing(); }

private:
  Token read();

  Preprocessor &preprocessor_;
  SemaContext &context_;
  Pragmas pragmas_;
  Token current_, previous_;
  Token failedAt_;
  std::array<Token, 2> ahead_;
  unsigned aheadCount_ = 0;
  Depth depth_;
  bool gaveUp_ = false;
};

} // namespace segue::frontend
