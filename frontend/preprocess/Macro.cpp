#include "frontend/preprocess/Macro.h"

#include <algorithm>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

namespace segue::frontend {
namespace {

class DefinitionParser {
public:
  DefinitionParser(Context &context, const Token &name, std::span<const Token> rest)
      : context_(context), rest_(rest), last_(name.location), macro_{.location = name.location} {}

  Macro *parse() {
    if (!rest_.empty() && !rest_[0].followsSpace && accept(TokenKind::LeftParen) && !parseParameters())
      return nullptr;
    macro_.written = keep(rest_);
    if (!parseBody(false))
      return nullptr;
    macro_.parameters = keep<Identifier *>(parameters_);
    macro_.body = keep<Macro::Element>(body_);
    return new (context_.arena) Macro(macro_);
  }

private:
  bool parseParameters() {
    macro_.kind = Macro::Kind::Function;
    if (accept(TokenKind::RightParen))
      return true;
    do {
      Identifier *name = nullptr;
      if (!rest_.empty() && rest_[0].is(TokenKind::Identifier))
        name = take().identifier;
      macro_.isVariadic = accept(TokenKind::Ellipsis);
      if (!name && !macro_.isVariadic)
        return failAtNext("expected the name of a macro parameter");
      parameters_.push_back(name ? name : &context_.identifiers.get("__VA_ARGS__"));
      if (!indices_.try_emplace(parameters_.back(), indices_.size()).second)
        return fail(segue::format("the macro has two parameters named '{}'", parameters_.back()->name));
    } while (!macro_.isVariadic && accept(TokenKind::Comma));
    return accept(TokenKind::RightParen) || failAtNext("expected ')' after the macro's parameters");
  }

  /// Reads to the end of the line, or to the `)` of the `__VA_OPT__` that it is in.
  bool parseBody(bool inOptional) {
    const size_t first = body_.size();
    for (int depth = 0; !rest_.empty();) {
      bool isPasted = false;
      while (accept(TokenKind::HashHash))
        isPasted = true;
      const bool ends = rest_.empty() || (inOptional && depth == 0 && rest_[0].is(TokenKind::RightParen));
      if (isPasted && (ends || body_.size() == first))
        return fail("'##' needs a token on each side");
      if (ends)
        return accept(TokenKind::RightParen);
      depth += int(rest_[0].is(TokenKind::LeftParen)) - int(rest_[0].is(TokenKind::RightParen));
      if (!parseElement(isPasted, inOptional))
        return false;
    }
    return !inOptional || fail("expected ')' to end '__VA_OPT__'");
  }

  bool parseElement(bool isPasted, bool inOptional) {
    Macro::Element element{.token = take(), .isPasted = isPasted};
    element.token.fromMacro = true;
    element.isQuoted = macro_.kind == Macro::Kind::Function && element.token.is(TokenKind::Hash);
    const Token operand = element.isQuoted && !rest_.empty() ? take() : element.token;
    if (auto found = operand.is(TokenKind::Identifier) ? indices_.find(operand.identifier) : indices_.end();
        found != indices_.end()) {
      element.kind = Macro::Element::Kind::Parameter;
      element.parameter = found->second;
    } else if (macro_.isVariadic && operand.isName("__VA_OPT__")) {
      return inOptional ? fail("'__VA_OPT__' cannot be nested") : parseOptional(element);
    } else if (element.isQuoted) {
      return fail("'#' must be followed by a parameter of the macro");
    }
    body_.push_back(element);
    return true;
  }

  bool parseOptional(Macro::Element element) {
    element.kind = Macro::Element::Kind::Optional;
    body_.push_back(element);
    const size_t first = body_.size();
    if (!accept(TokenKind::LeftParen))
      return fail("expected '(' after '__VA_OPT__'");
    if (!parseBody(true))
      return false;
    body_[first - 1].contents = body_.size() - first;
    return true;
  }

  Token take() {
    const Token token = rest_[0];
    rest_ = rest_.subspan(1);
    last_ = token.location;
    return token;
  }

  bool accept(TokenKind kind) {
    const bool found = !rest_.empty() && rest_[0].is(kind);
    if (found)
      take();
    return found;
  }

  bool fail(std::string_view message) {
    context_.diags.report(Severity::Error, last_, message);
    return false;
  }

  bool failAtNext(std::string_view message) {
    if (!rest_.empty())
      take();
    return fail(message);
  }

  template <class T> std::span<const T> keep(std::span<const T> items) {
    return llvm::ArrayRef(items.data(), items.size()).copy(context_.arena);
  }

  Context &context_;
  std::span<const Token> rest_;
  SourceLocation last_;
  Macro macro_;
  llvm::SmallVector<Identifier *> parameters_;
  llvm::SmallDenseMap<Identifier *, unsigned, 8> indices_;
  llvm::SmallVector<Macro::Element, 16> body_;
};

} // namespace

void defineMacro(Context &context, const Token &name, std::span<const Token> rest) {
  Macro *macro = DefinitionParser(context, name, rest).parse();
  if (!macro)
    return;
  const Macro *old = std::exchange(name.identifier->macro, macro);
  if (old && old->isBuiltIn())
    context.warnings.warn(Warning::BuiltinMacroRedefined, name.location, "the built-in macro '{}' is redefined",
                          name.text());
  else if (old && describe(*old) != describe(*macro))
    context.warnings.warn(Warning::MacroRedefined, name.location, "'{}' is redefined; '#undef' it first", name.text())
        .note(old->location, "the earlier definition is here");
}

void defineBuiltInMacros(Context &context) {
  using enum Macro::Kind;
  static constexpr std::pair<std::string_view, Macro::Kind> macros[]{
      {"__FILE__", File},
      {"__FILE_NAME__", FileName},
      {"__BASE_FILE__", BaseFile},
      {"__LINE__", Line},
      {"__COUNTER__", Counter},
      {"__INCLUDE_LEVEL__", IncludeLevel},
      {"__DATE__", Date},
      {"__TIME__", Time},
      {"__has_attribute", HasFeature},
      {"__has_c_attribute", HasFeature},
      {"__has_builtin", HasFeature},
      {"__has_include", HasInclude},
      {"__has_include_next", HasIncludeNext},
      {"__has_embed", HasEmbed},
      {"_Pragma", Pragma},
  };
  for (const auto &[name, kind] : macros)
    context.identifiers.get(name).macro = new (context.arena) Macro{.kind = kind};
}

std::string describe(const Macro &macro) {
  std::string parameters;
  for (const Identifier *parameter : macro.parameters)
    parameters +=
        segue::format("{}{}", parameters.empty() ? "" : ",", parameter->name == "__VA_ARGS__" ? "" : parameter->name);
  if (macro.kind == Macro::Kind::Function)
    parameters = '(' + parameters + (macro.isVariadic ? "...)" : ")");
  return parameters + ' ' + spell(macro.written);
}

} // namespace segue::frontend
