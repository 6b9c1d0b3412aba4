// Sharing and avoiding divisions, the slowest of instructions.
#include <map>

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

/// `results` are adjacent: a division, a remainder, or both.
void bypass(llvm::ArrayRef<Instruction *> results) {
  Instruction &first = *results.front();
  Value *a = first.operand(0), *b = first.operand(1);
  const Type half = lowering::halfOf(a->type());
  Block *head = first.block();
  Block *rest = splitBlock(results.back()->next());
  Block *slow = splitBlock(&first);
  Block *fast = head->function().addBlock(head);
  head->terminator()->erase();
  Builder builder(head);
  builder.location = first.location;
  builder.branch(quotientFits(builder, a, b, Division::of(first).isSigned), fast, slow);

  builder.moveTo(fast);
  Value *divisor = builder.resize(b, half, false);
  llvm::SmallVector<Value *, 2> narrow;
  for (const Instruction *result : results) {
    const Division kind{.givesRemainder = Division::of(*result).givesRemainder, .isWide = true};
    narrow.push_back(builder.compute(kind.opcode(), half, {a, divisor}));
  }
  for (const auto [result, value] : llvm::zip(results, narrow)) {
    Instruction *merged = Builder(rest).phi(a->type());
    result->replaceAllUsesWith(merged);
    merged->addIncoming(builder.resize(value, a->type(), false), fast);
    merged->addIncoming(result, slow);
  }
  builder.jump(rest);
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
  // From the end, so that splitting blocks moves each instruction once.
  for (std::vector<Instruction *> divisions = divisionsIn(function); !divisions.empty();) {
    llvm::SmallVector<Instruction *, 2> results{divisions.back()};
    if (arePartners(*results.front(), results.front()->previous()))
      results.insert(results.begin(), results.front()->previous());
    divisions.resize(divisions.size() - results.size());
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

} // namespace segue::ir
