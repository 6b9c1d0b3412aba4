// MASM's text macros, macros, repeats and conditionals. All of them work on text, before a statement is parsed.
#include "targets/i8086/assembler/masm/Parser.h"

namespace segue::i8086::masm {
namespace {

using assembler::Scanner;

constexpr size_t lineLengthLimit = 1 << 20;

/// Replaces each name for which `replacement` has text. In a macro's body, `&` joins a name to its neighbours, and is
/// the only way to mark one inside a string.
std::string substitute(llvm::StringRef line, bool isMacroBody,
                       llvm::function_ref<std::optional<std::string>(llvm::StringRef)> replacement) {
  std::string result;
  char quote = 0;
  bool followsJoin = false;
  while (!line.empty()) {
    const size_t length = line.front() == '.' ? 0 : nameLength(line);
    const llvm::StringRef token =
        line.take_front(length ? length : std::max<size_t>(1, line.take_while(llvm::isAlnum).size()));
    line = line.drop_front(token.size());
    const bool isJoined = isMacroBody && (followsJoin || line.starts_with('&'));
    const std::optional<std::string> text = length && (!quote || isJoined) ? replacement(token) : std::nullopt;
    if (text && isJoined && result.ends_with('&'))
      result.pop_back();
    followsJoin = text ? isMacroBody && line.consume_front("&") : token == "&";
    result += text ? llvm::StringRef(*text) : token;
    if (quote ? token.front() == quote : llvm::StringRef("'\"`").contains(token.front()))
      quote = quote ? '\0' : token.front();
    if (result.size() > line.size() + lineLengthLimit && text)
      throw assembler::Overload("this line grows past 1 MB as it is expanded", "look for a macro that uses itself");
  }
  return result;
}

int blockNesting(llvm::StringRef line) {
  static constexpr auto openers = std::to_array<std::string_view>({"rept", "repeat", "irp", "irpc"});
  Scanner in(nameLength, line);
  std::string first = in.takeName().lower();
  while (in.accept("&"))
    in.takeName();
  if (in.accept(":"))
    first = in.takeName().lower();
  if (first == "endm")
    return -1;
  return std::ranges::contains(openers, first) || in.acceptWord("macro");
}

} // namespace

std::string Parser::expandTexts(llvm::StringRef line, unsigned depth) {
  if (depth > 20)
    throw assembler::Overload("text macros nest more than 20 deep", "look for one that uses itself");
  return substitute(line, false, [&](llvm::StringRef name) -> std::optional<std::string> {
    const auto text = state_.texts.find(name.lower());
    if (text == state_.texts.end())
      return std::nullopt;
    charge(16);
    return expandTexts(text->second, depth + 1);
  });
}

/// Handles the statement if it is IF, ELSE or one of their kin.
bool Parser::conditional(llvm::StringRef keyword) {
  static constexpr auto tests =
      std::to_array<std::string_view>({"", "e", "def", "ndef", "b", "nb", "idn", "idni", "dif", "difi", "1", "2"});
  llvm::StringRef test = keyword;
  const bool isAlternative = test.consume_front("else");
  const bool hasTest = test.consume_front("if") && std::ranges::contains(tests, std::string_view(test));
  if (!hasTest && keyword != "else" && keyword != "endif")
    return false;
  in.takeName();
  const auto evaluate = [&] { return condition(test); };
  if (keyword == "endif")
    source.endIf();
  else if (!hasTest)
    source.otherwise();
  else if (isAlternative)
    source.elseIf(evaluate);
  else
    source.beginIf(where, evaluate);
  if (!hasTest)
    in.expectEnd();
  return true;
}

bool Parser::condition(llvm::StringRef test) {
  bool holds = true; // Every pass is both the first and the second.
  if (test.ends_with("def")) {
    const std::string name = scoped(in.symbolName());
    const std::string keyword = llvm::StringRef(name).lower();
    holds = isDefinedSoFar(name) || state_.texts.contains(keyword) || state_.macros.contains(keyword);
    holds ^= test == "ndef";
  } else if (test.ends_with("b")) {
    holds = llvm::StringRef(textArgument()).trim().empty() == (test == "b");
  } else if (test.starts_with("idn") || test.starts_with("dif")) {
    const std::string left = textArgument();
    in.expect(",");
    const std::string right = textArgument();
    holds = (test.ends_with("i") ? llvm::StringRef(left).equals_insensitive(right) : left == right) ^ (test[0] == 'd');
  } else if (test.empty() || test == "e") {
    line_ = expandTexts(in.rest());
    in.resumeAt(line_);
    holds = (constant() != 0) == test.empty();
  }
  in.expectEnd();
  return holds;
}

/// Text, or after `%` the digits of an expression's value.
std::string Parser::textArgument() {
  if (!in.accept("%"))
    return in.argument();
  const std::string text = expandTexts(in.argument());
  const llvm::StringRef rest = in.rest();
  in.resumeAt(text);
  const int64_t value = constant();
  in.expectEnd();
  in.resumeAt(rest);
  return std::to_string(value);
}

/// EQU makes a constant of an expression, and a text macro of anything else.
void Parser::equate(const Statement &statement) {
  const std::string keyword = llvm::StringRef(statement.name).lower();
  if (in.peek() == '<' || statement.keyword == "textequ") {
    state_.texts[keyword] = in.peek() == '<' ? in.argument() : expandTexts(textArgument());
    return;
  }
  const llvm::StringRef text = in.takeRest();
  line_ = expandTexts(text);
  in.resumeAt(line_);
  std::optional<Term> term;
  try {
    term = expression();
    in.expectEnd();
  } catch (const assembler::Overload &) {
    throw;
  } catch (const Mistake &) {
    term.reset();
    in.takeRest();
  }
  if (term && !state_.texts.contains(keyword))
    define(scoped(statement.name), Binding::Constant, *term);
  else
    state_.texts[keyword] = text.str();
}

Parser::Macro Parser::readMacro() {
  Macro macro;
  for (assembler::Line line : source.readBlock("'endm'", blockNesting)) {
    line.text = assembler::withoutComment(line.text);
    Scanner words(nameLength, line.text);
    if (words.atEnd())
      continue;
    if (macro.body.empty() && words.acceptWord("local"))
      macro.locals.append_range(words.arguments());
    else
      macro.body.push_back(line);
  }
  return macro;
}

void Parser::expand(const Macro &macro, int64_t count, llvm::function_ref<std::string(int64_t, size_t)> value) {
  const unsigned firstLocal = state_.macroLocals;
  state_.macroLocals += count * macro.locals.size();
  source.expand(macro.body, count, where, [&](llvm::StringRef line, int64_t copy) {
    return substitute(line, true, [&](llvm::StringRef name) -> std::optional<std::string> {
      for (const auto [index, parameter] : std::views::enumerate(macro.parameters))
        if (name.equals_insensitive(parameter.name))
          return value(copy, index);
      for (const auto [index, local] : std::views::enumerate(macro.locals))
        if (name.equals_insensitive(local))
          return segue::format("??{:04X}", firstLocal + (copy * macro.locals.size()) + index);
      return std::nullopt;
    });
  });
}

/// name MACRO [parameter[:REQ | :VARARG | :=default], ...]
void Parser::defineMacro(const Statement &statement) {
  Macro macro = readMacro();
  for (bool more = !in.atEnd(); more; more = in.accept(",")) {
    Macro::Parameter parameter{in.symbolName()};
    if (in.accept(":=")) {
      parameter.fallback = in.argument();
    } else if (in.accept(":")) {
      parameter.isRequired = in.acceptWord("req");
      parameter.takesRest = in.acceptWord("vararg");
    }
    macro.parameters.push_back(std::move(parameter));
  }
  state_.macros[llvm::StringRef(statement.name).lower()] = std::move(macro);
}

void Parser::invoke(const Macro &macro) {
  std::vector<std::string> arguments;
  for (const Macro::Parameter &parameter : macro.parameters) {
    const std::string text = parameter.takesRest ? in.takeRest().str() : textArgument();
    if (text.empty() && parameter.isRequired)
      throw Mistake(segue::format("the macro needs an argument for '{}'", parameter.name));
    arguments.push_back(text.empty() ? parameter.fallback : text);
    in.accept(",");
  }
  if (!in.atEnd())
    throw Mistake(segue::format("the macro takes at most {} arguments", macro.parameters.size()),
                  "put an argument that holds commas between '<' and '>'");
  expand(macro, 1, [&](int64_t, size_t parameter) { return arguments[parameter]; });
}

void Parser::repeat(const Statement &) {
  const Macro macro = readMacro();
  expand(macro, constant(), {});
}

/// IRP name, <items> or IRPC name, characters
void Parser::iterate(const Statement &statement) {
  Macro macro = readMacro();
  macro.parameters.push_back({in.symbolName()});
  in.expect(",");
  const std::string list = in.argument();
  std::vector<std::string> items;
  if (statement.keyword == "irp")
    items = Scanner(nameLength, list).arguments();
  else
    for (const char character : list)
      items.emplace_back(1, character);
  expand(macro, std::ssize(items), [&](int64_t copy, size_t) { return items[copy]; });
}

void Parser::exitMacro(const Statement &) { source.exitExpansion(); }

void Parser::purge(const Statement &) {
  for (const std::string &name : in.arguments())
    state_.macros.erase(llvm::StringRef(name).lower());
}

void Parser::include(const Statement &) {
  source.include(in.atString() ? in.string() : in.takeRest().ltrim('<').rtrim('>').str(), where);
}

/// COMMENT, a character, and any lines up to the one that has it again.
void Parser::comment(const Statement &) {
  const char delimiter = in.peek();
  if (!in.takeRest().substr(1).contains(delimiter))
    source.readBlock(segue::format("'{}'", delimiter),
                     [&](llvm::StringRef line) { return -int(line.contains(delimiter)); });
}

void Parser::fail(const Statement &) {
  throw Mistake(in.atEnd() ? "the source asks for an error here" : in.takeRest().trim("<>'\"").str());
}

} // namespace segue::i8086::masm
