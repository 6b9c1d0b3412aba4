// Carries out an InductionPlan: makes its variables, and computes every use of a recurrence from them. The old
// variables are then dead.
#include "ir/edit/ControlFlow.h"
#include "ir/passes/loops/InductionPlan.h"
#include "ir/passes/loops/LoopPasses.h"

namespace segue::ir {

namespace {

class Rewriter {
public:
  Rewriter(Recurrences &recurrences, const InductionPlan &plan)
      : recurrences_(recurrences), loop_(recurrences.loop()), plan_(plan) {}

  void run() {
    for (const Recurrence &values : plan_.variables)
      makeVariable(values);
    const std::optional<LatchTest> &test = recurrences_.latchTest();
    if (test && test->compare->hasOneUse())
      test->compare->moveBefore(loop_.latch()->terminator());
    for (const Family &family : plan_.families)
      for (const InductionUse &use : family.uses)
        rewrite(family, use);
    if (plan_.counter)
      replaceTest(*plan_.counter);
    eraseOldRecurrences();
  }

private:
  struct Variable {
    Value *start;
    Instruction *current;
    Value *next;
  };

  static Value *sum(Builder &builder, Value *a, Value *b) {
    if (b->type().isPointer())
      std::swap(a, b);
    return a->type().isPointer() ? builder.ptrAdd(a, b) : builder.binary(Opcode::Add, a, b);
  }

  void makeVariable(const Recurrence &values) {
    Value *start = recurrences_.expand(values.start);
    Instruction *phi = Builder(loop_.header()).phi(start->type());
    Builder builder(loop_.latch()->terminator());
    Value *next = sum(builder, phi, recurrences_.expand(values.step));
    phi->addIncoming(start, loop_.preheader());
    phi->addIncoming(next, loop_.latch());
    variables_.push_back({start, phi, next});
  }

  Value *derive(Builder &builder, const Family &family, int64_t offset) {
    const Variable &variable = variables_[family.variable];
    auto [ratio, rest, needsDistance] = *Derivation::find(family, plan_.variables[family.variable]);
    const Type type = Type::integer(rest.bits);
    Value *value = family.place == Family::Place::Body ? variable.current : variable.next;
    if (needsDistance)
      value = builder.compute(Opcode::PtrDiff, type, {value, variable.start});
    // The constant joins the invariant part if that takes a register anyway. Otherwise it is a displacement.
    if (rest.terms.empty() && (!rest.base || !isa<Instruction, Argument>(rest.base) || as(Opcode::Alloca, rest.base)))
      offset += std::exchange(rest.constant, 0);
    Value *&invariant = invariants_[&family];
    if (!invariant)
      invariant = recurrences_.expand(rest);
    if (ratio < 0 && !rest.base)
      value = builder.binary(Opcode::Sub, invariant, builder.binary(Opcode::Mul, value, int64_t(-uint64_t(ratio))));
    else
      value = sum(builder, ratio == 1 ? value : builder.binary(Opcode::Mul, value, ratio), invariant);
    return sum(builder, value, builder.constant(type, offset));
  }

  void rewrite(const Family &family, const InductionUse &each) {
    Instruction *user = each.use->user();
    if (!loop_.contains(user->block())) {
      Builder builder(user->block()->firstNonPhi());
      user->replaceAndErase(derive(builder, family, each.offset));
      return;
    }
    Builder builder(user->is(Opcode::Phi) ? user->blocks()[each.use->index()]->terminator() : user);
    each.use->set(derive(builder, family, each.offset));
  }

  void replaceTest(unsigned counter) {
    const auto &[start, step] = plan_.variables[counter];
    Value *last = recurrences_.expand(start + (recurrences_.trips(step.bits) * step.constant));
    Instruction *branch = loop_.latch()->terminator();
    const Predicate predicate = branch->blocks()[0] == loop_.header() ? Predicate::Ne : Predicate::Eq;
    recurrences_.latchTest()->compare->replaceAndErase(
        Builder(branch).compare(predicate, variables_[counter].next, last));
  }

  /// Now rather than later, so that the loops around this one do not count what they use.
  void eraseOldRecurrences() const {
    llvm::SmallVector<Value *, 16> operands;
    for (Instruction *instruction : instructionsOf(loop_))
      if (recurrences_.find(instruction)) {
        llvm::append_range(operands, instruction->operands());
        instruction->replaceAndErase(instruction->function().module().undefined(instruction->type()));
      }
    llvm::for_each(operands, eraseIfDead);
  }

  Recurrences &recurrences_;
  const Loop &loop_;
  const InductionPlan &plan_;
  llvm::SmallVector<Variable, 4> variables_;
  llvm::SmallDenseMap<const Family *, Value *> invariants_;
};

} // namespace

bool chooseInductionVariables(Function &function, const PassContext &context) {
  const LoopNest nest(function);
  if (nest.empty())
    return false;
  const Ranges ranges(function, nest.dominators());
  const Frequencies frequencies(function, nest.dominators(), nest.loops());
  for (const Loop *loop : nest.innermostFirst()) {
    nest.close(*loop);
    Recurrences recurrences(*loop, nest.dominators(), ranges);
    recurrences.settleLastValues();
    if (const std::optional<InductionPlan> plan = planInduction(recurrences, nest, frequencies, context))
      Rewriter(recurrences, *plan).run();
    for (Instruction *instruction : llvm::to_vector(llvm::make_pointer_range(llvm::reverse(*loop->preheader()))))
      eraseIfDead(instruction);
  }
  return true;
}

} // namespace segue::ir
