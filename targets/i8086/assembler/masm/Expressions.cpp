// MASM expressions. Besides a value, one has a type and may hold registers and an override, so that every operand of
// an instruction is simply an expression.
#include "targets/i8086/assembler/masm/Parser.h"

namespace segue::i8086::masm {
namespace {

using assembler::Operator;

struct Infix {
  std::string_view spelling;
  Operator operation;
  unsigned precedence;
};

constexpr unsigned notPrecedence = 3;
constexpr auto infixes = std::to_array<Infix>({
    {"+", Operator::Add, 5},
    {"-", Operator::Subtract, 5},
    {"*", Operator::Multiply, 6},
    {"/", Operator::Divide, 6},
    {"mod", Operator::Remainder, 6},
    {"shl", Operator::ShiftLeft, 6},
    {"shr", Operator::ShiftRight, 6},
    {"eq", Operator::Equal, 4},
    {"ne", Operator::NotEqual, 4},
    {"lt", Operator::Less, 4},
    {"le", Operator::LessOrEqual, 4},
    {"gt", Operator::Greater, 4},
    {"ge", Operator::GreaterOrEqual, 4},
    {"and", Operator::And, 2},
    {"or", Operator::Or, 1},
    {"xor", Operator::Xor, 1},
});

using Type = std::pair<std::string_view, int32_t>;
constexpr auto types = std::to_array<Type>({{"byte", 1},
                                            {"word", 2},
                                            {"dword", 4},
                                            {"fword", 6},
                                            {"qword", 8},
                                            {"tbyte", 10},
                                            {"near", type::Near},
                                            {"far", type::Far}});

constexpr auto otherWords = std::to_array<std::string_view>(
    {"not", "offset", "seg", "short", "high", "low", "type", "size", "length", "this", "ptr", "dup", "$", "?"});

/// How a number's last letter gives its base. B and D count only where they are not digits.
unsigned radixFor(char suffix, unsigned usual) {
  switch (llvm::toLower(suffix)) {
  case 'h': return 16;
  case 'o':
  case 'q': return 8;
  case 't': return 10;
  case 'y': return 2;
  case 'b': return usual <= 11 ? 2 : 0;
  case 'd': return usual <= 13 ? 10 : 0;
  default: return 0;
  }
}

void requireNoRegisters(const Term &term) {
  if (term.operand.reg || term.operand.index)
    throw Mistake("a register cannot be used in this way", "registers can only be added, between brackets");
}

} // namespace

bool Parser::isOperator(llvm::StringRef keyword) {
  const std::string_view word = keyword;
  return std::ranges::contains(infixes, word, &Infix::spelling) || std::ranges::contains(types, word, &Type::first) ||
         std::ranges::contains(otherWords, word);
}

std::optional<int32_t> Parser::findType(llvm::StringRef keyword) const {
  if (keyword == "proc")
    return state_.target.farCode() ? type::Far : type::Near;
  const auto *found = std::ranges::find(types, std::string_view(keyword), &Type::first);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

int32_t Parser::typeName() {
  const std::optional<int32_t> found = findType(in.peekName().lower());
  if (!found)
    in.expected("a type such as 'byte', 'word', 'near' or 'far'");
  in.takeName();
  return *found;
}

int64_t Parser::constant() { return numberIn(expression()); }

/// Reads operands joined by operators that bind more tightly than `precedence`.
Term Parser::expression(unsigned precedence) {
  Term left = overridden();
  while (!in.atEnd() && in.peek() != ',') {
    const llvm::StringRef next = in.peekName().empty() ? in.rest().take_front() : in.peekName();
    const auto *infix =
        std::ranges::find_if(infixes, [&](const Infix &entry) { return next.equals_insensitive(entry.spelling); });
    if (infix == infixes.end() || infix->precedence <= precedence)
      break;
    in.accept(next);
    left = combine(infix->operation, left, expression(infix->precedence));
  }
  return left;
}

Term Parser::combine(Operator operation, const Term &left, const Term &right) {
  if (operation != Operator::Add || right.operand.isRegister())
    requireNoRegisters(right);
  if ((operation != Operator::Add && operation != Operator::Subtract) || left.operand.isRegister())
    requireNoRegisters(left);
  const Value value = apply(operation, left.operand.value, right.operand.value);
  if (!right.operand.value.isNumber() && value.isNumber() && !left.operand.reg)
    return Term::of(value); // The distance between two variables is not one itself.

  Term result = left;
  Operand &operand = result.operand;
  operand.value = value;
  if (right.operand.isMemory())
    operand.kind = Operand::Kind::Memory;
  for (const uint8_t reg : {right.operand.reg, right.operand.index}) {
    if (reg && operand.index)
      throw Mistake("an address can have at most two registers");
    if (reg)
      (operand.reg ? operand.index : operand.reg) = reg;
  }
  operand.segment = operand.segment ? operand.segment : right.operand.segment;
  result.type = result.type ? result.type : right.type;
  if (result.segment == SymbolId::None)
    result.segment = right.segment;
  return result;
}

/// ES:address, DGROUP:address, or a fixed far address.
Term Parser::overridden() {
  const Nesting nesting(*this);
  const Term left = indexed();
  const bool isRegister = left.operand.isRegister() && isSegmentRegister(Reg(left.operand.reg));
  const bool isFrame = left.operand.value.part == Value::Part::Segment;
  if (in.peek() != ':')
    return left;
  in.expect(":");
  Term right = overridden();
  if (right.operand.isRegister())
    requireNoRegisters(right);
  if (isRegister) {
    right.operand.kind = Operand::Kind::Memory;
    right.operand.segment = left.operand.reg;
  } else if (isFrame && !right.operand.value.isNumber()) {
    right.operand.value.frame = left.segment;
  } else {
    assembler::requireFit(numberIn(left), 2);
    assembler::requireFit(numberIn(right), 2);
    right = Term::number(int64_t(uint16_t(numberIn(left))) << 16 | uint16_t(numberIn(right)));
    right.type = type::Far;
  }
  return right;
}

/// `a[b]` adds.
Term Parser::indexed() {
  Term term = primary();
  while (in.peek() == '[')
    term = combine(Operator::Add, term, primary());
  return term;
}

Term Parser::primary() {
  const Nesting nesting(*this);
  if (in.accept("(")) {
    const Term inner = expression();
    in.expect(")");
    return inner;
  }
  if (in.accept("[")) {
    ++bracketDepth_;
    Term inner = expression();
    --bracketDepth_;
    in.expect("]");
    if (inner.operand.isRegister())
      throw Mistake("this register cannot make an address", "use BX, BP, SI or DI");
    inner.operand.kind = Operand::Kind::Memory;
    inner.type = std::max(inner.type, 0);
    return inner;
  }
  if (in.accept("+"))
    return primary();
  if (in.accept("-"))
    return combine(Operator::Subtract, Term(), primary());
  if (in.atString())
    return Term::number(packCharacters(in.string()));
  return llvm::isDigit(in.peek()) ? number() : named();
}

Term Parser::number() {
  llvm::StringRef digits = in.takeDigits();
  if (digits.consume_front_insensitive("0x"))
    return Term::number(assembler::parseNumber(digits, 16));
  const unsigned radix = radixFor(digits.back(), state_.radix);
  return Term::number(radix ? assembler::parseNumber(digits.drop_back(), radix)
                            : assembler::parseNumber(digits, state_.radix));
}

Term Parser::named() {
  const bool isQuoted = in.peek() == '`';
  if (!isQuoted && in.peekName().empty())
    in.expected("a value");
  std::string name = in.symbolName();
  if (!isQuoted) {
    const std::string keyword = llvm::StringRef(name).lower();
    if (const Reg found = findRegister(keyword); found != Reg::None)
      return {bracketDepth_ && isWordRegister(found) ? mem(found) : reg(found)};
    if (const std::optional<Term> term = prefixed(keyword))
      return *term;
    const bool isAnonymous = keyword == "@f" || keyword == "@b";
    name = isAnonymous ? segue::format("@@{}{}", '\0', state_.anonymousLabels + int(keyword == "@f")) : scoped(name);
  }
  // A variable may be named like a segment, and is then written between backquotes.
  const Frame *frame = isQuoted && isDefinedExactly(name) ? nullptr : findFrame(name, true);
  if (!frame && !find(name))
    frame = findFrame(name, false);
  if (frame)
    return {imm(Value::segmentOf(frame->symbol)), 0, 1, frame->symbol};
  Term term = lookUp(name).term;
  if (bracketDepth_ && term.operand.isRegister() && isWordRegister(Reg(term.operand.reg)))
    term.operand.kind = Operand::Kind::Memory;
  return term;
}

/// Reads the rest of what `keyword` starts, if it is an operator.
std::optional<Term> Parser::prefixed(llvm::StringRef keyword) {
  if (const std::optional<int32_t> type = findType(keyword)) {
    if (!in.acceptWord("ptr"))
      return Term::number(*type);
    Term term = overridden();
    term.type = *type;
    term.operand.mode = *type == type::Near ? keepsNearForm : 0;
    if (*type > 0 && term.operand.isImmediate() && term.segment != SymbolId::None &&
        term.operand.value.part == Value::Part::Offset)
      term.operand.kind = Operand::Kind::Memory;
    return term;
  }
  if (!std::ranges::contains(otherWords, std::string_view(keyword)))
    return std::nullopt;
  if (keyword == "$" || keyword == "this") {
    const int32_t type = keyword == "$" ? type::Near : typeName();
    return Term{type > 0 ? mem(here()) : imm(here()), type, 1, currentSegment().symbol};
  }
  if (keyword == "not")
    return Term::number(~numberIn(expression(notPrecedence)));

  Term term = overridden();
  Value value = term.operand.value;
  const int32_t size = term.operand.isRegister() ? int32_t(sizeOf(Reg(term.operand.reg))) : term.type;
  if (keyword == "type" || keyword == "size" || keyword == "length")
    return Term::number(int64_t(keyword == "length" ? 1 : size) * (keyword == "type" ? 1 : term.length));
  if (keyword == "high" || keyword == "low")
    return Term::number(uint8_t(numberIn(term) >> (keyword == "high" ? 8 : 0)));
  requireNoRegisters(term);
  if (keyword == "short") {
    term.type = type::Short;
    return term;
  }
  if (keyword == "offset") {
    value.part = Value::Part::Offset;
    return Term::of(value);
  }
  if (keyword != "seg")
    throw Mistake(segue::format("'{}' cannot start a value", keyword));
  if (value.isNumber())
    throw Mistake("a number has no segment", "put a label after 'seg'");
  value.part = Value::Part::Segment;
  const SymbolId group = term.segment == SymbolId::None ? term.segment : frameOf(term.segment).group;
  return Term{imm(value), 0, 1, group == SymbolId::None ? term.segment : group};
}

} // namespace segue::i8086::masm
