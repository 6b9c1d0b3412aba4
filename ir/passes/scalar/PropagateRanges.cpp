// Uses what is known of each value where it stands. Later passes, which see less, inherit it as wrap flags.
#include "ir/Builder.h"
#include "ir/Match.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

class Propagation {
public:
  explicit Propagation(Function &function)
      : module_(function.module()), dominators_(function), ranges_(function, dominators_) {}
  bool run();

private:
  Range operandRange(const Instruction &i, unsigned index) const { return ranges_.at(i.operand(index), i.block()); }
  bool useConstants(Instruction &i);
  bool dropSign(Instruction &i);
  void addWrapFlags(Instruction &i);
  Value *simplerValue(Instruction &i);
  bool dropImpossibleCases(Instruction &choice);

  Module &module_;
  Dominators dominators_;
  Ranges ranges_;
};

bool Propagation::useConstants(Instruction &i) {
  bool changed = false;
  for (Use &use : i.operandUses()) {
    if (!use.get()->type().isInteger() || !use.get()->tracksUses())
      continue;
    // A phi's operand is likely in the right register already, so it is replaced only if it is constant everywhere.
    const Range range = i.is(Opcode::Phi) ? ranges_.of(use.get()) : ranges_.at(use.get(), i.block());
    if (const std::optional<uint64_t> only = range.single()) {
      use.set(module_.constant(use.get()->type(), int64_t(*only)));
      changed = true;
    }
  }
  return changed;
}

bool Propagation::dropSign(Instruction &i) {
  constexpr auto unsignedForms = std::to_array<std::pair<Opcode, Opcode>>({{Opcode::SDiv, Opcode::UDiv},
                                                                           {Opcode::SRem, Opcode::URem},
                                                                           {Opcode::AShr, Opcode::LShr},
                                                                           {Opcode::SExt, Opcode::ZExt}});
  const auto *form = llvm::find_if(unsignedForms, [&](const auto &each) { return i.is(each.first); });
  if (form == unsignedForms.end() || !operandRange(i, 0).isNonNegative() ||
      (i.has(trait::MayTrap) && !operandRange(i, 1).isNonNegative()))
    return false;
  i.setOpcode(form->second);
  return true;
}

void Propagation::addWrapFlags(Instruction &i) {
  if (!i.is(Opcode::Add) && !i.is(Opcode::Sub) && !i.is(Opcode::Mul) && !i.is(Opcode::Shl))
    return;
  const Range a = operandRange(i, 0), b = operandRange(i, 1);
  i.attributes.noSignedWrap |= neverWraps(i.opcode(), a, b, true);
  i.attributes.noUnsignedWrap |= neverWraps(i.opcode(), a, b, false);
}

Value *Propagation::simplerValue(Instruction &i) {
  using namespace pattern;
  Value *source = nullptr;
  switch (i.opcode()) {
  case Opcode::Compare: {
    const std::optional<bool> known = ranges_.decide(i.attributes.predicate, i.operand(0), i.operand(1), i.block());
    return known ? module_.constant(i.type(), *known) : nullptr;
  }
  case Opcode::And:
    return i.type().bits() <= 64 && (operandRange(i, 0).possibleOnes() & ~operandRange(i, 1).ones()) == 0 ? i.operand(0)
                                                                                                          : nullptr;
  case Opcode::URem:
    return ranges_.decide(Predicate::Ult, i.operand(0), i.operand(1), i.block()) == true ? i.operand(0) : nullptr;
  case Opcode::ZExt:
  case Opcode::SExt: {
    if (!match(i.operand(0), trunc(bind(source))) || source->type() != i.type())
      return nullptr;
    const Range range = ranges_.at(source, i.block());
    const unsigned kept = i.operand(0)->type().bits();
    return (i.is(Opcode::SExt) ? range.fitsSigned(kept) : range.fitsUnsigned(kept)) ? source : nullptr;
  }
  default: return nullptr;
  }
}

/// Sends the cases that cannot happen to the default, for the control-flow clean-up to drop.
bool Propagation::dropImpossibleCases(Instruction &choice) {
  const Range range = operandRange(choice, 0);
  bool changed = false;
  for (unsigned index = 1; index < choice.operandCount(); ++index) {
    Block *target = choice.blocks()[index];
    if (target == choice.blocks()[0] || target->front().is(Opcode::Phi) ||
        range.compare(Predicate::Eq, quickRange(choice.operand(index))) != false)
      continue;
    choice.setBlock(index, choice.blocks()[0]);
    changed = true;
  }
  return changed;
}

bool Propagation::run() {
  bool changed = false;
  // Facts name values, so none is erased here; and conditions were read before any was replaced.
  for (Block *block : dominators_.order())
    for (Instruction &i : *block) {
      changed |= useConstants(i);
      changed |= dropSign(i);
      addWrapFlags(i);
      if (Value *simpler = i.isUnused() ? nullptr : simplerValue(i)) {
        i.replaceAllUsesWith(simpler);
        changed = true;
      }
      changed |= i.is(Opcode::Switch) && dropImpossibleCases(i);
    }
  return changed;
}

} // namespace

bool propagateRanges(Function &function, const PassContext &) { return Propagation(function).run(); }

} // namespace segue::ir
