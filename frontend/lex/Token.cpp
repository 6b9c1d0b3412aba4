#include "frontend/lex/Token.h"

#include <array>
#include <utility>

namespace segue::frontend {

Identifier &IdentifierTable::get(std::string_view name) {
  auto [entry, isNew] = table_.try_emplace(name);
  if (isNew)
    entry->second.name = entry->first();
  return entry->second;
}

std::string_view spelling(TokenKind kind) {
  static constexpr std::array spellings{
      "end of file", "identifier",      "number",  "character constant",
      "string",      "stray character", "#pragma", "end of line",
#define PUNCTUATOR(name, spelling) spelling,
#include "frontend/lex/Punctuators.def"
  };
  return spellings[std::to_underlying(kind)];
}

} // namespace segue::frontend
