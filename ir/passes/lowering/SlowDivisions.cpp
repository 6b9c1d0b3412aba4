// Sharing and avoiding divisions, the slowest of instructions.
#include <map>

#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/lowering/Division.h"
#include "ir/passes/lowering/Lowerer.h"
#include "ir/passes/lowering/Lowering.h"

namespace segue::ir {

namespace {

std::vector<Instruction *> divisionsIn(auto &&blocks) {
  std::vector<Instruction *> found;
  for (Block &block : blocks)
    for (Instruction &instruction : block)
      if (Division::includes(instruction.opcode()))
        found.push_back(&instruction);
  return found;
}

bool dividesByShifting(const Instruction &division) {
  const auto *divisor = dyn_cast<Constant>(division.operand(1));
  return divisor && (divisor->bits().abs().isPowerOf2() || divisor->isZero());
}

/// Whether it would take a helper or two steps, although the CPU can divide by half as many bits.
bool deservesBypass(const Instruction &division, const MachineModel &model) {
  const unsigned bits = division.type().bits();
  if (Division::of(division).isWide || division.attributes.exact || dividesByShifting(division) ||
      model.selects({division.opcode(), bits}) || !model.selects({Opcode::UDivWide, bits / 2}) || bits % 2 != 0)
    return false;
  const Range a = quickRange(division.operand(0)), b = quickRange(division.operand(1));
  return llvm::isUIntN(bits / 2, b.unsignedMin()) && a.unsignedMin() >> (bits / 2) < b.unsignedMax();
}

/// True if both are positive and the quotient fits half their width.
Value *quotientFits(Builder &builder, Value *a, Value *b, bool isSigned) {
  const Type half = lowering::halfOf(a->type());
  const auto high = [&](Value *value) {
    return builder.resize(builder.binary(Opcode::LShr, value, half.bits()), half, false);
  };
  Value *zero = builder.constant(half, 0), *divisor = builder.resize(b, half, false), *upper = high(a);
  const Range range = quickRange(b);
  if (range.fitsSigned(half.bits()) && quickRange(a).isNonNegative())
    return builder.compare(Predicate::Slt, upper, divisor);
  Value *fits = builder.compare(Predicate::Ult, upper, divisor);
  if (range.fitsSigned(half.bits()))
    return range.isNonNegative() ? fits
                                 : builder.binary(Opcode::And, fits, builder.compare(Predicate::Sge, divisor, zero));
  if (!range.fitsUnsigned(half.bits()))
    fits = builder.binary(Opcode::And, builder.compare(Predicate::Eq, high(b), zero), fits);
  return isSigned ? builder.binary(Opcode::And, fits, builder.compare(Predicate::Sge, upper, zero)) : fits;
}

/// The remainder by one multiplication, which need be no wider than the divisor.
void deriveRemainder(Instruction &quotient, Instruction &remainder) {
  quotient.moveBefore(&remainder);
  Builder builder(&remainder);
  const bool isSigned = Division::of(remainder).isSigned;
  const Type half = lowering::halfOf(remainder.type());
  const Range divisor = quickRange(remainder.operand(1));
  const bool isShort = isSigned ? divisor.fitsSigned(half.bits()) : divisor.fitsUnsigned(half.bits());
  const auto cut = [&](Value *value) { return isShort ? builder.resize(value, half, false) : value; };
  Value *times = cut(&quotient);
  Value *product = builder.binary(Opcode::Mul, times, cut(remainder.operand(1)));
  Value *rest = builder.binary(Opcode::Sub, cut(remainder.operand(0)), product);
  remainder.replaceAndErase(builder.resize(rest, remainder.type(), isSigned));
}

/// A division, a remainder, or both next to each other.
using Results = llvm::SmallVector<Instruction *, 2>;

/// From the end, so that splitting blocks moves each instruction once.
std::vector<Results> resultsIn(Function &function) {
  std::vector<Results> all;
  for (const std::vector<Instruction *> divisions = divisionsIn(function);
       Instruction *division : llvm::reverse(divisions)) {
    if (!all.empty() && all.back().size() == 1 && division->next() == all.back().front() &&
        arePartners(*division, division->next()))
      all.back().insert(all.back().begin(), division);
    else
      all.push_back({division});
  }
  return all;
}

/// Skips `results` where `condition` holds. Their users then get what `instead` makes, extended with zeros.
void skipIf(const Results &results, llvm::function_ref<Value *(Builder &)> condition,
            llvm::function_ref<Value *(Builder &, Division)> instead) {
  Instruction &first = *results.front();
  Block *head = first.block();
  Block *rest = splitBlock(results.back()->next());
  Block *usual = splitBlock(&first);
  Block *other = head->function().addBlock(head);
  head->terminator()->erase();
  Builder builder(head);
  builder.location = first.location;
  builder.branch(condition(builder), other, usual);

  builder.moveTo(other);
  const auto values =
      llvm::map_to_vector<2>(results, [&](const Instruction *each) { return instead(builder, Division::of(*each)); });
  for (const auto [result, value] : llvm::zip(results, values)) {
    Instruction *merged = Builder(rest).phi(result->type());
    result->replaceAllUsesWith(merged);
    merged->addIncoming(builder.resize(value, result->type(), false), other);
    merged->addIncoming(result, usual);
  }
  builder.jump(rest);
}

void bypass(const Results &results) {
  Value *a = results.front()->operand(0), *b = results.front()->operand(1);
  const Type half = lowering::halfOf(a->type());
  Value *divisor = Builder(results.front()).resize(b, half, false);
  skipIf(
      results, [&](Builder &builder) { return quotientFits(builder, a, b, Division::of(*results.front()).isSigned); },
      [&](Builder &builder, Division kind) {
        return builder.compute(Division{.givesRemainder = kind.givesRemainder, .isWide = true}.opcode(), half,
                               {a, divisor});
      });
}

void skipDivisionByOne(const Results &results) {
  Value *a = results.front()->operand(0), *b = results.front()->operand(1);
  skipIf(
      results, [&](Builder &builder) { return builder.compare(Predicate::Eq, b, builder.constant(b->type(), 1)); },
      [&](Builder &builder, Division kind) -> Value * {
        return kind.givesRemainder ? builder.constant(a->type(), 0) : a;
      });
}

/// Only the least number divided by one gives the least quotient.
bool mayGiveLeast(const Range &dividend, const Range &divisor) {
  return dividend.signedMin() == llvm::minIntN(dividend.bits()) &&
         !divisor.intersect(Range::ofUnsigned(divisor.bits(), 1, 1)).isEmpty();
}

/// Whether legalization will call a helper for it.
bool needsHelper(const Instruction &division, const MachineModel &model) {
  const unsigned bits = division.type().bits();
  const Division kind = Division::of(division);
  if (kind.isWide || bits <= model.fastestBits || model.selects({division.opcode(), bits}) ||
      dividesByShifting(division))
    return false;
  return kind.isSigned || !model.selects({Opcode::UDivWide, bits / 2}) ||
         !quickRange(division.operand(1)).fitsUnsigned(bits / 2);
}

} // namespace

bool pairDivisions(Function &function, const PassContext & /*context*/) {
  if (divisionsIn(function).size() < 2)
    return false;
  const Dominators dominators(function);
  std::map<std::tuple<Opcode, Value *, Value *>, Instruction *> single;
  bool changed = false;
  for (Instruction *division : divisionsIn(llvm::make_pointee_range(dominators.preorder()))) {
    Value *a = division->operand(0), *b = division->operand(1);
    Instruction *partner = std::exchange(single[{Division::of(*division).partner(), a, b}], nullptr);
    if (!partner || !dominators.dominates(partner->block(), division->block())) {
      single[{division->opcode(), a, b}] = division;
    } else if (partner->next() != division && !dividesByShifting(*division)) {
      division->moveBefore(partner->next()); // It traps only if its partner already has.
      changed = true;
    }
  }
  return changed;
}

bool bypassWideDivisions(Function &function, const PassContext &context) {
  bool changed = false;
  for (const Results &results : resultsIn(function)) {
    if (context.level == Level::O2 && deservesBypass(*results.front(), context.model)) {
      bypass(results);
      changed = true;
    }
    if (results.size() == 2 && !context.forSize() && needsHelper(*results.front(), context.model)) {
      const bool remainderFirst = Division::of(*results.front()).givesRemainder;
      deriveRemainder(*results[remainderFirst], *results[!remainderFirst]);
      changed = true;
    }
  }
  return changed;
}

bool guardSignedDivisions(Function &function, const PassContext &context) {
  if (!context.model.trapsOnLeastQuotient)
    return false;
  std::vector<Results> risky = resultsIn(function);
  std::erase_if(risky, [&](const Results &results) {
    const Instruction &each = *results.front();
    return !(each.is(Opcode::SDiv) || each.is(Opcode::SRem)) || each.type() != function.module().layout().word() ||
           !mayGiveLeast(quickRange(each.operand(0)), quickRange(each.operand(1)));
  });
  if (!risky.empty() && context.level != Level::O0) {
    const Dominators dominators(function);
    const Ranges ranges(function, dominators);
    std::erase_if(risky, [&](const Results &results) {
      const Instruction &each = *results.front();
      return !mayGiveLeast(ranges.at(each.operand(0), each.block()), ranges.at(each.operand(1), each.block()));
    });
  }
  llvm::for_each(risky, skipDivisionByOne);
  return !risky.empty();
}

} // namespace segue::ir
