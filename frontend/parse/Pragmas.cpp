// `#pragma pack`, and its relatives.
#include "frontend/parse/Pragmas.h"

namespace segue::frontend {

void Pragmas::obey(llvm::ArrayRef<Token> words) {
  if (words.empty())
    return;
  const Token &name = words.front();
  // These only tune a compiler's messages or its speed.
  constexpr auto harmless = std::to_array<std::string_view>({"STDC", "GCC", "warn", "argsused", "hdrstop"});
  if (name.isName("pack")) {
    if (!pack(words.drop_front()))
      context_.warn(Warning::Pragmas, name.location, "this '#pragma pack' is not understood, and is ignored")
          .note("write 'pack(N)', 'pack()', 'pack(push, N)' or 'pack(pop)', where N is 1, 2, 4, 8 or 16");
  } else if (name.isName("option")) {
    option(words.drop_front());
  } else if (!llvm::is_contained(harmless, name.text())) {
    context_.warn(Warning::UnknownPragmas, name.location, "'#pragma {}' is ignored", name.text());
  }
}

/// pack ( [push | pop] [, name] [, number] )
bool Pragmas::pack(llvm::ArrayRef<Token> words) {
  if (!words.empty() && words.back().is(TokenKind::Semicolon))
    words = words.drop_back();
  if (words.size() < 2 || !words.front().is(TokenKind::LeftParen) || !words.back().is(TokenKind::RightParen))
    return false;
  bool pushes = false, pops = false;
  Identifier *name = nullptr;
  unsigned bytes = 0;
  for (const Token &word : words.drop_front().drop_back()) {
    const llvm::StringRef text = llvm::StringRef(word.text()).ltrim('_');
    if (text == "push" || text == "pop")
      (text == "push" ? pushes : pops) = true;
    else if (word.is(TokenKind::Identifier) && (pushes || pops))
      name = word.identifier;
    else if (!word.is(TokenKind::Comma) && (text.getAsInteger(0, bytes) || bytes > 16 || bytes & (bytes - 1)))
      return false;
  }
  if (pushes)
    saved_.push_back({name, packing_});
  else if (pops)
    pop(words.front().location, name);
  else
    packing_ = context_.types.platform().defaultPacking;
  if (bytes)
    packing_ = bytes;
  return true;
}

void Pragmas::pop(SourceLocation where, const Identifier *name) {
  const auto found =
      llvm::find_if(llvm::reverse(saved_), [&](const Saved &saved) { return !name || saved.name == name; });
  if (found == saved_.rend()) {
    context_.warn(Warning::Pragmas, where, "'#pragma pack(pop)' has no 'push' to match");
    return;
  }
  packing_ = found->packing;
  saved_.erase(std::prev(found.base()), saved_.end());
}

/// Of Borland's options only `-a` changes what a program means: `-a` and `-a2` align to words, `-a-` and `-a1` to
/// bytes, and `-a.` restores the default.
void Pragmas::option(llvm::ArrayRef<Token> words) {
  std::string text;
  for (const Token &word : words)
    text += (word.followsSpace ? " " : "") + std::string(word.text());
  for (const llvm::StringRef option : llvm::split(text, ' ')) {
    if (option == "-a" || option == "-a2")
      packing_ = 2;
    else if (option == "-a-" || option == "-a1")
      packing_ = 1;
    else if (option == "-a.")
      packing_ = context_.types.platform().defaultPacking;
  }
}

} // namespace segue::frontend
