// `#include` and `#embed` (C23 6.10.3, 6.10.4).
#include <algorithm>

#include "frontend/preprocess/Condition.h"
#include "frontend/preprocess/Reader.h"

namespace segue::frontend {
namespace {

constexpr size_t maxIncludeDepth = 200;
constexpr size_t maxEmbeddedBytes = 8 << 20;

std::vector<Token> embeddedTokens(Context &context, const Embedding &embedding, llvm::StringRef bytes,
                                  const Token &place) {
  if (bytes.empty())
    return {embedding.ifEmpty.begin(), embedding.ifEmpty.end()};
  const Token comma = context.makeToken(TokenKind::Comma, ",", place);
  std::vector<Token> numbers;
  for (unsigned value = 0; value < 256; ++value)
    numbers.push_back(context.makeToken(TokenKind::Number, std::to_string(value), place));
  std::vector<Token> tokens(embedding.prefix.begin(), embedding.prefix.end());
  for (const unsigned char byte : bytes)
    tokens.insert(tokens.end(), {numbers[byte], comma});
  tokens.pop_back();
  tokens.append_range(embedding.suffix);
  return tokens;
}

} // namespace

std::optional<HeaderName> Reader::parseHeaderName() {
  const Token first = expander_.next();
  TokenList pieces{first};
  if (first.is(TokenKind::Less)) // From a macro.
    while (!pieces.back().is(TokenKind::Greater) && !pieces.back().is(TokenKind::End))
      pieces.push_back(expander_.next());
  const std::string text = spell(pieces);
  const bool isQuoted = first.is(TokenKind::String) && text.starts_with('"');
  if (text.size() > 2 && (isQuoted || (text.starts_with('<') && text.ends_with('>'))))
    return HeaderName{text.substr(1, text.size() - 2), isQuoted, first.location};
  context_.stop(first.location, "expected the name of a file, as in <name> or \"name\"");
  return std::nullopt;
}

std::optional<FoundFile> Reader::find(const HeaderName &header, bool skipsSearched) {
  return files_.find(header, file().found, skipsSearched);
}

void Reader::obeyInclude(const Token &directive) {
  std::optional<HeaderName> header;
  {
    const Expander::Excerpt operands(expander_, readLine(true), directive.location);
    header = parseHeaderName();
    if (const Token extra = expander_.next(); !extra.is(TokenKind::End))
      context_.warnings.warn(Warning::EndifLabels, extra.location,
                             "the text after the file's name is ignored; make it a comment");
  }
  if (header)
    include(*header, file().found, directive.isName("include_next"));
}

void Reader::include(const HeaderName &header, const FoundFile &includer, bool skipsSearched) {
  std::optional<FoundFile> found = files_.find(header, includer, skipsSearched);
  if (!found)
    return files_.reportMissing(header);
  SourceFile &source = *found->file;
  if (source.includeOnce || (source.guard && source.guard->macro))
    return;
  if (open_.size() > maxIncludeDepth) {
    context_.stop(header.location, "'#include' is nested more than {} deep; give '{}' an include guard",
                  maxIncludeDepth, header.name);
    return;
  }
  if (!source.text) {
    std::unique_ptr<llvm::MemoryBuffer> buffer = files_.read(*found, header.location);
    if (!buffer)
      return;
    source.text.emplace(std::move(buffer), context_.language, context_.diags);
  }
  open(std::move(*found), header.location);
}

/// The tokens up to the `)` that matches a `(` just read.
std::optional<TokenList> Reader::parseBalanced(const Token &parameter) {
  TokenList tokens;
  for (unsigned depth = 1;;) {
    const Token token = expander_.next();
    if (token.is(TokenKind::End)) {
      context_.stop(parameter.location, "the operand of '{}' never ends; add a ')'", parameter.text());
      return std::nullopt;
    }
    depth += int(token.is(TokenKind::LeftParen)) - int(token.is(TokenKind::RightParen));
    if (depth == 0)
      return tokens;
    tokens.push_back(token);
  }
}

std::optional<Embedding> Reader::parseEmbedding(TokenKind terminator) {
  std::optional<HeaderName> header = parseHeaderName();
  if (!header)
    return std::nullopt;
  Embedding embedding{std::move(*header)};
  for (Token token = expander_.next(); !token.is(terminator);) {
    const Token parameter = token;
    if (parameter.is(TokenKind::End)) {
      context_.stop(parameter.location, "expected ')' to end '__has_embed'");
      return std::nullopt;
    }
    token = expander_.next();
    if (!token.is(TokenKind::LeftParen)) {
      embedding.unknownParameter = embedding.unknownParameter.value_or(parameter);
      continue;
    }
    std::optional<TokenList> operand = parseBalanced(parameter);
    if (!operand)
      return std::nullopt;
    llvm::StringRef name = parameter.text();
    if (name.ends_with("__") && name.consume_front("__"))
      name.consume_back("__");
    if (name == "limit")
      embedding.limit = evaluate(context_, expander_, *this, *operand, parameter.location).value_or(0);
    else if (name == "prefix" || name == "suffix" || name == "if_empty")
      (name == "prefix" ? embedding.prefix : name == "suffix" ? embedding.suffix : embedding.ifEmpty) = *operand;
    else
      embedding.unknownParameter = embedding.unknownParameter.value_or(parameter);
    token = expander_.next();
  }
  return embedding;
}

void Reader::obeyEmbed(const Token &directive) {
  const Expander::Excerpt operands(expander_, readLine(true), directive.location);
  const std::optional<Embedding> embedding = parseEmbedding(TokenKind::End);
  if (!embedding)
    return;
  if (const auto &unknown = embedding->unknownParameter) {
    context_.stop(unknown->location, "'#embed' takes limit(), prefix(), suffix() and if_empty(), but not '{}'",
                  unknown->text());
    return;
  }
  const std::optional<FoundFile> found = find(embedding->header);
  if (!found)
    return files_.reportMissing(embedding->header);
  const std::unique_ptr<llvm::MemoryBuffer> buffer = files_.read(*found, directive.location);
  if (!buffer)
    return;
  const llvm::StringRef bytes = buffer->getBuffer().take_front(embedding->limit);
  if (bytes.size() > maxEmbeddedBytes) {
    context_.stop(directive.location, "'#embed' takes at most {} bytes, but '{}' has {}; read it at run time",
                  maxEmbeddedBytes, found->path, bytes.size());
    return;
  }
  ready_ = embeddedTokens(context_, *embedding, bytes, directive);
  std::ranges::reverse(ready_);
  if (!ready_.empty())
    ready_.back().startsLine = true;
}

} // namespace segue::frontend
