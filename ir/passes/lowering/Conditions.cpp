// Truth values live in the flags, where nothing can be done with them but branch. So selects become branches, and so
// does the logic that a branch depends on. What logic remains is done on numbers.
#include "ir/Builder.h"
#include "ir/Match.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/lowering/Lowering.h"

namespace segue::ir {

namespace {

using namespace pattern;

bool isLogic(const Instruction &instruction) {
  return instruction.type().isBoolean() && instruction.has(trait::Binary);
}

/// Moves what only `value` needs from `from` to the start of `to`, and `value` with it.
void sinkInto(Value *value, const Block *from, Block *to, unsigned depth = 8) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (depth == 0 || !instruction || instruction->block() != from || !instruction->hasOneUse() ||
      !instruction->isPure() || instruction->has(trait::MayTrap) || instruction->is(Opcode::Part) ||
      instruction->is(Opcode::Select))
    return;
  instruction->moveBefore(to->firstNonPhi());
  for (Value *operand : instruction->operands())
    sinkInto(operand, from, to, depth - 1);
}

/// A select of 0 and 1 or -1 is just the extended condition.
bool selectByExtending(Instruction &select) {
  if (select.type().isBoolean() || !select.type().isInteger() || !match(select.operand(2), number(0)) ||
      !match(select.operand(1), either(number(1), number(-1))))
    return false;
  Builder builder(&select);
  select.replaceAndErase(builder.resize(select.operand(0), select.type(), match(select.operand(1), number(-1))));
  return true;
}

/// `last` and the selects on the same condition that can stand directly before it, last first.
llvm::SmallVector<Instruction *, 4> gatherSelects(Instruction &last) {
  constexpr unsigned reach = 12;
  llvm::SmallVector<Instruction *, 4> selects{&last};
  llvm::SmallPtrSet<const Value *, 16> needed; // By what lies between.
  unsigned skipped = 0;
  for (Instruction *each = &last; each->previous() && skipped < reach; each = each->previous()) {
    needed.insert_range(each->operands());
    Instruction *before = each->previous();
    if (before->is(Opcode::Select) && before->operand(0) == last.operand(0) && !needed.contains(before))
      selects.push_back(before);
    else
      ++skipped;
  }
  for (size_t i = 1; i < selects.size(); ++i)
    selects[i]->moveBefore(selects[i - 1]);
  return selects;
}

void selectByBranching(Instruction &last) {
  const auto selects = gatherSelects(last);
  Block *head = last.block();
  Block *rest = splitBlock(selects.back());
  std::array<Block *, 2> arms{};
  for (const unsigned side : {1, 0}) {
    arms[side] = head->function().addBlock(head);
    Builder(arms[side]).jump(rest)->location = last.location;
  }
  head->terminator()->erase();
  Builder builder(head);
  builder.location = last.location;
  builder.branch(last.operand(0), arms[0], arms[1]);
  for (Instruction *select : selects)
    for (const unsigned side : {0, 1})
      sinkInto(select->operand(1 + side), head, arms[side]);

  // One arm may go, if it is empty.
  if (const auto *empty = llvm::find_if(arms, [](Block *arm) { return arm->front().isTerminator(); });
      empty != arms.end()) {
    const unsigned side = empty - arms.begin();
    head->terminator()->setBlock(side, rest);
    head->function().eraseBlock(std::exchange(arms[side], head));
  }
  builder.moveTo(rest);
  for (Instruction *select : selects) {
    Instruction *phi = builder.phi(select->type());
    for (const unsigned side : {0, 1})
      phi->addIncoming(select->operand(1 + side), arms[side]);
    select->replaceAndErase(phi);
  }
}

bool lowerSelects(Block &block) {
  bool changed = false;
  // From the end, so that splitting the block moves each instruction once.
  for (Instruction *each = block.terminator(); each->previous();) {
    Instruction &before = *each->previous();
    if (!before.is(Opcode::Select)) {
      each = &before;
      continue;
    }
    changed = true;
    if (!selectByExtending(before)) {
      selectByBranching(before);
      each = block.terminator();
    }
  }
  return changed;
}

/// Tests the two sides of an And or Or one after the other. Gives the block of the second test, if it made one.
Block *shortCircuit(Instruction &branch) {
  Value *a = nullptr, *b = nullptr;
  Block *head = branch.block();
  for (Value *negation = branch.operand(0); match(negation, bitNot(bind(a))); negation = a) {
    Block *ifTrue = branch.blocks()[0];
    branch.setBlock(0, branch.blocks()[1]);
    branch.setBlock(1, ifTrue);
    branch.setOperand(0, a);
    eraseIfDead(negation);
  }
  Value *condition = branch.operand(0);
  if (!match(condition, either(bitAnd(bind(a), bind(b)), bitOr(bind(a), bind(b)))) || onlyBlock(branch.blocks()))
    return nullptr;
  const bool isAnd = as(Opcode::And, condition) != nullptr;
  Block *decided = branch.blocks()[isAnd], *second = splitBlock(&branch);
  head->terminator()->erase();
  Builder builder(head);
  builder.location = branch.location;
  builder.branch(a, isAnd ? second : decided, isAnd ? decided : second);
  for (Instruction &phi : decided->phis())
    phi.addIncoming(phi.incoming(second), head);
  branch.setOperand(0, b);
  eraseIfDead(condition);
  sinkInto(b, head, second);
  return second;
}

/// Each test gets a block of its own, so logic that is shared many times over is left to be computed.
bool lowerBranch(Block &block) {
  constexpr unsigned mostTests = 32;
  llvm::SmallVector<Block *, 4> pending{&block};
  unsigned tests = 0;
  while (!pending.empty() && tests < mostTests) {
    Instruction &branch = *pending.back()->terminator();
    Block *second = branch.is(Opcode::Branch) ? shortCircuit(branch) : nullptr;
    if (second) {
      pending.push_back(second);
      ++tests;
    } else {
      pending.pop_back();
    }
  }
  return tests != 0;
}

void computeOnNumbers(Instruction &logic) {
  Builder builder(&logic);
  const auto number = [&](Value *truth) { return builder.resize(truth, Type::integer(8), false); };
  Value *a = number(logic.operand(0));
  Value *result = builder.binary(logic.opcode(), a, number(logic.operand(1)));
  logic.replaceAndErase(builder.compare(Predicate::Ne, result, builder.constant(result->type(), 0)));
}

} // namespace

bool lowerConditions(Function &function, const PassContext & /*context*/) {
  bool changed = false;
  for (Block &block : function)
    changed |= lowerSelects(block);
  for (Block *block : llvm::to_vector(llvm::make_pointer_range(function)))
    changed |= lowerBranch(*block);
  for (Block &block : function)
    for (Instruction &instruction : llvm::make_early_inc_range(block)) {
      for (Use &use : instruction.operandUses())
        if (isa<Undefined>(use.get()) && use.get()->type().isBoolean())
          use.set(function.module().constant(Type::boolean(), 0));
      if (isLogic(instruction)) {
        computeOnNumbers(instruction);
        changed = true;
      }
    }
  return changed;
}

} // namespace segue::ir
