// Reads the source files and obeys their directives (C23 6.10), leaving tokens whose macros are yet to be expanded.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <llvm/ADT/DenseMap.h>

#include "frontend/preprocess/Expander.h"
#include "frontend/preprocess/Files.h"

namespace segue::frontend {

/// The operands of `#embed` or `__has_embed`.
struct Embedding {
  HeaderName header;
  uint64_t limit = UINT64_MAX;
  TokenList prefix, suffix, ifEmpty;
  std::optional<Token> unknownParameter;
};

class Reader {
public:
  Reader(Context &context, Expander &expander, std::unique_ptr<llvm::MemoryBuffer> mainFile);

  Token next();
  /// Obeys a pragma that is the preprocessor's own, or else returns the tokens that hand it to the parser.
  TokenList obeyPragma(const Token &introducer, std::span<const Token> tokens);

  // For `#include`, `#embed` and the operators that ask about them. The operands come from the expander.
  std::optional<HeaderName> parseHeaderName();
  std::optional<Embedding> parseEmbedding(TokenKind terminator);
  std::optional<FoundFile> find(const HeaderName &header, bool skipsSearched = false);

  const Files &files() const { return files_; }

private:
  struct Conditional {
    SourceLocation location;
    bool wasTaken = false;
    bool hasElse = false;
    Identifier *guard = nullptr; ///< Tested by an `#ifndef` that opens the file, and has no other branch.
  };

  struct OpenFile {
    FoundFile found;
    Lexer lexer;
    std::vector<Conditional> conditionals;
    bool isUntouched = true;     ///< Nothing has been read yet.
    Identifier *guard = nullptr; ///< That of the last conditional, if nothing has been read since its `#endif`.
  };

  // Reader.cpp
  OpenFile &file() { return open_.back(); }
  void openText(std::string name, std::string_view text);
  void open(FoundFile found, SourceLocation where);
  bool close();
  unsigned registerFile(std::string name, const FoundFile &found, int lineBias, SourceLocation where);
  void obeyDirective();
  TokenList readLine(bool startsWithHeaderName = false);
  std::optional<Token> readMacroName(const Token &directive);
  void endDirective(const Token &directive);
  void obeyDefine(const Token &directive);
  void obeyUndef(const Token &directive);
  void obeyLine(const Token &directive);
  void obeyMessage(const Token &directive);
  void obeyPragmaDirective(const Token &directive);
  void ignore(const Token &directive);

  // Conditionals.cpp
  void obeyIf(const Token &directive);
  void obeyElse(const Token &directive);
  void obeyEndif(const Token &directive);
  bool test(const Token &directive);
  bool startBranch(const Token &directive);
  void skipGroups();

  // Inclusion.cpp
  void obeyInclude(const Token &directive);
  void obeyEmbed(const Token &directive);
  void include(const HeaderName &header, const FoundFile &includer, bool skipsSearched);
  std::optional<TokenList> parseBalanced(const Token &parameter);

  Context &context_;
  Expander &expander_;
  Files files_;
  std::deque<OpenFile> open_;
  std::deque<SourceFile> madeUpFiles_;
  std::vector<Token> ready_; ///< Made by `#pragma` or `#embed`, last first.
  std::span<const std::string> forcedIncludes_;
  llvm::DenseMap<Identifier *, std::vector<Macro *>> pushedMacros_;
};

} // namespace segue::frontend
