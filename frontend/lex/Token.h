// Tokens and interned identifiers: what the lexer, the preprocessor and the parser hand to each other.
#pragma once

#include <cstdint>
#include <string_view>

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include "ir/Diagnostics.h"

namespace segue::frontend {

struct Macro;
struct Binding;
enum class Keyword : uint8_t;

/// One per distinct name, so that every question about a name is a load, not a look-up.
struct Identifier {
  std::string_view name;
  Macro *macro = nullptr;
  // The parser's own.
  Binding *binding = nullptr; ///< The innermost declaration of an object, function, typedef or enumerator.
  Binding *tag = nullptr;     ///< The innermost struct, union or enum of this name.
  Keyword keyword{};          ///< Zero for an ordinary name.
};

class IdentifierTable {
public:
  Identifier &get(std::string_view name);

  auto begin() const { return table_.begin(); }
  auto end() const { return table_.end(); }

private:
  llvm::StringMap<Identifier, llvm::BumpPtrAllocator> table_{1024};
};

enum class TokenKind : uint8_t {
  End,        ///< Of the input. Asking again gives it again.
  Identifier, ///< Keywords too.
  Number,     ///< A preprocessing number, which need not be a valid constant.
  Character,  ///< With its prefix and quotes.
  String,     ///< With its prefix and quotes. Adjacent ones are not joined.
  Other,      ///< A character that starts no token, or a quote that is never closed, with the rest of its line.
  Pragma,     ///< `#pragma` or `_Pragma`, anywhere. Its tokens follow, and then EndOfLine.
  EndOfLine,  ///< Ends a pragma or a directive.
#define PUNCTUATOR(name, spelling) name,
#include "frontend/lex/Punctuators.def"
};

/// A punctuator's usual spelling; for another kind, a description such as "identifier".
std::string_view spelling(TokenKind kind);

struct Token {
  TokenKind kind = TokenKind::End;
  bool startsLine : 1 = false;
  bool followsSpace : 1 = false;
  bool fromMacro : 1 = false;    ///< Written in a macro's definition. Its location is where the macro was used.
  bool neverExpands : 1 = false; ///< Met while its own macro was being expanded (C23 6.10.5.4).
  uint32_t length = 0;
  union {
    const char *characters = "";
    Identifier *identifier; ///< For TokenKind::Identifier.
  };
  SourceLocation location;

  bool is(TokenKind other) const { return kind == other; }
  bool isName(std::string_view name) const { return is(TokenKind::Identifier) && identifier->name == name; }
  /// As written, without line splices. It lives as long as the preprocessor.
  std::string_view text() const {
    return is(TokenKind::Identifier) ? identifier->name : std::string_view(characters, length);
  }
};

} // namespace segue::frontend
