// The step of an address register is given to the accesses around it, as post-increments or pre-decrements; and a few
// pairs of instructions become one.
#include "targets/m68k/codegen/Peephole.h"

#include "targets/m68k/assembler/Table.h"

namespace segue::m68k {
namespace {

using enum Mnemonic;
using Code = std::vector<assembler::Item>;

Instruction &at(Code &code, size_t index) { return std::get<Instruction>(code[index].content); }
bool mentions(const Operand &operand, Reg name) { return Reg(operand.reg) == name || Reg(operand.index) == name; }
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

/// Of the instructions that use `base`.
unsigned weigh(std::span<const assembler::Item> code, Reg base, bool forSize) {
  ir::Cost total;
  for (const assembler::Item &item : code)
    if (const auto &user = std::get<Instruction>(item.content);
        mentions(user.slots[0], base) || mentions(user.slots[1], base))
      total += costOf(user);
  return total.weight(forSize);
}

/// An operand that reaches `size` bytes at `offset` from where the register pointed before its step.
struct Access {
  size_t position;
  unsigned slot;
  int64_t offset, size;
};

/// Whether three or more of `accesses` follow each other in memory, which pays for a step to the first.
bool startsRun(std::span<const Access> accesses) {
  return accesses.size() >= 3 && accesses[0].size && accesses[1].size && accesses[2].size &&
         accesses[1].offset == accesses[0].offset + accesses[0].size &&
         accesses[2].offset == accesses[1].offset + accesses[1].size;
}

/// Rewrites `code`, from which the step of `amount` has been taken, so that it ends with the same address in `base`.
Code withSteps(std::span<const assembler::Item> code, std::span<const Access> accesses, Reg base, int64_t amount) {
  Code result;
  int64_t done = 0;
  const auto stepTo = [&](int64_t offset, SourceLocation where) {
    if (offset != done)
      result.push_back({step(base, offset - std::exchange(done, offset)), where});
  };
  for (auto [position, item] : std::views::enumerate(code)) {
    const auto isHere = [&] { return !accesses.empty() && accesses[0].position == size_t(position); };
    if (!isHere()) {
      result.push_back(item);
      continue;
    }
    if (startsRun(accesses) && accesses[0].offset > done)
      stepTo(accesses[0].offset, item.location);
    result.push_back(item);
    for (; isHere(); accesses = accesses.subspan(1)) {
      const auto [unused, slot, offset, size] = accesses[0];
      Operand &operand = at(result, result.size() - 1).slots[slot];
      if (size && offset == done && done + size <= amount)
        operand = postIncrement(base), done += size;
      else if (size && offset == done - size && done - size >= amount)
        operand = preDecrement(base), done -= size;
      else
        operand = mem(base, offset - done);
    }
    if (accesses.empty())
      stepTo(amount, item.location);
  }
  return result;
}

/// Spreads the step at `index` over the accesses before and after it if that is cheaper, and then gives the end of what
/// changed, within which other steps have moved.
std::optional<size_t> spreadStep(Code &code, size_t index, bool forSize) {
  constexpr size_t horizon = 96;
  const int64_t amount = stepOf(at(code, index));
  const auto base = Reg(at(code, index).slots[1].reg);
  if (!amount || std::abs(amount) > 0x1000)
    return std::nullopt;
  size_t first = index;
  size_t end = index + 1;
  while (first > 0 && index - first < horizon && onlyAccesses(at(code, first - 1), base))
    --first;
  while (end < code.size() && end - index < horizon && onlyAccesses(at(code, end), base))
    ++end;

  Code others;
  llvm::SmallVector<Access, 16> accesses;
  for (size_t position = first; position < end; ++position) {
    if (position == index)
      continue;
    const Instruction &user = at(code, position);
    for (const unsigned slot : {0, 1})
      if (mentions(user.slots[slot], base))
        accesses.push_back(
            {others.size(), slot, user.slots[slot].value.addend + (position > index ? amount : 0), user.size});
    others.push_back(code[position]);
  }
  if (accesses.empty())
    return std::nullopt;
  Code changed = withSteps(others, accesses, base, amount);
  const std::span old = std::span(code).subspan(first, end - first);
  if (weigh(changed, base, forSize) >= weigh(old, base, forSize))
    return std::nullopt;
  // A NOP keeps the step's place, so that the rest of the block need not move.
  changed.resize(std::max(changed.size(), old.size()), {instruction(Nop)});
  std::ranges::copy(changed | std::views::take(old.size()), old.begin());
  code.insert_range(code.begin() + ptrdiff_t(end), changed | std::views::drop(old.size()));
  return first + changed.size();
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

void improve(std::vector<assembler::Item> &code, bool forSize) {
  for (size_t index = code.size(); index--;)
    index = spreadStep(code, index, forSize).value_or(index);
  mergePairs(code);
}

} // namespace segue::m68k
