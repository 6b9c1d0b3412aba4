// Motorola statements: their fields, macros and conditionals, and the directives that define and share names.
#include "targets/m68k/assembler/motorola/Parser.h"

#include "targets/m68k/assembler/Coding.h"

namespace segue::m68k::motorola {
namespace {

using assembler::Scanner;

/// The operands end at a blank, after which is a comment, unless the blank is beside a comma or around an operator.
llvm::StringRef withoutTrailingComment(llvm::StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (llvm::StringRef("'\"`").contains(text[at]))
      at = std::min(text.find(text[at], at + 1), text.size() - 1);
    depth += int(text[at] == '(') - int(text[at] == ')');
    if (!llvm::isSpace(text[at]) || depth > 0)
      continue;
    const llvm::StringRef before = text.take_front(at).rtrim();
    const llvm::StringRef after = text.drop_front(at).ltrim();
    const llvm::StringRef operation =
        after.take_while([](char next) { return llvm::StringRef("+-*/%&|^<>=!").contains(next); });
    if (!operation.empty() && text.substr(at + 1).starts_with(operation.str() + " ") && !before.ends_with(')') &&
        !before.ends_with('+'))
      at += operation.size() + 1;
    else if (!before.ends_with(',') && !after.starts_with(','))
      return before;
  }
  return text;
}

/// Replaces `\0` (the size), `\1` to `\9` and `\a` on (the arguments), `\#` or NARG (their number) and `\@`.
std::string substitute(llvm::StringRef line, llvm::ArrayRef<std::string> arguments, unsigned expansion) {
  std::string result;
  while (!line.empty()) {
    const size_t length = std::max<size_t>(1, nameLength(line));
    const char code = line.starts_with('\\') && line.size() > 1 ? line[1] : '\0';
    const size_t index = llvm::isDigit(code) ? code - '0' : llvm::isLower(code) ? code - 'a' + 10 : arguments.size();
    const bool isEscape = code == '@' || code == '#' || llvm::isDigit(code) || index < arguments.size();
    if (code == '@')
      result += segue::format("_{:04}", expansion);
    else if (code == '#' || line.take_front(length) == "NARG")
      result += std::to_string(arguments.size() - 1);
    else if (isEscape)
      result += index < arguments.size() ? arguments[index] : "";
    else
      result += line.take_front(length);
    line = line.drop_front(isEscape ? 2 : length);
  }
  return result;
}

auto nestingOf(std::string_view opener, std::string_view closer) {
  return [=](llvm::StringRef line) {
    const std::string keyword = Statement::read(line).keyword;
    return int(keyword == opener) - int(keyword == closer);
  };
}

} // namespace

size_t nameLength(llvm::StringRef text) {
  const auto isLetter = [](char character) {
    return llvm::isAlnum(character) || character == '_' || character == '@' || character == '$';
  };
  if (text.empty() || text.front() == '$' || text.front() == '@')
    return 0;
  if (const size_t digits = text.take_while(llvm::isDigit).size())
    return text.substr(digits).starts_with('$') ? digits + 1 : 0;
  const size_t dot = text.size() > 1 && text.front() == '.' && isLetter(text[1]);
  return std::find_if_not(text.begin() + dot, text.end(), isLetter) - text.begin();
}

Statement Statement::read(llvm::StringRef line) {
  Statement statement;
  Scanner in(nameLength, assembler::withoutComment(line));
  if (in.atEnd() || in.peek() == '*')
    return statement;
  const llvm::StringRef start = in.rest();
  statement.isLabelQuoted = start.starts_with('`') && start.find('`', 1) - 2 < start.size();
  statement.label = statement.isLabelQuoted ? in.symbolName() : in.takeName().str();
  if (in.rest().starts_with(':')) {
    in.resumeAt(in.rest().ltrim(':'));
  } else if (llvm::isSpace(line.front()) && in.peek() != '=') {
    statement.label.clear();
    in.resumeAt(start);
  }
  if (in.peek() == '*')
    return statement;
  statement.keyword = in.accept("=") ? "=" : in.takeName().ltrim('.').lower();
  if (statement.keyword != "=" && in.rest().starts_with('.') && in.accept("."))
    statement.suffix = in.takeDigits();
  statement.operands = in.takeRest();
  return statement;
}

unsigned Statement::size(unsigned usual) const {
  const size_t index = suffix.size() == 1 ? llvm::StringRef("sbwl").find_insensitive(suffix) : llvm::StringRef::npos;
  if (!suffix.empty() && index == llvm::StringRef::npos)
    throw Mistake(segue::format("'.{}' is not a size", suffix), "use '.b', '.w' or '.l'");
  return suffix.empty() ? usual : std::array{1U, 1U, 2U, 4U}[index];
}

const Parser::Directive *Parser::findDirective(llvm::StringRef keyword) {
  using enum Directive::Label;
  static constexpr auto directives = std::to_array<Directive>({
      {"dc", &Parser::constants, Aligned},
      {"dcu", &Parser::constants},
      {"ds", &Parser::block, Aligned},
      {"dcb", &Parser::block, Aligned},
      {"even", &Parser::align, Aligned},
      {"cnop", &Parser::align},
      {"align", &Parser::align},
      {"org", &Parser::origin},
      {"incbin", &Parser::binary},
      {"section", &Parser::section},
      {"text", &Parser::section},
      {"code", &Parser::section},
      {"data", &Parser::section},
      {"rodata", &Parser::section},
      {"bss", &Parser::section},
      {"piece", &Parser::piece},
      {"equ", &Parser::equate, Taken},
      {"=", &Parser::equate, Taken},
      {"set", &Parser::equate, Taken},
      {"equr", &Parser::equate, Taken},
      {"reg", &Parser::equate, Taken},
      {"rs", &Parser::structure, Taken},
      {"rsreset", &Parser::structure},
      {"rsset", &Parser::structure},
      {"xdef", &Parser::exports},
      {"public", &Parser::exports},
      {"global", &Parser::exports},
      {"globl", &Parser::exports},
      {"weak", &Parser::exports},
      {"xref", &Parser::externals},
      {"extern", &Parser::externals},
      {"comm", &Parser::common},
      {"macro", &Parser::defineMacro, Taken},
      {"rept", &Parser::repeat},
      {"mexit", &Parser::exitMacro},
      {"include", &Parser::include},
      {"abi", &Parser::abi},
      {"fail", &Parser::fail},
      {"end", &Parser::end},
      // Listings, and what is always so.
      {"list", &Parser::ignore},
      {"nolist", &Parser::ignore},
      {"ttl", &Parser::ignore},
      {"page", &Parser::ignore},
      {"mc68000", &Parser::ignore},
  });
  const auto *found = std::ranges::find(directives, std::string_view(keyword), &Directive::keyword);
  return found == directives.end() ? nullptr : found;
}

void Parser::beginPass() {
  state_ = {};
  for (const auto &[name, text] : options.defines) {
    in.resumeAt(text);
    define(name, Binding::Variable, Term::number(constant()));
    in.expectEnd();
  }
}

void Parser::endPass() {
  for (const Export &entry : state_.exports)
    attempt(entry.where, [&] { makePublic(lookUp(entry.name), entry.name, entry.isWeak); });
}

void Parser::statement(llvm::StringRef line) {
  const Statement statement = Statement::read(line);
  in.resumeAt(withoutTrailingComment(statement.operands));
  if (conditional(statement) || source.isSkipping())
    return;
  if (const auto macro = state_.macros.find(statement.keyword); macro != state_.macros.end()) {
    placeLabel(statement);
    invoke(statement, macro->second);
  } else if (const std::optional<Mnemonic> mnemonic = findMnemonic(statement.keyword)) {
    instruction(statement, *mnemonic);
  } else if (const Directive *directive = findDirective(statement.keyword)) {
    if (directive->label == Directive::Aligned && statement.size() > 1)
      makeEven();
    if (directive->label != Directive::Taken)
      placeLabel(statement);
    (this->*directive->handler)(statement);
  } else {
    placeLabel(statement);
    if (!statement.keyword.empty())
      throw Mistake(segue::format("'{}' is not an instruction of the 68000, a directive or a macro", statement.keyword),
                    "correct its spelling; a label starts its line or ends with a colon, and an instruction does not");
  }
  in.expectEnd();
}

std::string Parser::scoped(const std::string &name) const {
  return isLocalName(name) ? segue::format("{}{}{}", name, '\0', state_.scope) : name;
}

std::string Parser::labelOf(const Statement &statement) const {
  if (statement.label.empty())
    throw Mistake(segue::format("'{}' needs a name before it", statement.keyword));
  if (statement.isLabelQuoted)
    return statement.label;
  if (findRegister(llvm::StringRef(statement.label).lower()) != Reg::None)
    throw Mistake(segue::format("'{}' is a register", statement.label), "choose another name");
  return scoped(statement.label);
}

void Parser::placeLabel(const Statement &statement) {
  if (statement.label.empty())
    return;
  const std::string name = labelOf(statement);
  const SymbolId symbol = define(name, Binding::Label).symbol;
  if (name != statement.label || name.starts_with("L@"))
    return;
  unit[symbol].name = name;
  ++state_.scope;
}

void Parser::instruction(const Statement &statement, Mnemonic mnemonic) {
  makeEven();
  placeLabel(statement);
  Instruction result = m68k::instruction(mnemonic, statement.size(0));
  if (findRow(m68k::instruction(mnemonic)))
    in.takeRest(); // It has no operands, so this is a comment.
  if (!in.atEnd())
    result.slots[0] = operand();
  if (in.accept(","))
    result.slots[1] = operand();
  in.expectEnd();

  if (mnemonic >= Mnemonic::Asr && mnemonic <= Mnemonic::Rol && result.operands().size() == 1 &&
      result.slots[0].isRegister())
    result.slots = {imm(1), result.slots[0]};
  for (Operand &operand : result.slots)
    if (mnemonic == Mnemonic::Movem && operand == imm(0))
      operand = registerList(0);
  if (mnemonic <= Mnemonic::Ble && result.size == 4)
    result.size = 0; // Old assemblers mean "not short".
  emit(result);
}

/// Handles the statement if it is IF, ELSE or one of their kin.
bool Parser::conditional(const Statement &statement) {
  static constexpr auto tests = std::to_array<std::string_view>(
      {"", "eq", "ne", "gt", "ge", "lt", "le", "d", "nd", "def", "ndef", "c", "nc", "b", "nb"});
  llvm::StringRef test = statement.keyword;
  if (test.consume_front("if") && std::ranges::contains(tests, std::string_view(test)))
    source.beginIf(where, [&] { return placeLabel(statement), condition(test); });
  else if (statement.keyword == "else" || statement.keyword == "elseif") // Devpac's has no condition.
    statement.keyword == "else" || in.atEnd() ? source.otherwise() : source.elseIf([&] { return condition(""); });
  else if (statement.keyword == "endif" || statement.keyword == "endc")
    source.endIf();
  else
    return false;
  return true;
}

bool Parser::condition(llvm::StringRef test) {
  const bool isNegated = test != "ne" && test.consume_front("n");
  bool holds = false;
  if (test.starts_with('d')) {
    holds = isDefinedSoFar(scoped(in.symbolName()));
  } else if (test == "b") {
    holds = in.takeRest().empty();
  } else if (test == "c") {
    const std::string left = in.argument();
    in.expect(",");
    holds = llvm::StringRef(left).trim("'\"") == llvm::StringRef(in.argument()).trim("'\"");
  } else {
    const int64_t value = constant();
    const bool allowsZero = test == "eq" || test == "ge" || test == "le";
    holds = value ? test != "eq" && !test.starts_with(value < 0 ? 'g' : 'l') : allowsZero;
  }
  in.expectEnd();
  return holds != isNegated;
}

void Parser::invoke(const Statement &statement, const assembler::Lines &body) {
  std::vector<std::string> arguments{statement.suffix.empty() ? "w" : statement.suffix.str()};
  if (statement.operands.contains('<'))
    in.resumeAt(statement.operands);
  arguments.append_range(in.arguments());
  const unsigned expansion = ++state_.expansions;
  source.expand(body, 1, where, [&](llvm::StringRef line, int64_t) { return substitute(line, arguments, expansion); });
}

void Parser::defineMacro(const Statement &statement) {
  assembler::Lines body = source.readBlock("'endm'", nestingOf("macro", "endm"));
  const std::string name = statement.label.empty() ? in.symbolName() : statement.label;
  state_.macros[llvm::StringRef(name).lower()] = std::move(body);
  in.takeRest();
}

void Parser::repeat(const Statement &) {
  const assembler::Lines body = source.readBlock("'endr'", nestingOf("rept", "endr"));
  source.expand(body, constant(), where, [&](llvm::StringRef line, int64_t copy) {
    const auto [before, after] = line.split("REPTN");
    return before.size() == line.size() ? line.str() : segue::format("{}{}{}", before, copy, after);
  });
}

void Parser::exitMacro(const Statement &) {
  in.takeRest();
  source.exitExpansion();
}

void Parser::equate(const Statement &statement) {
  const std::optional<Operand> first = takeRegister();
  const Term term = first ? Term{registers(*first)} : Term::of(expression());
  define(labelOf(statement), statement.keyword == "set" ? Binding::Variable : Binding::Constant, term);
}

/// RS gives names to the offsets of a structure's members.
void Parser::structure(const Statement &statement) {
  int64_t &offset = state_.structureOffset;
  if (statement.keyword != "rs") {
    offset = statement.keyword == "rsset" ? int32_t(constant()) : 0;
    in.takeRest();
    return;
  }
  offset += statement.size() > 1 ? offset & 1 : 0;
  if (!statement.label.empty())
    define(labelOf(statement), Binding::Constant, Term::number(offset));
  offset += int64_t(statement.size()) * int32_t(constant());
}

void Parser::exports(const Statement &statement) {
  for (bool more = true; more; more = in.accept(","))
    state_.exports.push_back({in.symbolName(), statement.keyword == "weak", where});
}

void Parser::externals(const Statement &) {
  for (bool more = true; more; more = in.accept(","))
    declareExternal(in.symbolName());
}

/// COMM name,size[,alignment]
void Parser::common(const Statement &) {
  const std::string name = in.symbolName();
  in.expect(",");
  const int64_t size = constant();
  makeCommon(declareExternal(name), size, 1, in.accept(",") ? constant() : 2);
}

std::string Parser::fileName() { return in.atString() ? in.string() : in.argument(); }

void Parser::include(const Statement &) { source.include(fileName(), where); }

void Parser::abi(const Statement &) { unit.model = in.string(); }

void Parser::fail(const Statement &statement) {
  throw Mistake(in.atEnd() ? "the source asks for an error here" : statement.operands.trim("'\"").str());
}

void Parser::end(const Statement &) {
  in.takeRest();
  source.stop();
}

void Parser::ignore(const Statement &) { in.takeRest(); }

std::optional<assembler::Unit> parse(const std::string &path, const assembler::ParseOptions &options,
                                     Diagnostics &diagnostics) {
  return Parser(*makeEncoder(), options, diagnostics).parse(path);
}

} // namespace segue::m68k::motorola
