#include "frontend/preprocess/Expander.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>

#include <llvm/Support/Path.h>

#include "frontend/preprocess/Reader.h"

namespace segue::frontend {
namespace {

constexpr size_t maxWork = 20'000'000;
constexpr unsigned maxNesting = 1024;

/// Stands for an empty operand of `##` (C23 6.10.5.3).
bool isPlacemarker(const Token &token) { return token.is(TokenKind::End); }

std::string currentTime(const char *format) {
  const char *fixed = std::getenv("SOURCE_DATE_EPOCH");
  std::time_t seconds = std::time(nullptr);
  std::tm parts{};
  if (fixed && !llvm::StringRef(fixed).getAsInteger(10, seconds))
    gmtime_r(&seconds, &parts);
  else
    localtime_r(&seconds, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

} // namespace

/// One use of a macro: its arguments, and its body with them put in.
class Expander::Invocation {
public:
  Invocation(Expander &expander, const Token &name)
      : expander_(expander), context_(expander.context_), name_(name), macro_(*name.identifier->macro) {}

  /// Reads from after the `(` to the `)`.
  bool readArguments() {
    arguments_.emplace_back();
    for (unsigned depth = 0;;) {
      Token token = expander_.nextUnexpanded();
      token.startsLine = false;
      if (token.is(TokenKind::End)) {
        context_.stop(name_.location, "the arguments of the macro '{}' never end; add a ')'", name_.text());
        return false;
      }
      if (depth == 0 && token.is(TokenKind::RightParen))
        return checkCount();
      depth += int(token.is(TokenKind::LeftParen)) - int(token.is(TokenKind::RightParen));
      if (depth == 0 && token.is(TokenKind::Comma) &&
          !(macro_.isVariadic && arguments_.size() == macro_.parameters.size()))
        arguments_.emplace_back();
      else
        arguments_.back().written.push_back(token);
    }
  }

  TokenList replacement() {
    TokenList tokens;
    substitute(macro_.body, tokens);
    llvm::erase_if(tokens, isPlacemarker);
    return tokens;
  }

private:
  using Element = Macro::Element;

  struct Argument {
    TokenList written;
    std::optional<TokenList> expanded;
  };

  bool checkCount() {
    const size_t wanted = macro_.parameters.size();
    const bool hasNone = arguments_.size() == 1 && arguments_[0].written.empty();
    omitsVariadic_ =
        macro_.isVariadic && (arguments_.size() + 1 == wanted || (wanted == 1 && hasNone && context_.language.gnu));
    if (arguments_.size() == wanted || omitsVariadic_ || (wanted == 0 && hasNone)) {
      arguments_.resize(wanted);
      return true;
    }
    const size_t least = wanted - macro_.isVariadic;
    context_.diags
        .error(name_.location, "the macro '{}' takes {}{} argument{}, but is given {}", name_.text(),
               macro_.isVariadic ? "at least " : "", least, least == 1 ? "" : "s", hasNone ? 0 : arguments_.size())
        .note(macro_.location, "it is defined here");
    return false;
  }

  std::span<const Token> expanded(size_t parameter) {
    Argument &argument = arguments_[parameter];
    if (!argument.expanded)
      argument.expanded = expander_.expandAll(argument.written);
    return *argument.expanded;
  }

  void substitute(std::span<const Element> body, TokenList &out) {
    for (size_t i = 0, next = 0; i < body.size() && !context_.stopped; i = next) {
      const Element &element = body[i];
      next = i + 1 + element.contents;
      Token single = element.token;
      single.location = name_.location;
      TokenList optional;
      std::span<const Token> operand(&single, 1);
      if (element.kind == Element::Kind::Parameter) {
        const bool asWritten = element.isQuoted || element.isPasted || (next < body.size() && body[next].isPasted);
        operand = asWritten ? arguments_[element.parameter].written : expanded(element.parameter);
      } else if (element.kind == Element::Kind::Optional) {
        if (!expanded(arguments_.size() - 1).empty())
          substitute(body.subspan(i + 1, element.contents), optional);
        operand = optional;
      }
      if (element.isQuoted) {
        single = stringize(operand, single);
        operand = {&single, 1};
      }
      if (expander_.spend(operand.size(), name_))
        append(element, operand, out);
    }
  }

  void append(const Element &element, std::span<const Token> operand, TokenList &out) {
    const size_t first = out.size();
    const bool isCommaElision = element.isPasted && !element.isQuoted && element.kind == Element::Kind::Parameter &&
                                macro_.isVariadic && element.parameter + 1 == arguments_.size() &&
                                out.back().is(TokenKind::Comma);
    if (isCommaElision && omitsVariadic_) { // GNU: `, ## __VA_ARGS__` drops the comma when nothing follows it.
      out.back().kind = TokenKind::End;
    } else if (element.isPasted && !isCommaElision && !operand.empty() && paste(out.back(), operand.front())) {
      out.append(operand.begin() + 1, operand.end());
    } else if (element.isPasted) {
      out.append(operand.begin(), operand.end());
    } else {
      const bool followsGap = first && isPlacemarker(out.back()) && out.back().followsSpace;
      if (operand.empty())
        out.emplace_back();
      out.append(operand.begin(), operand.end());
      out[first].followsSpace = element.token.followsSpace || followsGap;
    }
  }

  bool paste(Token &left, const Token &right) {
    if (isPlacemarker(right))
      return true;
    Token joined = right;
    if (!isPlacemarker(left)) {
      const std::string text = std::string(left.text()).append(right.text());
      expander_.spend(text.size(), name_);
      const std::vector<Token> tokens = context_.tokenize(text, left);
      if (tokens.size() != 1 || tokens[0].length != text.size()) {
        context_.diags.error(name_.location, "pasting '{}' and '{}' does not give one token", left.text(), right.text())
            .note(macro_.location, "remove the '##' from the definition of '{}'", name_.text());
        return false;
      }
      joined = tokens[0];
    }
    joined.followsSpace = left.followsSpace;
    left = joined;
    return true;
  }

  Token stringize(std::span<const Token> tokens, const Token &place) {
    std::string text = "\"";
    for (const Token &token : tokens) {
      if (isPlacemarker(token))
        continue;
      if (token.followsSpace && text.size() > 1)
        text += ' ';
      if (token.is(TokenKind::String) || token.is(TokenKind::Character) || token.text().contains('"'))
        text += llvm::StringRef(quote(token.text())).drop_front().drop_back();
      else
        text += token.text();
    }
    if ((text.size() - text.find_last_not_of('\\')) % 2 == 0) // A stray backslash would escape the closing quote.
      text.pop_back();
    expander_.spend(text.size(), name_);
    return context_.makeToken(TokenKind::String, text + '"', place);
  }

  Expander &expander_;
  Context &context_;
  const Token &name_;
  const Macro &macro_;
  llvm::SmallVector<Argument, 3> arguments_;
  bool omitsVariadic_ = false;
};

Expander::Excerpt::Excerpt(Expander &expander, std::span<const Token> tokens, SourceLocation end)
    : expander_(expander), height_(expander.stack_.size()), spacing_(std::exchange(expander.spacing_, {})) {
  expander.stack_.emplace_back().location = end;
  expander.insert(tokens);
}

Expander::Excerpt::~Excerpt() {
  expander_.stack_.resize(height_ + 1);
  expander_.endExpansions();
  expander_.stack_.pop_back();
  expander_.spacing_ = spacing_;
}

void Expander::insert(std::span<const Token> tokens) { stack_.insert(stack_.end(), tokens.rbegin(), tokens.rend()); }

void Expander::endExpansions() {
  for (; !expansions_.empty() && expansions_.back().height >= stack_.size(); expansions_.pop_back())
    expansions_.back().macro->isExpanding = false;
}

Token Expander::nextUnexpanded() {
  endExpansions();
  if (context_.stopped)
    return {};
  if (stack_.empty()) {
    work_ = 0;
    return source_.next();
  }
  Token token = stack_.back();
  if (!token.is(TokenKind::End))
    stack_.pop_back();
  if (token.is(TokenKind::Identifier) && token.identifier->macro && token.identifier->macro->isExpanding)
    token.neverExpands = true;
  return token;
}

Token Expander::next() {
  while (true) {
    Token token = nextUnexpanded();
    token.startsLine |= spacing_.startsLine;
    token.followsSpace |= spacing_.followsSpace;
    spacing_ = {};
    if (!token.is(TokenKind::Identifier) || !token.identifier->macro || token.neverExpands || !expand(token))
      return token;
  }
}

TokenList Expander::expandAll(std::span<const Token> tokens) {
  const auto isMacro = [](const Token &token) { return token.is(TokenKind::Identifier) && token.identifier->macro; };
  if (std::ranges::none_of(tokens, isMacro))
    return {tokens.begin(), tokens.end()};
  if (++nesting_ > maxNesting)
    context_.stop(tokens[0].location, "macro arguments are nested more than {} deep; split the expression", maxNesting);
  TokenList result;
  const Excerpt excerpt(*this, tokens, tokens.back().location);
  for (Token token = next(); !token.is(TokenKind::End); token = next())
    result.push_back(token);
  --nesting_;
  return result;
}

bool Expander::acceptLeftParen() {
  const Token token = nextUnexpanded();
  if (!token.is(TokenKind::LeftParen) && !token.is(TokenKind::End))
    stack_.push_back(token);
  return token.is(TokenKind::LeftParen);
}

/// Pushes what `name` stands for, unless it turns out not to be a use of its macro.
bool Expander::expand(const Token &name) {
  Macro &macro = *name.identifier->macro;
  if (macro.isOperator() || context_.options.preprocessed)
    return false;
  if (macro.isBuiltIn()) {
    stack_.push_back(expandBuiltIn(name));
    return true;
  }
  Invocation invocation(*this, name);
  if (macro.kind == Macro::Kind::Function) {
    if (!acceptLeftParen())
      return false;
    if (!invocation.readArguments()) { // The parser is least likely to complain of a number as well.
      stack_.push_back(context_.makeToken(TokenKind::Number, "0", name));
      return true;
    }
  }
  TokenList tokens = invocation.replacement();
  if (!tokens.empty())
    tokens.front().followsSpace = false;
  passSpacing(name);
  spend(1, name);
  macro.isExpanding = true;
  expansions_.push_back({&macro, stack_.size()});
  insert(tokens);
  return true;
}

bool Expander::spend(size_t work, const Token &name) {
  if ((work_ += work) > maxWork)
    context_.stop(name.location, "this macro expands to more than {} tokens; split it up", maxWork);
  return !context_.stopped;
}

Token Expander::expandBuiltIn(const Token &name) {
  const auto string = [&](std::string_view text) { return context_.makeToken(TokenKind::String, quote(text), name); };
  const auto number = [&](long value) { return context_.makeToken(TokenKind::Number, std::to_string(value), name); };
  switch (name.identifier->macro->kind) {
  case Macro::Kind::File: return string(context_.diags.fileName(name.location));
  case Macro::Kind::FileName: return string(llvm::sys::path::filename(context_.diags.fileName(name.location)));
  case Macro::Kind::BaseFile: return string(context_.mainFile);
  case Macro::Kind::Line: return number(context_.diags.shownLine(name.location));
  case Macro::Kind::Counter: return number(counter_++);
  case Macro::Kind::IncludeLevel: return number(context_.includeLevel);
  case Macro::Kind::Date: return string(currentTime("%b %e %Y"));
  case Macro::Kind::Time: return string(currentTime("%T"));
  default: return number(testFeature(name));
  }
}

long Expander::testFeature(const Token &query) {
  std::string name;
  Token token;
  if (acceptLeftParen())
    for (token = nextUnexpanded(); !token.is(TokenKind::RightParen) && !token.is(TokenKind::End);
         token = nextUnexpanded())
      name += token.text();
  if (!token.is(TokenKind::RightParen) || name.empty()) {
    context_.diags.error(query.location, "'{}' needs a name in parentheses", query.text());
    return 0;
  }
  return context_.featureTest ? context_.featureTest(query.text(), name) : 0;
}

} // namespace segue::frontend
