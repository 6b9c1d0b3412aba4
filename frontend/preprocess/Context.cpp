#include "frontend/preprocess/Context.h"

namespace segue::frontend {

Token Context::makeToken(TokenKind kind, std::string_view text, const Token &place) {
  Token token = place;
  token.kind = kind;
  token.characters = llvm::StringSaver(arena).save(llvm::StringRef(text)).data();
  token.length = text.size();
  return token;
}

std::vector<Token> Context::tokenize(std::string_view text, const Token &place) {
  Lexer lexer(llvm::StringSaver(arena).save(llvm::StringRef(text)), {}, 0, language, identifiers);
  std::vector<Token> tokens;
  for (Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next()) {
    token.startsLine = false;
    token.fromMacro = place.fromMacro;
    token.location = place.location;
    tokens.push_back(token);
  }
  return tokens;
}

std::string spell(std::span<const Token> tokens) {
  std::string text;
  for (const Token &token : tokens) {
    if (token.followsSpace && !text.empty())
      text += ' ';
    text += token.text();
  }
  return text;
}

std::string quote(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n')
      literal += '\\';
    literal += c == '\n' ? 'n' : c;
  }
  return literal + '"';
}

std::string unquote(std::string_view literal) {
  std::string text;
  for (size_t i = literal.find('"') + 1; i + 1 < literal.size(); ++i) {
    i += literal[i] == '\\' && (literal[i + 1] == '"' || literal[i + 1] == '\\');
    text += literal[i];
  }
  return text;
}

} // namespace segue::frontend
