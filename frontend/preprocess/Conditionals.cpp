// Conditional inclusion (C23 6.10.2): `#if` and its kin, and skipping the groups that they leave out.
#include "frontend/preprocess/Condition.h"
#include "frontend/preprocess/Reader.h"

namespace segue::frontend {
namespace {

bool opensConditional(std::string_view name) { return name == "if" || name == "ifdef" || name == "ifndef"; }

bool startsBranch(std::string_view name) {
  return name == "else" || name == "elif" || name == "elifdef" || name == "elifndef";
}

} // namespace

/// Evaluates the condition of the branch that `directive` starts.
bool Reader::test(const Token &directive) {
  if (!directive.text().ends_with("def"))
    return evaluate(context_, expander_, *this, readLine(), directive.location).value_or(0) != 0;
  const std::optional<Token> name = readMacroName(directive);
  if (!name)
    return false;
  endDirective(directive);
  if (file().isUntouched && directive.isName("ifndef"))
    file().conditionals.back().guard = name->identifier;
  return (name->identifier->macro == nullptr) == directive.text().ends_with("ndef");
}

void Reader::obeyIf(const Token &directive) {
  file().conditionals.push_back({directive.location});
  file().conditionals.back().wasTaken = test(directive);
  if (!file().conditionals.back().wasTaken)
    skipGroups();
}

/// Whether the group after an `#else` or an `#elif` is the one to take.
bool Reader::startBranch(const Token &directive) {
  Conditional &conditional = file().conditionals.back();
  conditional.guard = nullptr;
  if (conditional.hasElse)
    context_.diags.error(directive.location, "'#{}' comes after '#else'", directive.text())
        .note(conditional.location, "the conditional starts here");
  if (directive.isName("else")) {
    conditional.hasElse = true;
    endDirective(directive);
    return !std::exchange(conditional.wasTaken, true);
  }
  if (conditional.wasTaken)
    return false;
  conditional.wasTaken = test(directive);
  return conditional.wasTaken;
}

void Reader::obeyElse(const Token &directive) {
  if (file().conditionals.empty())
    return obeyEndif(directive);
  if (!startBranch(directive))
    skipGroups();
}

void Reader::obeyEndif(const Token &directive) {
  if (file().conditionals.empty()) {
    context_.diags.error(directive.location, "'#{}' has no '#if' before it", directive.text());
    return ignore(directive);
  }
  file().guard = file().conditionals.back().guard;
  file().conditionals.pop_back();
  endDirective(directive);
}

/// Skips to the branch of the innermost conditional that is taken, or past its end.
void Reader::skipGroups() {
  Lexer &lexer = file().lexer;
  for (size_t depth = 0; !lexer.skipToDirective().is(TokenKind::End);) {
    const Token directive = lexer.nextOnLine();
    if (opensConditional(directive.text()))
      ++depth;
    else if (depth > 0)
      depth -= directive.isName("endif");
    else if (directive.isName("endif"))
      return obeyEndif(directive);
    else if (startsBranch(directive.text()) && startBranch(directive))
      return;
  }
}

} // namespace segue::frontend
