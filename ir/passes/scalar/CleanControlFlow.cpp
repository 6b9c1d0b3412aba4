// Control-flow clean-up: local rewrites of blocks and edges, repeated until none fits.
#include <llvm/ADT/SmallPtrSet.h>

#include "ir/Builder.h"
#include "ir/Match.h"
#include "ir/analysis/Order.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

using namespace pattern;

void jumpInstead(Block &block, Block *target) {
  Value *condition = block.terminator()->operand(0);
  keepOnlySuccessor(&block, target);
  eraseIfDead(condition);
}

/// The one successor that a branch or switch can take, or null.
Block *certainSuccessor(const Instruction &choice) {
  const llvm::ArrayRef<Block *> targets = choice.blocks();
  if (const auto *known = dyn_cast<Constant>(choice.operand(0)))
    return successorFor(choice, known);
  for (const unsigned side : {0U, 1U})
    if (choice.is(Opcode::Branch) && targets[side]->front().is(Opcode::Unreachable))
      return targets[1 - side];
  return onlyBlock(targets);
}

/// Drops the cases that go to the default. A switch with one left becomes a branch.
bool trimSwitch(Instruction &choice) {
  llvm::SmallVector<Value *, 8> operands{choice.operand(0)};
  llvm::SmallVector<Block *, 8> targets{choice.blocks()[0]};
  for (auto [value, target] : llvm::drop_begin(llvm::zip(choice.operands(), choice.blocks())))
    if (target != targets.front()) {
      operands.push_back(value);
      targets.push_back(target);
    }
  Builder builder(&choice);
  if (targets.size() == 2)
    builder.branch(builder.compare(Predicate::Eq, operands[0], operands[1]), targets[1], targets[0]);
  else if (targets.size() < choice.blocks().size())
    builder.insert(Opcode::Switch, Type::none(), operands, {}, targets);
  else
    return false;
  choice.erase();
  return true;
}

bool endAfterCallsThatNeverReturn(Block &block) {
  for (const Instruction &instruction : block)
    if (instruction.is(Opcode::Call) && instruction.callee() && instruction.callee()->neverReturns &&
        !instruction.next()->is(Opcode::Unreachable)) {
      makeUnreachable(instruction.next());
      return true;
    }
  return false;
}

bool absorbSuccessor(Block &block) {
  Block *next = block.terminator()->is(Opcode::Jump) ? block.successors()[0] : nullptr;
  if (!next || next == &block || next->predecessors().size() != 1)
    return false;
  for (Block *successor : distinct(next->successors()))
    renamePredecessor(successor, next, &block);
  block.terminator()->erase();
  while (!next->empty()) {
    Instruction &first = next->front();
    if (!first.is(Opcode::Phi))
      first.moveTo(&block);
    else // Only where nothing can run is a phi its own operand.
      first.replaceAndErase(first.operand(0) == &first ? block.function().module().undefined(first.type())
                                                       : first.operand(0));
  }
  block.function().eraseBlock(next);
  return true;
}

/// What `phi` gets by way of `through` when that is entered from `from`.
Value *incomingThrough(const Instruction &phi, const Block *through, const Block *from) {
  Value *value = phi.incoming(through);
  const Instruction *inner = as(Opcode::Phi, value);
  return inner && inner->block() == through ? inner->incoming(from) : value;
}

/// Sends the predecessors of a block that only jumps straight to its target.
bool bypass(Block &block) {
  Block *target = block.successors()[0];
  for (const Instruction &phi : block.phis())
    for (const Use &use : phi.uses())
      if (!use.user()->is(Opcode::Phi) || use.user()->block() != target || use.user()->blocks()[use.index()] != &block)
        return false;
  bool changed = false;
  for (Block *from : distinct(block.predecessors())) {
    const bool goesThere = target->front().is(Opcode::Phi) && llvm::is_contained(target->predecessors(), from);
    if (goesThere && llvm::any_of(target->phis(), [&](const Instruction &phi) {
          return phi.incoming(from) != incomingThrough(phi, &block, from);
        }))
      continue;
    if (!goesThere)
      for (Instruction &phi : target->phis())
        phi.addIncoming(incomingThrough(phi, &block, from), from);
    for (Instruction &phi : block.phis())
      phi.removeIncoming(from);
    redirectEdge(from, &block, target);
    changed = true;
  }
  return changed;
}

/// A branch that only picks the value of one phi becomes a select.
bool formSelect(Block &block) {
  const Instruction &branch = *block.terminator();
  std::array<Block *, 2> ends{}, joins{};
  for (const unsigned side : {0U, 1U}) {
    Block *arm = branch.blocks()[side];
    const bool isEmpty = arm->front().is(Opcode::Jump) && arm->predecessors().size() == 1;
    ends[side] = isEmpty ? arm : &block;
    joins[side] = isEmpty ? arm->successors()[0] : arm;
  }
  if (joins[0] != joins[1])
    return false;
  auto differing = llvm::make_filter_range(
      joins[0]->phis(), [&](const Instruction &phi) { return phi.incoming(ends[0]) != phi.incoming(ends[1]); });
  if (!llvm::hasSingleElement(differing))
    return false;
  Instruction &phi = *differing.begin();
  Value *ifTrue = phi.incoming(ends[0]), *ifFalse = phi.incoming(ends[1]);
  // Other truth values are better threaded, and so are constants that meet others at the join.
  const bool bothConstant = isa<Constant>(ifTrue) && isa<Constant>(ifFalse);
  if (phi.operandCount() > 2 || (phi.type().isBoolean() && !bothConstant))
    return false;
  phi.setOperand(phi.incomingIndex(ends[0]), Builder(block.terminator()).select(branch.operand(0), ifTrue, ifFalse));
  keepOnlySuccessor(&block, branch.blocks()[0]);
  return true;
}

/// A branch on a comparison, seen from one of its two targets.
struct Test {
  Predicate predicate{};
  Value *value = nullptr, *bound = nullptr;

  Test(Block &block, const Block *target) {
    if (match(block.terminator()->operand(0), compare(predicate, bind(value), bind(bound))) &&
        block.successors()[0] != target)
      predicate = inverse(predicate);
  }
  bool isSignTest() const {
    return (predicate == Predicate::Sgt && number(-1)(bound)) || (predicate == Predicate::Sge && number(0)(bound));
  }
  bool isZeroTest() const { return predicate == Predicate::Eq && number(0)(bound); }
  bool isUpperBound() const {
    return (predicate == Predicate::Slt || predicate == Predicate::Sle) && quickRange(bound).isNonNegative();
  }
};

/// x >= 0 && x < n  ->  (unsigned)x < n
Value *mergeBounds(Builder &builder, Test lower, Test upper) {
  if (!lower.isSignTest())
    std::swap(lower, upper);
  if (!lower.isSignTest() || !upper.isUpperBound() || lower.value != upper.value)
    return nullptr;
  return builder.compare(asUnsigned(upper.predicate), upper.value, upper.bound);
}

/// !(x & a) && !(x & b)  ->  !(x & (a | b))
Value *mergeBits(Builder &builder, const Test &first, const Test &second) {
  Value *x = nullptr;
  Constant *a = nullptr, *b = nullptr;
  if (!first.isZeroTest() || !second.isZeroTest() || !match(first.value, bitAnd(bind(x), bind(a))) ||
      !match(second.value, bitAnd(is(x), bind(b))))
    return nullptr;
  return builder.compare(Predicate::Eq, builder.binary(Opcode::And, x, builder.binary(Opcode::Or, a, b)), first.bound);
}

/// Whether `block` computes only a comparison, and perhaps a mask, for its own branch.
bool onlyTests(Block &block) {
  const Instruction *last = block.terminator(), *test = last->previous();
  if (!last->is(Opcode::Branch) || test != last->operand(0) || !test->is(Opcode::Compare) || !test->hasOneUse())
    return false;
  const Instruction *mask = test->previous();
  return !mask || (mask == &block.front() && mask->is(Opcode::And) && mask == test->operand(0) && mask->hasOneUse());
}

/// Two tests in a row that fail to the same place may be one.
bool mergeTests(Block &block, unsigned side) {
  Block *second = block.successors()[side], *failure = block.successors()[1 - side];
  if (second->predecessors().size() != 1 || !onlyTests(*second) || llvm::count(second->successors(), failure) != 1 ||
      llvm::any_of(failure->phis(),
                   [&](const Instruction &phi) { return phi.incoming(&block) != phi.incoming(second); }))
    return false;
  Instruction *old = second->terminator();
  Block *success = old->blocks()[old->blocks()[0] == failure ? 1 : 0];
  const Test a(block, second), b(*second, success);
  Builder builder(old);
  Value *both = mergeBounds(builder, a, b);
  if (!both && !(both = mergeBits(builder, a, b)))
    return false;
  builder.branch(both, success, failure);
  Value *unused = old->operand(0);
  old->erase();
  eraseIfDead(unused);
  jumpInstead(block, second);
  return true;
}

class Cleaner {
public:
  Cleaner(Function &function, bool isLegal) : order_(reversePostOrder(function)), isLegal_(isLegal) {
    llvm::SmallPtrSet<const Block *, 32> passed;
    for (Block *block : order_) {
      passed.insert(block);
      for (const Block *successor : block->successors())
        if (passed.contains(successor))
          headers_.insert(successor);
    }
  }

  bool sweep() {
    bool changed = false;
    for (Block *block : order_)
      while (!block->empty() && (block == order_.front() || !block->predecessors().empty()) && rewrite(*block))
        changed = true;
    return changed;
  }

private:
  bool rewrite(Block &block) const;

  std::vector<Block *> order_;
  llvm::SmallPtrSet<const Block *, 8> headers_;
  bool isLegal_;
};

bool Cleaner::rewrite(Block &block) const {
  Instruction &last = *block.terminator();
  if (last.is(Opcode::Jump)) {
    // Bypassing phis at a loop's edge would merge two loops, or give one several ways in or round.
    const bool shapesLoop =
        block.front().is(Opcode::Phi) && (headers_.contains(&block) || headers_.contains(last.blocks()[0]));
    return absorbSuccessor(block) ||
           (block.firstNonPhi() == &last && last.blocks()[0] != &block && !shapesLoop && bypass(block));
  }
  if (last.blocks().empty())
    return false;
  if (Block *target = certainSuccessor(last)) {
    jumpInstead(block, target);
    return true;
  }
  if (isLegal_)
    return false;
  return last.is(Opcode::Switch) ? trimSwitch(last) : formSelect(block) || mergeTests(block, 0) || mergeTests(block, 1);
}

} // namespace

bool cleanControlFlow(Function &function, const PassContext &context) {
  bool changed = false;
  for (Block &block : function)
    changed |= endAfterCallsThatNeverReturn(block);
  changed |= removeUnreachableBlocks(function);
  while (Cleaner(function, context.isLegal).sweep()) {
    removeUnreachableBlocks(function);
    changed = true;
  }
  return changed;
}

} // namespace segue::ir
