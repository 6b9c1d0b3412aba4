// Motorola operands and expressions. As in Devpac and vasm, shifts and bitwise operators bind before multiplication.
#include "targets/m68k/assembler/motorola/Parser.h"

namespace segue::m68k::motorola {
namespace {

using assembler::Operator;

struct Infix {
  std::string_view spelling;
  Operator operation;
  unsigned precedence;
  bool isLogical = false;
};

/// Each comes before any that starts it.
constexpr auto infixes = std::to_array<Infix>({
    {"||", Operator::Or, 1, true},   {"&&", Operator::And, 2, true},   {"<<", Operator::ShiftLeft, 9},
    {">>", Operator::ShiftRight, 9}, {"<=", Operator::LessOrEqual, 3}, {">=", Operator::GreaterOrEqual, 3},
    {"<>", Operator::NotEqual, 3},   {"!=", Operator::NotEqual, 3},    {"==", Operator::Equal, 3},
    {"=", Operator::Equal, 3},       {"<", Operator::Less, 3},         {">", Operator::Greater, 3},
    {"+", Operator::Add, 4},         {"-", Operator::Subtract, 4},     {"*", Operator::Multiply, 5},
    {"/", Operator::Divide, 5},      {"%", Operator::Remainder, 5},    {"|", Operator::Or, 6},
    {"!", Operator::Or, 6},          {"^", Operator::Xor, 7},          {"&", Operator::And, 8},
});

bool isGeneral(const Operand &operand) { return operand.isRegister() && Reg(operand.reg) <= Reg::SP; }

} // namespace

Operand Parser::operand() {
  if (in.accept("#"))
    return imm(expression());
  if (const std::optional<Operand> first = takeRegister())
    return registers(*first);

  const llvm::StringRef start = in.rest();
  const bool descends = in.accept("-");
  if (in.accept("(")) {
    if (std::optional<Operand> address = indirect({})) {
      const bool steps = descends || in.accept("+");
      if (steps && modeOf(*address) != Mode::Indirect)
        throw Mistake("only an address register by itself can be stepped");
      if (steps)
        address->mode = descends ? PreDecrement : PostIncrement;
      return *address;
    }
    // (displacement,An), unless the parenthesis only starts an expression.
    if (const Value inner = expression(); !descends && in.accept(",")) {
      if (const std::optional<Operand> address = indirect(inner))
        return *address;
      in.expected("an address register");
    }
  }
  in.resumeAt(start);
  const Value value = expression();
  const Detail size = width();
  if (!in.accept("("))
    return mem(value, Reg::None, Reg::None, size);
  if (const std::optional<Operand> address = indirect(value))
    return *address;
  in.expected("an address register");
}

/// A register, or a name that stands for one or for a list.
std::optional<Operand> Parser::takeRegister() {
  const llvm::StringRef word = in.peekName();
  if (const Reg found = findRegister(word.lower()); found != Reg::None) {
    in.takeName();
    return reg(found);
  }
  const Name *name = word.empty() ? nullptr : find(scoped(word.str()));
  if (!name || modeOf(name->term.operand) == Mode::Immediate)
    return std::nullopt;
  in.takeName();
  return name->term.operand;
}

/// Reads the rest of a list such as d0-d3/a0 or d3-7, if one follows `first`.
Operand Parser::registers(Operand first) {
  if (in.peek() != '-' && in.peek() != '/')
    return first;
  const auto next = [&] {
    const std::optional<Operand> found = takeRegister();
    if (!found)
      in.expected("a register");
    return *found;
  };
  const auto numberIn = [](const Operand &member) {
    if (!isGeneral(member))
      throw Mistake("a list can hold only data and address registers");
    return numberOf(Reg(member.reg));
  };
  unsigned bits = 0;
  for (Operand member = first;; member = next()) {
    if (modeOf(member) == Mode::List) {
      bits |= member.value.addend;
    } else {
      const unsigned from = numberIn(member);
      unsigned to = from;
      if (in.accept("-"))
        to = llvm::isDigit(in.peek()) ? (from & 8) | assembler::parseNumber(in.takeDigits(), 8) : numberIn(next());
      if (to < from || to > 15)
        throw Mistake("a range of registers must go upward, from D0 toward A7");
      bits |= (2U << to) - (1U << from);
    }
    if (!in.accept("/"))
      return registerList(bits);
  }
}

/// Reads `An)`, `PC)` or either with an index, if a register is next.
std::optional<Operand> Parser::indirect(const Value &displacement) {
  const std::optional<Operand> base = takeRegister();
  if (!base)
    return std::nullopt;
  if (!isAddressRegister(Reg(base->reg)) && Reg(base->reg) != Reg::PC)
    throw Mistake("the base of an address must be an address register or PC");
  Operand address = mem(displacement, Reg(base->reg));
  if (in.accept(",")) {
    const std::optional<Operand> index = takeRegister();
    if (!index || !isGeneral(*index))
      throw Mistake("an index must be a data or address register");
    address.index = index->reg;
    address.mode = width() == LongSized ? LongSized : WordSized;
    if (in.peek() == '*')
      throw Mistake("the 68000 cannot scale an index", "shift the index first");
  }
  in.expect(")");
  return address;
}

Detail Parser::width() {
  if (in.acceptWord(".w"))
    return WordSized;
  return in.acceptWord(".l") ? LongSized : Plain;
}

int64_t Parser::constant() { return numberIn(Term::of(expression())); }

/// Reads operands joined by operators that bind more tightly than `precedence`.
Value Parser::expression(unsigned precedence) {
  const auto truth = [](const Value &value) { return Value::number(numberIn(Term::of(value)) ? -1 : 0); };
  Value left = primary();
  while (!in.atEnd() && in.peek() != ',') {
    const auto *infix =
        std::ranges::find_if(infixes, [&](const Infix &entry) { return in.rest().starts_with(entry.spelling); });
    if (infix == infixes.end() || infix->precedence <= precedence)
      break;
    in.accept(infix->spelling);
    const Value right = expression(infix->precedence);
    left = infix->isLogical ? apply(infix->operation, truth(left), truth(right)) : apply(infix->operation, left, right);
  }
  return left;
}

Value Parser::primary() {
  const Nesting nesting(*this);
  if (in.accept("(")) {
    const Value inner = expression();
    in.expect(")");
    return inner;
  }
  if (in.accept("+"))
    return primary();
  if (in.accept("-"))
    return apply(Operator::Subtract, {}, primary());
  if (in.accept("~"))
    return apply(Operator::Xor, primary(), Value::number(-1));
  if (in.accept("!"))
    return apply(Operator::Equal, primary(), {});
  if (in.accept("*"))
    return here();
  if (in.atString())
    return Value::number(packCharacters(in.string()));
  for (const auto &[prefix, radix] : {std::pair{"$", 16}, {"0x", 16}, {"%", 2}, {"@", 8}})
    if (in.accept(prefix))
      return Value::number(assembler::parseNumber(in.takeDigits(), radix));

  const bool isQuoted = in.peek() == '`';
  if (!isQuoted && in.peekName().empty()) {
    if (!llvm::isDigit(in.peek()))
      in.expected("a value");
    return Value::number(assembler::parseNumber(in.takeDigits(), 10));
  }
  const std::string name = in.symbolName();
  if ((!isQuoted && findRegister(llvm::StringRef(name).lower()) != Reg::None) ||
      modeOf(lookUp(isQuoted ? name : scoped(name)).term.operand) != Mode::Immediate)
    throw Mistake(segue::format("'{}' is a register, which cannot be part of an expression", name));
  return lookUp(isQuoted ? name : scoped(name)).term.operand.value;
}

} // namespace segue::m68k::motorola
