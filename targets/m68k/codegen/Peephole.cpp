// The step of an address register is given to the accesses around it, as post-increments or pre-decrements; and a few
// pairs of instructions become one.
#include "targets/m68k/codegen/Peephole.h"

#include "targets/m68k/assembler/Table.h"

namespace segue::m68k {
namespace {

using enum Mnemonic;
using Code = std::vector<assembler::Item>;

Instruction &at(Code &code, size_t index) { return std::get<Instruction>(code[index].content); }
bool is(const Instruction &instruction, Mnemonic mnemonic) { return Mnemonic(instruction.mnemonic) == mnemonic; }

/// What `instruction` adds to the address register that is its destination, or zero.
int64_t stepOf(const Instruction &instruction) {
  const auto &[source, destination, unused] = instruction.slots;
  if (modeOf(destination) != Mode::Address || Reg(destination.reg) == Reg::SP || !source.value.isNumber())
    return 0;
  if (is(instruction, Lea))
    return source.reg == destination.reg && !source.index ? source.value.addend : 0;
  if (!source.isImmediate())
    return 0;
  return is(instruction, Add) ? source.value.addend : is(instruction, Sub) ? -source.value.addend : 0;
}

Instruction step(Reg base, int64_t amount) {
  if (std::abs(amount) > 8)
    return instruction(Lea, 0, mem(base, amount), reg(base));
  return instruction(amount < 0 ? Sub : Add, 4, imm(std::abs(amount)), reg(base));
}

/// Whether `instruction` uses `base` only to reach memory at a displacement that can change.
bool onlyAccesses(const Instruction &instruction, Reg base) {
  constexpr int64_t reach = 0x3000;
  const auto mnemonic = Mnemonic(instruction.mnemonic);
  if (mnemonic < St || mnemonic == Jsr || mnemonic == Jmp || mnemonic == Movem)
    return false;
  return std::ranges::all_of(instruction.operands(), [&](const Operand &operand) {
    const Mode mode = modeOf(operand);
    return !mentions(operand, base) || ((mode == Mode::Indirect || mode == Mode::Displaced) && mnemonic != Lea &&
                                        mnemonic != Pea && std::abs(operand.value.addend) < reach);
  });
}

unsigned weigh(const Instruction &instruction) { return costOf(instruction).weight(false); }

/// Spreads the step at `index` over the accesses before and after it, if that is cheaper. The step may be gone.
void spreadStep(Code &code, size_t index) {
  constexpr size_t horizon = 96;
  const int64_t amount = stepOf(at(code, index));
  const auto base = Reg(at(code, index).slots[1].reg);
  if (!amount || std::abs(amount) > 0x1000)
    return;
  size_t first = index;
  size_t last = index;
  while (first > 0 && index - first < horizon && onlyAccesses(at(code, first - 1), base))
    --first;
  while (last + 1 < code.size() && last - index < horizon && onlyAccesses(at(code, last + 1), base))
    ++last;

  Code changed;
  size_t stepPlace = 0; // What is left of the step follows the last access.
  int64_t done = 0;
  int64_t gain = weigh(at(code, index));
  for (size_t position = first; position <= last; ++position) {
    if (position == index)
      continue;
    auto &access = std::get<Instruction>(changed.emplace_back(code[position]).content);
    for (Operand &operand : access.slots) {
      if (!mentions(operand, base))
        continue;
      gain += weigh(access);
      const int64_t offset = operand.value.addend + (position > index ? amount : 0);
      const int64_t size = access.size;
      if (size && offset == done && done + size <= amount)
        operand = postIncrement(base), done += size;
      else if (size && offset == done - size && done - size >= amount)
        operand = preDecrement(base), done -= size;
      else
        operand = mem(base, offset - done);
      gain -= weigh(access);
      stepPlace = changed.size();
    }
  }
  if (done != amount) {
    changed.insert(changed.begin() + ptrdiff_t(stepPlace), {step(base, amount - done), code[index].location});
    gain -= weigh(step(base, amount - done));
  }
  if (gain <= 0)
    return;
  // A NOP keeps the place, so that nothing has to move.
  changed.resize(last + 1 - first, {instruction(Nop)});
  std::ranges::move(changed, code.begin() + ptrdiff_t(first));
}

/// Whether `earlier` leaves the flags just as `test` would.
bool setsFlagsLike(const Instruction &earlier, const Instruction &test) {
  const bool testsAddress = is(test, Cmp) && test.slots[0] == imm(0) && modeOf(test.slots[1]) == Mode::Address;
  if ((!is(test, Tst) && !testsAddress) || earlier.operands().empty() || earlier.size != (testsAddress ? 4 : test.size))
    return false;
  const Operand &tested = test.operands().back();
  const Operand &result = earlier.operands().back();
  if (!tested.isRegister() || modeOf(result) == Mode::Address)
    return false;
  if (is(earlier, Move) && earlier.slots[0] == tested)
    return !mentions(result, Reg(tested.reg)) || result.isRegister();
  return result == tested &&
         std::ranges::contains(std::array{Move, And, Or, Eor, Not, Ext, Clr}, Mnemonic(earlier.mnemonic));
}

/// One instruction that does the work of both.
std::optional<Instruction> merged(const Instruction &first, const Instruction &second) {
  if (setsFlagsLike(first, second))
    return first;
  const Operand &source = first.slots[0];
  const Operand &target = first.slots[1];
  if (!is(first, Move) || modeOf(target) != Mode::Address || second.slots[1] != target)
    return std::nullopt;
  if (second == instruction(Move, 2, target, target) && (first.size == 2 || source.isRegister()))
    return instruction(Move, 2, source, target);
  if (first.size != 4 || modeOf(source) != Mode::Address)
    return std::nullopt;
  if (const int64_t amount = stepOf(second); amount && llvm::isInt<16>(amount))
    return instruction(Lea, 0, mem(Reg(source.reg), amount), target);
  return std::nullopt;
}

void mergePairs(Code &code) {
  size_t kept = 0;
  for (size_t index = 0; index < code.size(); ++index) {
    if (is(at(code, index), Nop))
      continue;
    if (const auto both = kept ? merged(at(code, kept - 1), at(code, index)) : std::nullopt)
      at(code, kept - 1) = *both;
    else
      code[kept++] = code[index];
  }
  code.resize(kept);
}

} // namespace

void improve(std::vector<assembler::Item> &code) {
  for (size_t index = code.size(); index--;)
    spreadStep(code, index);
  mergePairs(code);
}

} // namespace segue::m68k
