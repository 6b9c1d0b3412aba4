// Each item stands on one line. Names may be used before they are defined, so they are looked up afterwards. The first
// mistake ends the parse.
#include "ir/text/Parser.h"

#include "ir/Verifier.h"
#include "ir/text/Spellings.h"

namespace segue::ir {
namespace {

using namespace text;
using llvm::StringRef;

constexpr unsigned widestType = 128;

struct Mistake {
  SourceLocation where;
  std::string message;
};

struct Name {
  std::string text;
  SourceLocation where;
};

class Parser {
public:
  Parser(StringRef text, unsigned file) : rest_(text), lineStart_(text.data()), file_(file) {}
  std::unique_ptr<Module> parseModule(const std::string &fileName, DataLayout layout);

private:
  struct OperandName {
    Instruction *user;
    unsigned index;
    Name name;
  };

  // Tokens.
  SourceLocation here();
  [[noreturn]] void expected(StringRef what) { throw Mistake{here(), format("expected {}", what)}; }
  void skipSpace();
  StringRef peekWord();
  bool accept(StringRef token);
  void expect(StringRef token);
  bool atLineEnd();
  void skipLines();
  void endLine();
  std::string quoted();
  Name name();
  llvm::APInt number();
  uint64_t numberIn(uint64_t min, uint64_t max);
  template <class Choice> bool acceptChoice(const auto &words, Choice &choice) {
    const auto found = llvm::find_if(words, [&](Word word) { return accept(word); });
    if (found != words.end())
      choice = Choice(found - words.begin());
    return found != words.end();
  }
  bool acceptFlag(const auto &fields, auto &owner) {
    return llvm::any_of(fields, [&](const auto &field) { return accept(field.word) && (owner.*field.member = true); });
  }

  // Grammar.
  void parseLayout(DataLayout &layout);
  std::optional<Type> acceptType();
  Type parseType();
  std::pair<Name, Type> parseNewGlobal();
  bool acceptPlacement(Global &global);
  void parseVariable();
  Signature parseSignature(std::vector<Name> *argumentNames = nullptr);
  void parseFunction();
  void parseBody(Function &function);
  void parseInstruction(Block *block);
  bool acceptAttribute(Attributes &attributes);
  Predicate parsePredicate();
  void parseOperand(Instruction &user);

  // Names.
  Block *blockNamed(Function &function, const Name &label);
  void defineLocal(const Name &name, Value *value);
  Global *globalNamed(const Name &name) const;
  void resolveGlobals();

  StringRef rest_;
  const char *lineStart_;
  unsigned file_, line_ = 1;
  std::unique_ptr<Module> module_;
  llvm::StringMap<Value *> locals_;
  llvm::StringMap<std::pair<Block *, SourceLocation>> blocks_;
  std::vector<OperandName> localUses_, globalUses_;
  std::vector<std::tuple<Variable *, size_t, Name>> referenceTargets_;
};

void Parser::skipSpace() {
  rest_ = rest_.ltrim(" \t\r\x1a");
  if (rest_.starts_with(';'))
    rest_ = rest_.substr(rest_.find('\n'));
}

SourceLocation Parser::here() {
  skipSpace();
  const auto column = uint32_t(std::min<size_t>(rest_.data() - lineStart_ + 1, SourceLocation::maxColumn));
  return {.file = file_, .column = column, .line = line_};
}

StringRef Parser::peekWord() {
  skipSpace();
  return rest_.take_while(isWordCharacter);
}

bool Parser::accept(StringRef token) {
  skipSpace();
  return (!llvm::isAlpha(token.front()) || peekWord() == token) && rest_.consume_front(token);
}

void Parser::expect(StringRef token) {
  if (!accept(token))
    expected(format("'{}'", token));
}

bool Parser::atLineEnd() {
  skipSpace();
  return rest_.empty() || rest_.starts_with('\n');
}

void Parser::skipLines() {
  while (accept("\n")) {
    ++line_;
    lineStart_ = rest_.data();
  }
}

void Parser::endLine() {
  if (!atLineEnd())
    expected("the end of the line");
  skipLines();
}

std::string Parser::quoted() {
  expect("\"");
  std::string bytes;
  while (!rest_.consume_front("\"")) {
    if (rest_.empty() || rest_.starts_with('\n'))
      expected("a closing quote");
    uint8_t byte = rest_.front();
    rest_ = rest_.drop_front();
    if (byte == '\\' && !rest_.consume_front("\\")) {
      if (rest_.size() < 2 || !llvm::tryGetHexFromNibbles(rest_[0], rest_[1], byte))
        expected("two hexadecimal digits");
      rest_ = rest_.drop_front(2);
    }
    bytes += char(byte);
  }
  return bytes;
}

Name Parser::name() {
  const SourceLocation where = here();
  if (rest_.starts_with('"'))
    return {quoted(), where};
  const StringRef word = peekWord();
  if (word.empty())
    expected("a name");
  rest_ = rest_.drop_front(word.size());
  return {word.str(), where};
}

/// Signed, with a bit to spare.
llvm::APInt Parser::number() {
  const bool negative = accept("-");
  const StringRef word = peekWord();
  llvm::APInt value;
  if (word.size() > widestType || word.getAsInteger(0, value) || !value.isIntN(widestType))
    expected("a number");
  rest_ = rest_.drop_front(word.size());
  value = value.zextOrTrunc(widestType + 1);
  return negative ? -value : value;
}

uint64_t Parser::numberIn(uint64_t min, uint64_t max) {
  const SourceLocation where = here();
  const llvm::APInt value = number();
  if (value.ult(min) || value.ugt(max))
    throw Mistake{where, format("expected a number from {} to {}", min, max)};
  return value.getZExtValue();
}

void Parser::parseLayout(DataLayout &layout) {
  const SourceLocation where = here();
  layout = {};
  for (const auto &[word, member] : layoutFields)
    if (accept(word))
      layout.*member = numberIn(0, 64);
  layout.bigEndian = accept("big_endian");
  if (layout.wordBits < 16 || (layout.isSegmented() && (layout.wordBits != 16 || layout.segmentShift > 8)) ||
      !llvm::all_of(std::array{layout.wordBits, layout.requiredAlignment, layout.stackSlotBytes}, llvm::isPowerOf2_32))
    throw Mistake{where,
                  "sizes must be powers of two, a word at least 16 bits, and segments 16 bits shifted by up to 8"};
  endLine();
}

std::optional<Type> Parser::acceptType() {
  if (AddressSpace space{}; acceptChoice(spaces, space))
    return module_->layout().pointer(space);
  if (accept("void"))
    return Type::none();
  const StringRef word = peekWord();
  unsigned bits = 0;
  if (word.size() < 2 || word.drop_front().getAsInteger(10, bits))
    return std::nullopt;
  if (word.front() == 'i' && bits != 0 && bits <= widestType && accept(word))
    return Type::integer(bits);
  if (word.front() == 'f' && llvm::is_contained({32U, 64U, 80U, 128U}, bits) && accept(word))
    return Type::floating(bits);
  return std::nullopt;
}

Type Parser::parseType() {
  const std::optional<Type> type = acceptType();
  if (!type)
    expected("a type");
  return *type;
}

std::pair<Name, Type> Parser::parseNewGlobal() {
  AddressSpace space{};
  if (!acceptChoice(spaces, space))
    expected("an address space");
  expect("@");
  Name given = name();
  if (module_->find(given.text))
    throw Mistake{given.where, format("'@{}' is defined twice", given.text)};
  return {std::move(given), module_->layout().pointer(space)};
}

bool Parser::acceptPlacement(Global &global) {
  if (!accept("section"))
    return acceptChoice(linkages, global.linkage);
  global.section = quoted();
  return true;
}

// variable SPACE @NAME size N [align N] FLAG... [= "BYTES" {, POSITION: offset|segment @NAME [+ N]}]
void Parser::parseVariable() {
  const auto [given, type] = parseNewGlobal();
  Variable *variable = module_->addVariable(given.text, type);
  variable->location = given.where;
  expect("size");
  variable->size = numberIn(0, INT64_MAX);
  if (accept("align"))
    variable->alignment = numberIn(1, UINT32_MAX);
  while (acceptPlacement(*variable) || acceptFlag(variableFlags, *variable)) {
  }
  variable->defined = accept("=");
  if (variable->defined)
    llvm::append_range(variable->bytes, quoted());
  while (variable->defined && accept(",")) {
    const uint32_t position = numberIn(0, UINT32_MAX);
    expect(":");
    if (accept("address")) {
      variable->integerAddresses.push_back(position);
      continue;
    }
    Reference &reference = variable->references.emplace_back(position);
    if (!acceptChoice(parts, reference.part))
      expected("'offset', 'segment' or 'address'");
    expect("@");
    referenceTargets_.emplace_back(variable, variable->references.size() - 1, name());
    if (accept("+"))
      reference.addend = number().trunc(64).getSExtValue();
  }
  endLine();
}

// ({TYPE [copy N] [%NAME],} [...]) -> TYPE [CONVENTION]
Signature Parser::parseSignature(std::vector<Name> *argumentNames) {
  Signature signature;
  expect("(");
  for (bool first = true; !accept(")"); first = false) {
    if (!first)
      expect(signature.variadic ? ")" : ",");
    signature.variadic = accept("...");
    if (signature.variadic)
      continue;
    Parameter &parameter = signature.parameters.emplace_back(parseType());
    if (accept("copy"))
      parameter.copiedBytes = numberIn(1, UINT32_MAX);
    if (argumentNames)
      argumentNames->push_back(accept("%") ? name() : Name());
  }
  expect("->");
  signature.result = parseType();
  acceptChoice(conventions, signature.convention);
  return signature;
}

// function SPACE @NAME SIGNATURE FLAG... [{ BODY }]
void Parser::parseFunction() {
  const auto [given, type] = parseNewGlobal();
  std::vector<Name> argumentNames;
  Function *function = module_->addFunction(given.text, type, parseSignature(&argumentNames));
  function->location = given.where;
  while (acceptPlacement(*function) || acceptChoice(inlinings, function->inlining) ||
         acceptFlag(functionFlags, *function)) {
  }
  if (accept("{")) {
    endLine();
    for (auto [argumentName, argument] : llvm::zip(argumentNames, function->arguments()))
      if (argumentName.where)
        defineLocal(argumentName, argument);
    parseBody(*function);
  }
  endLine();
}

// {LABEL: {INSTRUCTION}}
void Parser::parseBody(Function &function) {
  Block *block = nullptr;
  while (!accept("}")) {
    if (!peekWord().empty() && rest_.substr(peekWord().size()).starts_with(':')) {
      const Name label = name();
      expect(":");
      block = blockNamed(function, label);
      if (!std::exchange(blocks_[label.text].second, {}))
        throw Mistake{label.where, format("the label '{}' is defined twice", label.text)};
      function.moveBlock(block);
    } else if (block) {
      parseInstruction(block);
    } else {
      expected("a label");
    }
    endLine();
  }
  for (const auto &entry : blocks_)
    if (entry.second.second)
      throw Mistake{entry.second.second, format("there is no label '{}'", entry.first())};
  for (const auto &[user, index, used] : localUses_) {
    if (!locals_.contains(used.text))
      throw Mistake{used.where, format("'%{}' is never defined", used.text)};
    user->setOperand(index, locals_[used.text]);
  }
  blocks_.clear();
  locals_.clear();
  localUses_.clear();
}

// [%NAME: TYPE =] OPCODE [PREDICATE] ATTRIBUTE... OPERAND,... [[LABEL,...]] [as SIGNATURE]
void Parser::parseInstruction(Block *block) {
  const SourceLocation where = here();
  Name result;
  Type type;
  if (accept("%")) {
    result = name();
    expect(":");
    type = parseType();
    expect("=");
  }
  const auto *row = llvm::find_if(trait::table, [&](const trait::Row &each) { return accept(each.spelling); });
  if (row == trait::table.end())
    expected("an operation");
  Instruction &instruction = *block->function().create(Opcode(row - trait::table.begin()), type, {});
  instruction.location = where;
  if (result.where)
    defineLocal(result, &instruction);
  if (instruction.is(Opcode::Compare))
    instruction.attributes.predicate = parsePredicate();
  while (acceptAttribute(instruction.attributes)) {
  }
  for (bool more = !atLineEnd() && !rest_.starts_with('['); more; more = accept(","))
    parseOperand(instruction);
  if (accept("[")) {
    for (bool more = true; more; more = accept(","))
      instruction.addBlock(blockNamed(block->function(), name()));
    expect("]");
  }
  if (instruction.is(Opcode::Call) && accept("as"))
    instruction.attributes.signature = module_->signature(parseSignature());
  instruction.moveTo(block);
}

Predicate Parser::parsePredicate() {
  for (const Predicate reading : {Predicate{}, Predicate::Signed, Predicate::Float, inverse(Predicate::FEq)})
    for (size_t relation = 1; relation < relations.size() - 1; ++relation) {
      const auto predicate = Predicate((uint8_t(reading) & ~(relations.size() - 1)) | relation);
      if (!(isSigned(predicate) && isEquality(asUnsigned(predicate))) && accept(spell(predicate)))
        return predicate;
    }
  expected("a predicate");
}

bool Parser::acceptAttribute(Attributes &attributes) {
  if (const auto *flag = llvm::find_if(instructionFlags, [&](const Flag &each) { return accept(each.word); });
      flag != instructionFlags.end())
    flag->set(attributes);
  else if (accept("align"))
    attributes.alignment = numberIn(1, UINT16_MAX);
  else if (accept("class"))
    attributes.aliasClass = numberIn(0, UINT16_MAX);
  else if (accept("#"))
    attributes.immediate = numberIn(0, UINT32_MAX);
  else
    return false;
  return true;
}

// %NAME | @NAME | [TYPE] NUMBER | [TYPE] undefined
void Parser::parseOperand(Instruction &user) {
  if (const bool isLocal = accept("%"); isLocal || accept("@")) {
    (isLocal ? localUses_ : globalUses_).push_back({&user, user.operandCount(), name()});
    user.addOperand(nullptr);
    return;
  }
  const Type type = acceptType().value_or(user.type());
  if (type.isVoid())
    expected("a name, or a constant with its type");
  if (accept("undefined")) {
    user.addOperand(module_->undefined(type));
    return;
  }
  const SourceLocation where = here();
  const llvm::APInt value = number();
  if (!value.isIntN(type.bits()) && !value.isSignedIntN(type.bits()))
    throw Mistake{where, format("this number does not fit in {} bits", type.bits())};
  user.addOperand(module_->constant(type, value.trunc(type.bits())));
}

/// A label keeps the place of its first mention until it is defined.
Block *Parser::blockNamed(Function &function, const Name &label) {
  const auto [entry, isNew] = blocks_.try_emplace(label.text, nullptr, label.where);
  if (isNew)
    entry->second.first = function.addBlock();
  return entry->second.first;
}

void Parser::defineLocal(const Name &name, Value *value) {
  if (!locals_.try_emplace(name.text, value).second)
    throw Mistake{name.where, format("'%{}' is defined twice", name.text)};
}

Global *Parser::globalNamed(const Name &name) const {
  Global *global = module_->find(name.text);
  if (!global)
    throw Mistake{name.where, format("'@{}' is never declared", name.text)};
  return global;
}

void Parser::resolveGlobals() {
  for (const auto &[variable, index, target] : referenceTargets_)
    variable->references[index].target = globalNamed(target);
  for (const auto &[user, index, used] : globalUses_) {
    user->setOperand(index, globalNamed(used));
    if (index == 0 && user->is(Opcode::Call) && !user->attributes.signature && user->callee())
      user->attributes.signature = module_->signature(user->callee()->signature());
  }
}

std::unique_ptr<Module> Parser::parseModule(const std::string &fileName, DataLayout layout) {
  accept("\xEF\xBB\xBF");
  skipLines();
  if (accept("layout"))
    parseLayout(layout);
  module_ = std::make_unique<Module>(layout, fileName);
  while (!atLineEnd()) {
    if (accept("variable"))
      parseVariable();
    else if (accept("function"))
      parseFunction();
    else
      expected("'variable' or 'function'");
  }
  resolveGlobals();
  if (const std::optional<Flaw> flaw = verify(*module_))
    throw Mistake{flaw->where, flaw->message};
  return std::move(module_);
}

} // namespace

std::unique_ptr<Module> parse(const std::string &fileName, std::string_view text, const DataLayout &layout,
                              Diagnostics &diagnostics) {
  try {
    return Parser(text, diagnostics.addFile(fileName, text)).parseModule(fileName, layout);
  } catch (const Mistake &mistake) {
    diagnostics.error(mistake.where, "{}", mistake.message);
    return nullptr;
  }
}

} // namespace segue::ir
