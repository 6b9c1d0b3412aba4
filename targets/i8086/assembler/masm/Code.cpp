// Instructions and data.
#include "targets/i8086/assembler/masm/Parser.h"

namespace segue::i8086::masm {
namespace {

/// The size that an operand's type gives an instruction, or zero.
unsigned sizeFrom(const Term &term, Pattern pattern) {
  if (pattern == Pattern::LoadAddress || pattern == Pattern::Table)
    return 0;
  if (pattern != Pattern::Branch && pattern != Pattern::Transfer)
    return std::clamp(term.type, 0, 255);
  if (term.type == type::Far || (term.type == 4 && term.operand.isMemory()))
    return distance::Far;
  if (term.type == type::Short)
    return distance::Short;
  return term.operand.isMemory() ? std::clamp(term.type, 0, 255) : 0;
}

} // namespace

void Parser::instruction(llvm::StringRef word, Mnemonic mnemonic) {
  const Pattern pattern = rowOf(mnemonic).pattern;
  if (pattern == Pattern::Prefix) {
    emit(i8086::instruction(mnemonic));
    return;
  }
  llvm::SmallVector<Term, 3> operands;
  for (bool more = !in.atEnd(); more; more = operands.size() < 3 && in.accept(","))
    operands.push_back(expression());
  in.expectEnd();
  for (Term &term : operands) {
    if (mnemonic == Mnemonic::Lea && term.operand.isImmediate())
      term.operand.kind = Operand::Kind::Memory;
    else if (mnemonic != Mnemonic::Lea && term.operand.isMemory())
      applyAssumptions(term);
  }

  const bool isSizedByOperands = word.ends_with('s') && spelling(mnemonic).ends_with('b');
  if (isSizedByOperands || (pattern == Pattern::String && !operands.empty() && operands.back().operand.isMemory())) {
    stringInstruction(mnemonic, !isSizedByOperands, operands);
    return;
  }
  if (word == "ret" && !state_.procedures.empty() && state_.procedures.back().isFar)
    mnemonic = Mnemonic::Retf;
  Instruction result = i8086::instruction(mnemonic);
  for (const auto [slot, term] : std::views::zip(result.slots, operands)) {
    slot = term.operand;
    slot.mode = pattern == Pattern::Transfer ? slot.mode : 0;
    result.size = result.size ? result.size : sizeFrom(term, pattern);
  }
  requireCpu(result, state_.target.cpu);
  emit(result);
}

/// The operands of MOVS and its kin say only how much to move, and through which segment to read.
void Parser::stringInstruction(Mnemonic mnemonic, bool isSized, llvm::ArrayRef<Term> operands) {
  if (!isSized) {
    const auto *sized = std::ranges::find_if(operands, [](const Term &term) { return term.type > 0; });
    if (sized == operands.end() || sized->type > 2)
      throw Mistake("nothing shows whether this works on bytes or words", "end the mnemonic with 'b' or 'w'");
    mnemonic = Mnemonic(std::to_underlying(mnemonic) + sized->type - 1);
  }
  Instruction result = i8086::instruction(mnemonic);
  const bool readsFirst = mnemonic == Mnemonic::Cmpsb || mnemonic == Mnemonic::Cmpsw;
  const Operand &read = (readsFirst ? operands.front() : operands.back()).operand;
  if (rowOf(mnemonic).pattern == Pattern::String && read.segment)
    result.slots[0] = reg(Reg(read.segment));
  requireCpu(result, state_.target.cpu);
  emit(result);
}

void Parser::data(const Statement &statement) {
  static constexpr std::array sizes{1U, 2U, 4U, 8U, 10U};
  const unsigned size = sizes[llvm::StringRef("bwdqt").find(statement.keyword[1])];
  if (statement.name.empty()) {
    dataList(size);
    return;
  }
  defineLabel(statement.name, int32_t(size));
  const uint32_t length = dataList(size);
  lookUp(statement.name).term.length = length;
}

/// Gives what LENGTH does: the count of a DUP that comes first, or else 1.
uint32_t Parser::dataList(unsigned size) {
  const Nesting nesting(*this);
  const uint32_t length = dataItem(size);
  while (in.accept(","))
    dataItem(size);
  return length;
}

uint32_t Parser::dataItem(unsigned size) {
  if (in.acceptWord("?")) {
    emitBytes(std::string(size, '\0'));
    return 1;
  }
  if (size == 1 && in.atString()) {
    const llvm::StringRef start = in.rest();
    const std::string text = in.string();
    if (in.atEnd() || in.peek() == ',' || in.peek() == ')') {
      emitBytes(text);
      return 1;
    }
    in.resumeAt(start);
  }
  if (size >= 4 && realNumber(size))
    return 1;

  const Term term = expression();
  if (in.acceptWord("dup"))
    return duplicate(numberIn(term), size);
  Value value = term.operand.value;
  if (term.operand.reg || term.operand.index)
    throw Mistake("a register cannot be stored as data");
  if (!value.isNumber()) {
    if (size == 4 && term.type && value.part == Value::Part::Offset)
      value.part = Value::Part::Far;
    emit(assembler::Word{value, uint8_t(size)});
    return 1;
  }
  assembler::requireFit(value.addend, size);
  std::string bytes;
  for (unsigned byte = 0; byte < size; ++byte)
    bytes += char(value.addend >> std::min(8 * byte, 63U));
  emitBytes(bytes);
  return 1;
}

uint32_t Parser::duplicate(int64_t count, unsigned size) {
  in.expect("(");
  const llvm::StringRef start = in.rest();
  if ((in.accept("?") || in.accept("0")) && in.accept(")")) {
    emitZeros(count, size);
    return count;
  }
  if (count < 0)
    throw Mistake(segue::format("cannot repeat {} times", count));
  // With no copies the list is still read, and then thrown away.
  const size_t itemCount = currentPiece().items.size();
  if (!count)
    emitZeros(0, 1);
  for (int64_t copy = 0; copy < std::max<int64_t>(count, 1); ++copy) {
    charge(16);
    in.resumeAt(start);
    dataList(size);
  }
  if (!count)
    currentPiece().items.resize(itemCount);
  in.expect(")");
  return count;
}

bool Parser::realNumber(unsigned size) {
  in.peek();
  const llvm::StringRef text = in.rest().take_until([](char next) { return next == ',' || next == ')'; }).rtrim();
  const llvm::StringRef digits = text.ltrim("+-");
  if (digits.empty() || !llvm::isDigit(digits.front()) || !digits.drop_while(llvm::isDigit).starts_with('.'))
    return false;
  emitBytes(assembler::parseReal(text, size));
  in.resumeAt(in.rest().drop_front(text.size()));
  return true;
}

void Parser::align(const Statement &statement) {
  emit(assembler::Align{statement.keyword == "even" ? 2 : checkedAlignment(constant())});
}

void Parser::origin(const Statement &) {
  const Term target = expression();
  if (!target.operand.value.isNumber()) {
    emitZeros(apply(assembler::Operator::Subtract, target.operand.value, here()).addend, 1);
    return;
  }
  assembler::requireFit(numberIn(target), 2);
  emit(assembler::Origin{uint16_t(numberIn(target))});
}

} // namespace segue::i8086::masm
