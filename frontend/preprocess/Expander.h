// Macro expansion (C23 6.10.5).
//
// A macro's replacement is pushed, last token first, onto a stack that is read before the source. The macro is
// disabled until the stack sinks back to the height that it had, and its name, if met until then, is marked so that
// it never expands.
#pragma once

#include <span>
#include <vector>

#include <llvm/ADT/SmallVector.h>

#include "frontend/preprocess/Macro.h"

namespace segue::frontend {

class Reader;

using TokenList = llvm::SmallVector<Token, 8>;

struct Spacing {
  bool startsLine = false;
  bool followsSpace = false;
};

class Expander {
public:
  /// While one exists, the expander reads the given tokens and then End, instead of the source.
  class Excerpt {
  public:
    Excerpt(Expander &expander, std::span<const Token> tokens, SourceLocation end);
    Excerpt(const Excerpt &) = delete;
    ~Excerpt();

  private:
    Expander &expander_;
    size_t height_;
    Spacing spacing_;
  };

  Expander(Context &context, Reader &source) : context_(context), source_(source) {}

  Token next();
  Token nextUnexpanded();
  /// Makes these the next tokens to be read.
  void insert(std::span<const Token> tokens);
  /// Gives the next token the place on its line of one that is dropped.
  void passSpacing(const Token &dropped) { spacing_ = {dropped.startsLine, dropped.followsSpace}; }
  TokenList expandAll(std::span<const Token> tokens);

private:
  class Invocation;

  struct Expansion {
    Macro *macro;
    size_t height;
  };

  bool expand(const Token &name);
  bool acceptLeftParen();
  Token expandBuiltIn(const Token &name);
  long testFeature(const Token &query);
  bool spend(size_t work, const Token &name);
  void endExpansions();

  Context &context_;
  Reader &source_;
  std::vector<Token> stack_;
  std::vector<Expansion> expansions_;
  Spacing spacing_; ///< What the names of macros have left for the next token.
  size_t work_ = 0; ///< Tokens and characters made since the last token of the source.
  unsigned nesting_ = 0;
  unsigned counter_ = 0;
};

} // namespace segue::frontend
