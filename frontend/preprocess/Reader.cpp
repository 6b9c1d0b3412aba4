#include "frontend/preprocess/Reader.h"

#include <algorithm>

#include "frontend/preprocess/Predefined.h"

namespace segue::frontend {
namespace {

constexpr unsigned maxFiles = (1 << 20) - 1; // As many as a SourceLocation can tell apart.

bool takesHeaderName(const Token &token) {
  const Macro *macro = token.is(TokenKind::Identifier) ? token.identifier->macro : nullptr;
  return macro && macro->isOperator() && macro->kind != Macro::Kind::Pragma;
}

} // namespace

Reader::Reader(Context &context, Expander &expander, std::unique_ptr<llvm::MemoryBuffer> mainFile)
    : context_(context), expander_(expander), files_(context) {
  context.mainFile = mainFile->getBufferIdentifier();
  defineBuiltInMacros(context);
  open(files_.addMainFile(std::move(mainFile)), {});
  if (context.options.preprocessed)
    return;
  forcedIncludes_ = context.options.forcedIncludes;
  // A file each, so that a stray quote, comment or backslash in one option cannot spoil the next.
  for (const PreprocessorOptions::MacroEdit &edit : llvm::reverse(context.options.macros))
    openText("<command line>", directiveFor(edit));
  openText("<built-in>", predefinitions(context.language, context.platform));
}

void Reader::openText(std::string name, std::string_view text) {
  SourceFile &made = madeUpFiles_.emplace_back();
  made.text.emplace(llvm::MemoryBuffer::getMemBufferCopy(text), context_.language, context_.diags);
  open({.file = &made, .path = std::move(name)}, {});
}

unsigned Reader::registerFile(std::string name, const FoundFile &found, int lineBias, SourceLocation where) {
  const unsigned id = context_.diags.addFile(std::move(name), found.file->text->written(), lineBias);
  if (id >= maxFiles)
    context_.stop(where, "more than {} files are included or named by '#line'; split the source", maxFiles);
  if (found.isSystem)
    context_.warnings.addSystemFile(id);
  return id;
}

void Reader::open(FoundFile found, SourceLocation where) {
  const SourceText &text = *found.file->text;
  const unsigned id = registerFile(found.path, found, 0, where);
  open_.push_back(
      {std::move(found), Lexer(text.joined(), text.splices(), id, context_.language, context_.identifiers)});
  context_.includeLevel = open_.size() - 1;
}

/// Leaves the current file at its end. False if it is the main one.
bool Reader::close() {
  if (const auto &comment = file().lexer.unclosedComment())
    context_.stop(*comment, "this comment never ends; add '*/'");
  else if (!file().conditionals.empty())
    context_.stop(file().conditionals.back().location, "this conditional never ends; add '#endif'");
  if (open_.size() == 1)
    return false;
  file().found.file->guard = file().guard;
  open_.pop_back();
  context_.includeLevel = open_.size() - 1;
  return true;
}

Token Reader::next() {
  while (!context_.stopped) {
    if (!ready_.empty()) {
      const Token token = ready_.back();
      ready_.pop_back();
      return token;
    }
    if (!forcedIncludes_.empty() && open_.size() == 1) {
      const std::string &name = forcedIncludes_.front();
      forcedIncludes_ = forcedIncludes_.subspan(1);
      include({.name = name, .isQuoted = true}, {}, false);
      continue;
    }
    OpenFile &current = file();
    const Token token = current.lexer.next();
    if (token.is(TokenKind::End)) {
      if (!close())
        return token;
      continue;
    }
    current.guard = nullptr;
    const bool isDirective = token.is(TokenKind::Hash) && token.startsLine;
    if (isDirective)
      obeyDirective();
    current.isUntouched = false;
    if (!isDirective)
      return token;
  }
  return {};
}

void Reader::obeyDirective() {
  static constexpr std::pair<std::string_view, void (Reader::*)(const Token &)> directives[]{
      {"define", &Reader::obeyDefine},
      {"if", &Reader::obeyIf},
      {"ifdef", &Reader::obeyIf},
      {"ifndef", &Reader::obeyIf},
      {"endif", &Reader::obeyEndif},
      {"else", &Reader::obeyElse},
      {"elif", &Reader::obeyElse},
      {"elifdef", &Reader::obeyElse},
      {"elifndef", &Reader::obeyElse},
      {"include", &Reader::obeyInclude},
      {"include_next", &Reader::obeyInclude},
      {"embed", &Reader::obeyEmbed},
      {"undef", &Reader::obeyUndef},
      {"line", &Reader::obeyLine},
      {"error", &Reader::obeyMessage},
      {"warning", &Reader::obeyMessage},
      {"pragma", &Reader::obeyPragmaDirective},
      {"ident", &Reader::ignore},
      {"sccs", &Reader::ignore},
  };
  const Token name = file().lexer.nextOnLine();
  if (name.is(TokenKind::EndOfLine))
    return;
  if (name.is(TokenKind::Number))
    return obeyLine(name);
  for (const auto &[spelling, obey] : directives)
    if (name.isName(spelling))
      return (this->*obey)(name);
  context_.diags.error(name.location, "'#{}' is not a preprocessing directive", name.text());
  ignore(name);
}

void Reader::ignore(const Token &) { file().lexer.skipLine(); }

TokenList Reader::readLine(bool startsWithHeaderName) {
  Lexer &lexer = file().lexer;
  TokenList tokens;
  for (bool mayBeHeaderName = startsWithHeaderName;;) {
    const std::optional<Token> header = mayBeHeaderName ? lexer.headerName() : std::nullopt;
    const Token token = header ? *header : lexer.nextOnLine();
    if (token.is(TokenKind::EndOfLine))
      return tokens;
    mayBeHeaderName = token.is(TokenKind::LeftParen) && !tokens.empty() && takesHeaderName(tokens.back());
    tokens.push_back(token);
  }
}

std::optional<Token> Reader::readMacroName(const Token &directive) {
  const Token name = file().lexer.nextOnLine();
  if (name.is(TokenKind::Identifier) && !name.isName("defined"))
    return name;
  context_.diags.error(name.location, "'#{}' needs the name of a macro", directive.text());
  ignore(directive);
  return std::nullopt;
}

void Reader::endDirective(const Token &directive) {
  if (const Token extra = file().lexer.nextOnLine(); !extra.is(TokenKind::EndOfLine)) {
    context_.warnings.warn(Warning::EndifLabels, extra.location, "the text after '#{}' is ignored; make it a comment",
                           directive.text());
    ignore(directive);
  }
}

void Reader::obeyDefine(const Token &directive) {
  if (const auto name = readMacroName(directive))
    defineMacro(context_, *name, readLine());
}

void Reader::obeyUndef(const Token &directive) {
  if (const auto name = readMacroName(directive)) {
    name->identifier->macro = nullptr;
    endDirective(directive);
  }
}

/// `#line 12 "name"`, or the `# 12 "name" flags` of preprocessed text, where the flag 3 means a system header.
void Reader::obeyLine(const Token &directive) {
  const bool isMarker = directive.is(TokenKind::Number);
  TokenList operands = expander_.expandAll(readLine());
  if (isMarker)
    operands.insert(operands.begin(), directive);
  std::string digits(operands.empty() ? "" : operands[0].text());
  std::erase(digits, '\'');
  int line = 0;
  if (llvm::StringRef(digits).getAsInteger(10, line) || (operands.size() > 1 && !operands[1].text().starts_with('"'))) {
    context_.diags.error(directive.location,
                         "'#line' needs a decimal line number, and then perhaps a file name in quotes");
    return;
  }
  FoundFile &found = file().found;
  if (isMarker && operands.size() > 1)
    found.isSystem =
        std::ranges::any_of(llvm::drop_begin(operands, 2), [](const Token &flag) { return flag.text() == "3"; });
  std::string name = operands.size() > 1 ? unquote(operands[1].text()) : context_.diags.fileName(directive.location);
  const int nextLine = int(file().lexer.nextOnLine().location.line) + 1;
  file().lexer.setFile(registerFile(std::move(name), found, line - nextLine, directive.location));
}

void Reader::obeyMessage(const Token &directive) {
  const std::string_view message = file().lexer.skipLine();
  if (directive.isName("error"))
    context_.diags.error(directive.location, "#error {}", message);
  else
    context_.warnings.warn(Warning::Cpp, directive.location, "#warning {}", message);
}

void Reader::obeyPragmaDirective(const Token &directive) {
  const TokenList tokens = obeyPragma(directive, readLine());
  ready_.assign(tokens.rbegin(), tokens.rend());
}

TokenList Reader::obeyPragma(const Token &introducer, std::span<const Token> tokens) {
  const std::string_view name = tokens.empty() ? "" : tokens[0].text();
  if (name == "once") {
    file().found.file->includeOnce = true;
    return {};
  }
  if ((name == "push_macro" || name == "pop_macro") && tokens.size() == 4 && tokens[2].is(TokenKind::String)) {
    Identifier &macroName = context_.identifiers.get(unquote(tokens[2].text()));
    std::vector<Macro *> &pushed = pushedMacros_[&macroName];
    if (name == "push_macro") {
      pushed.push_back(macroName.macro);
    } else if (!pushed.empty()) {
      macroName.macro = pushed.back();
      pushed.pop_back();
    }
    return {};
  }
  TokenList result{context_.makeToken(TokenKind::Pragma, "#pragma", introducer)};
  if (name == "pack") {
    result.push_back(tokens[0]);
    result.append(expander_.expandAll(tokens.subspan(1)));
  } else {
    result.append(tokens.begin(), tokens.end());
  }
  result.push_back(context_.makeToken(TokenKind::EndOfLine, "", result.back()));
  for (Token &token : result)
    token.neverExpands = true;
  return result;
}

} // namespace segue::frontend
