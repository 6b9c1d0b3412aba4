// What the parts of the preprocessor share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <llvm/Support/StringSaver.h>

#include "frontend/lex/Lexer.h"
#include "frontend/preprocess/Preprocessor.h"

namespace segue::frontend {

struct Context {
  Context(const PreprocessorOptions &options, const LanguageOptions &language, const ir::Platform &platform,
          Diagnostics &diags)
      : options(options), language(language), platform(platform), diags(diags), warnings(language.warnings, diags) {}

  /// Reports an error after which the rest of the text has no meaning.
  template <class... Args>
  Diagnostics::Report stop(SourceLocation where, std::format_string<const Args &...> text, const Args &...arguments) {
    return std::exchange(stopped, true) ? Diagnostics::Report(nullptr) : diags.error(where, text, arguments...);
  }

  /// A token that is not in the source, and not an identifier, to stand where `place` does.
  Token makeToken(TokenKind kind, std::string_view text, const Token &place);
  /// The tokens in a piece of text, to stand where `place` does.
  std::vector<Token> tokenize(std::string_view text, const Token &place);

  const PreprocessorOptions &options;
  const LanguageOptions &language;
  const ir::Platform &platform;
  Diagnostics &diags;
  Warnings warnings;
  IdentifierTable identifiers;
  llvm::BumpPtrAllocator arena;
  Preprocessor::FeatureTest featureTest;
  std::string mainFile;
  unsigned includeLevel = 0;
  bool stopped = false;
};

/// The tokens as written, with one space wherever there was any.
std::string spell(std::span<const Token> tokens);
/// A string literal whose value is `text`.
std::string quote(std::string_view text);
/// The text of a string literal without its prefix, its quotes, and the escapes that `quote` adds.
std::string unquote(std::string_view literal);

} // namespace segue::frontend
