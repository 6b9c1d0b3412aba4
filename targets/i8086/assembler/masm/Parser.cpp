// MASM statements: telling one kind from another, and the directives that define and share names.
#include "targets/i8086/assembler/masm/Parser.h"

#include "targets/i8086/assembler/Encoder.h"

namespace segue::i8086::masm {

size_t nameLength(llvm::StringRef text) {
  const auto isLetter = [](char character) {
    return llvm::isAlnum(character) || character == '_' || character == '@' || character == '$' || character == '?';
  };
  if (text.empty() || llvm::isDigit(text.front()))
    return 0;
  const size_t dot = text.size() > 1 && text.front() == '.' && isLetter(text[1]);
  return std::find_if_not(text.begin() + dot, text.end(), isLetter) - text.begin();
}

bool isReserved(llvm::StringRef name) {
  if (name.starts_with('_'))
    return false;
  const std::string keyword = name.lower();
  return findRegister(keyword) != Reg::None || findMnemonic(keyword) || Parser::findDirective(keyword) ||
         Parser::isOperator(keyword);
}

const Parser::Directive *Parser::findDirective(llvm::StringRef keyword) {
  using enum Directive::Form;
  static constexpr auto directives = [] {
    auto table = std::to_array<Directive>({
        {"segment", &Parser::segment, Named},
        {"ends", &Parser::endSegment, MayBeNamed},
        {"group", &Parser::group, Named},
        {"assume", &Parser::assume},
        {".model", &Parser::model},
        {".code", &Parser::simplified},
        {".data", &Parser::simplified},
        {".data?", &Parser::simplified},
        {".const", &Parser::simplified},
        {".fardata", &Parser::simplified},
        {".fardata?", &Parser::simplified},
        {".stack", &Parser::simplified},
        {".piece", &Parser::piece},
        {"proc", &Parser::procedure, Named},
        {"endp", &Parser::endProcedure, MayBeNamed},
        {"label", &Parser::label, Named},
        {"public", &Parser::exports},
        {"weak", &Parser::exports},
        {"extrn", &Parser::externals},
        {"extern", &Parser::externals},
        {"comm", &Parser::commons},
        {"=", &Parser::assign, Named},
        {"equ", &Parser::equate, Named, true},
        {"textequ", &Parser::equate, Named, true},
        {"db", &Parser::data, MayBeNamed},
        {"dw", &Parser::data, MayBeNamed},
        {"dd", &Parser::data, MayBeNamed},
        {"dq", &Parser::data, MayBeNamed},
        {"dt", &Parser::data, MayBeNamed},
        {"even", &Parser::align},
        {"align", &Parser::align},
        {"org", &Parser::origin},
        {"macro", &Parser::defineMacro, Named, true},
        {"rept", &Parser::repeat},
        {"repeat", &Parser::repeat},
        {"irp", &Parser::iterate},
        {"irpc", &Parser::iterate},
        {"exitm", &Parser::exitMacro},
        {"purge", &Parser::purge, Plain, true},
        {"include", &Parser::include, Plain, true},
        {"comment", &Parser::comment, Plain, true},
        {".err", &Parser::fail, Plain, true},
        {".8086", &Parser::processor},
        {".186", &Parser::processor},
        {".286", &Parser::processor},
        {".286c", &Parser::processor},
        {".286p", &Parser::processor},
        {".radix", &Parser::radix},
        {".abi", &Parser::abi},
        {"option", &Parser::option},
        {"end", &Parser::end},
        // Listings, and what is always so.
        {"title", &Parser::ignore, Plain, true},
        {"subttl", &Parser::ignore, Plain, true},
        {"page", &Parser::ignore},
        {"name", &Parser::ignore},
        {".list", &Parser::ignore},
        {".xlist", &Parser::ignore},
        {".nolist", &Parser::ignore},
        {".lall", &Parser::ignore},
        {".sall", &Parser::ignore},
        {".xall", &Parser::ignore},
        {".cref", &Parser::ignore},
        {".xcref", &Parser::ignore},
        {"dosseg", &Parser::ignore},
        {".dosseg", &Parser::ignore},
        {"locals", &Parser::ignore},
        {"jumps", &Parser::ignore},
    });
    std::ranges::sort(table, {}, &Directive::keyword);
    return table;
  }();
  const auto *found = std::ranges::lower_bound(directives, std::string_view(keyword), {}, &Directive::keyword);
  return found != directives.end() && found->keyword == std::string_view(keyword) ? found : nullptr;
}

void Parser::beginPass() {
  ++pass_;
  state_ = {.target = target_};
  describeModel();
  for (const auto &[name, text] : options.defines)
    state_.texts[llvm::StringRef(name).lower()] = text;
}

void Parser::endPass() {
  for (const Export &entry : state_.exports)
    attempt(entry.where, [&] { makePublic(lookUp(entry.name), state_.prefix + entry.name, entry.isWeak); });
  finishSegments();
  if (!state_.procedures.empty())
    throw Mistake("this procedure does not end", "close it with 'endp'", state_.procedures.back().where);
}

void Parser::statement(llvm::StringRef line) {
  bracketDepth_ = 0;
  const llvm::StringRef code = assembler::withoutComment(line);
  in.resumeAt(code);
  if (in.atEnd() || conditional(in.peekName().lower()) || source.isSkipping())
    return;
  // COMMENT may choose a semicolon to end with.
  in.resumeAt(in.peekName().equals_insensitive("comment") ? line : code);
  if (verbatimStatement())
    return;
  line_ = expandTexts(code);
  in.resumeAt(line_);
  labelledStatement();
}

bool Parser::verbatimStatement() {
  const llvm::StringRef first = in.takeName();
  const Directive *second = findDirective(in.peekName().lower());
  if (second && second->isVerbatim && second->form == Directive::Named && !first.empty()) {
    if (findRegister(first.lower()) != Reg::None)
      throw Mistake(segue::format("'{}' is a register", first), "choose another name");
    in.takeName();
    run(*second, first.str());
    return true;
  }
  const Directive *directive = findDirective(first.lower());
  if (!directive || !directive->isVerbatim || in.peek() == ':')
    return false;
  run(*directive, {});
  return true;
}

void Parser::labelledStatement() {
  while (!in.atEnd()) {
    const llvm::StringRef start = in.rest();
    const llvm::StringRef word = in.peekName();
    const std::string keyword = word.lower();
    if (word.empty() && in.peek() != '`')
      in.expected("a label, an instruction or a directive");
    in.symbolName();
    const bool isLabel = in.peek() == ':';
    const auto macro = state_.macros.find(keyword);
    const Directive *second = findDirective(in.peek() == '=' ? "=" : in.peekName().lower());
    const std::optional<Mnemonic> mnemonic = findMnemonic(keyword);
    const Directive *directive = findDirective(keyword);
    if (!isLabel && macro != state_.macros.end()) {
      invoke(macro->second);
    } else if (!isLabel && mnemonic) {
      instruction(keyword, *mnemonic);
    } else if (isLabel) {
      in.resumeAt(start);
      defineLabel(newName(), type::Near);
      in.expect(":");
      in.accept(":");
    } else if (second && second->form != Directive::Plain) {
      in.resumeAt(start);
      std::string name = newName();
      if (!in.accept("="))
        in.takeName();
      run(*second, std::move(name));
    } else if (directive) {
      run(*directive, {});
    } else {
      throw Mistake(segue::format("'{}' is not an instruction, a directive or a macro", word),
                    "correct its spelling, or put a colon after it if it is a label");
    }
  }
}

void Parser::run(const Directive &directive, std::string name) {
  if (directive.form == Directive::Named && name.empty())
    throw Mistake(segue::format("'{}' needs a name before it", directive.keyword));
  (this->*directive.handler)({directive.keyword, std::move(name)});
  in.expectEnd();
}

/// A name that is being defined. Old sources use words that later became directives, so only those that could not be
/// told from a name in an expression are refused.
std::string Parser::newName() {
  const llvm::StringRef word = in.peekName();
  if (const std::string keyword = word.lower(); findRegister(keyword) != Reg::None || isOperator(keyword))
    throw Mistake(segue::format("'{}' is a reserved word", word), "choose another name, or put it between backquotes");
  if (word == "@@")
    return segue::format("{}{}{}", in.takeName(), '\0', ++state_.anonymousLabels);
  return word.empty() ? in.symbolName() : scoped(in.takeName());
}

std::string Parser::scoped(llvm::StringRef name) const {
  return name.starts_with("@@") ? segue::format("{}{}{}", name, '\0', state_.scope) : name.str();
}

void Parser::defineLabel(const std::string &name, int32_t type, uint32_t length) {
  const Term term{
      {.kind = type > 0 ? Operand::Kind::Memory : Operand::Kind::Immediate}, type, length, currentSegment().symbol};
  const SymbolId symbol = define(name, Binding::Label, term).symbol;
  // Maps and profiles list procedures and variables, but not the labels within them.
  if (state_.procedures.empty() && !name.starts_with("@@") && !name.starts_with("L@") && !name.starts_with("??"))
    unit[symbol].name = name;
}

SymbolId Parser::defineExternal(const std::string &name, int32_t type) {
  const Term term{{.kind = type > 0 ? Operand::Kind::Memory : Operand::Kind::Immediate},
                  type,
                  1,
                  state_.segments.empty() ? SymbolId::None : currentSegment().symbol};
  const SymbolId symbol = declareExternal(name, term);
  unit[symbol].name = state_.prefix + name;
  return symbol;
}

void Parser::label(const Statement &statement) { defineLabel(statement.name, typeName()); }

void Parser::assign(const Statement &statement) { define(statement.name, Binding::Variable, expression()); }

void Parser::exports(const Statement &statement) {
  for (bool more = true; more; more = in.accept(","))
    state_.exports.push_back({in.symbolName(), statement.keyword == "weak", where});
}

void Parser::externals(const Statement &) {
  for (bool more = true; more; more = in.accept(",")) {
    const std::string name = newName();
    in.expect(":");
    defineExternal(name, in.acceptWord("abs") ? 0 : typeName());
  }
}

/// COMM [NEAR | FAR] name:type[:count] [ALIGN n], ...
void Parser::commons(const Statement &) {
  for (bool more = true; more; more = in.accept(",")) {
    const bool isFar = !in.acceptWord("near") && (in.acceptWord("far") || state_.target.farStatics());
    const std::string name = newName();
    in.expect(":");
    const int32_t size = typeName();
    const int64_t count = in.accept(":") ? constant() : 1;
    const SymbolId symbol = defineExternal(name, size);
    makeCommon(symbol, count, size, in.acceptWord("align") ? constant() : 2);
    unit[symbol].isFar = isFar;
  }
}

void Parser::procedure(const Statement &statement) {
  const bool isFar = !in.acceptWord("near") && (in.acceptWord("far") || (state_.usesModel && state_.target.farCode()));
  if (in.acceptWord("public") || (!in.acceptWord("private") && !state_.prefix.empty()))
    state_.exports.push_back({statement.name, false, where});
  attempt(where, [&] { defineLabel(statement.name, isFar ? type::Far : type::Near); });
  state_.procedures.push_back({statement.name, isFar, where});
  ++state_.scope;
  if (!in.atEnd())
    throw Mistake("a procedure's language, 'uses' list and named arguments are not supported",
                  "save the registers, and reach the arguments through BP, with instructions");
}

void Parser::endProcedure(const Statement &statement) {
  if (state_.procedures.empty())
    throw Mistake("no procedure is open here");
  const std::string open = state_.procedures.back().name;
  state_.procedures.pop_back();
  ++state_.scope;
  if (!statement.name.empty() && !llvm::StringRef(open).equals_insensitive(statement.name))
    throw Mistake(segue::format("the open procedure is '{}', not '{}'", open, statement.name));
}

void Parser::processor(const Statement &statement) {
  const std::string_view digits = statement.keyword.substr(1, 3);
  state_.target.cpu = Cpu(digits == "808" ? 0 : digits[0] - '0');
  unit.cpu = std::max(unit.cpu, std::to_underlying(state_.target.cpu));
}

void Parser::radix(const Statement &) {
  state_.radix = 10;
  const int64_t base = constant();
  if (base < 2 || base > 16)
    throw Mistake(segue::format("{} is not a base from 2 to 16", base));
  state_.radix = base;
}

void Parser::abi(const Statement &) { unit.model = in.string(); }

void Parser::option(const Statement &) {
  if (!in.acceptWord("casemap"))
    throw Mistake(segue::format("option '{}' is not supported", in.peekName()),
                  "remove it, if the code does not rely on it");
  in.takeRest();
}

void Parser::end(const Statement &) {
  source.stop();
  if (in.atEnd())
    return;
  const Term entry = expression();
  if (entry.operand.value.isNumber())
    throw Mistake("a program must start at a label");
  unit.entry = entry.operand.value;
}

void Parser::ignore(const Statement &) { in.takeRest(); }

std::optional<assembler::Unit> parse(const std::string &path, const Options &target,
                                     const assembler::ParseOptions &options, Diagnostics &diagnostics) {
  // The parser checks each instruction against the CPU that is chosen at its line.
  return Parser(target, *makeEncoder(Cpu::I80286), options, diagnostics).parse(path);
}

} // namespace segue::i8086::masm
