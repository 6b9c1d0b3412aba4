// Drives the rules from a worklist: whatever a rewrite touches is looked at again.
#include "ir/Fold.h"
#include "ir/analysis/Aliases.h"
#include "ir/analysis/Order.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/Scalar.h"
#include "ir/passes/simplify/Rules.h"

namespace segue::ir {
namespace {

using rules::Rule;

class Simplifier {
public:
  Simplifier(Function &function, bool isLegal) : function_(function), isLegal_(isLegal) {}
  bool run();

private:
  void enqueue(Value *value);
  void enqueueUsers(const Value *value);
  void enqueueNew(Value *value, unsigned firstNew);
  void release(Value *value);
  void erase(Instruction &instruction);
  bool isSplit(const Instruction &instruction) const;
  Value *rewrite(Instruction &instruction);
  bool visit(Instruction &instruction);

  Function &function_;
  bool isLegal_;
  std::vector<Instruction *> pending_;
  std::vector<bool> isPending_;
  llvm::SmallVector<Value *, 4> released_;
};

void Simplifier::enqueue(Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return;
  isPending_.resize(function_.instructionLimit());
  if (!isPending_[instruction->id()]) {
    isPending_[instruction->id()] = true;
    pending_.push_back(instruction);
  }
}

void Simplifier::enqueueUsers(const Value *value) {
  for (Instruction *user : value->users())
    enqueue(user);
}

/// Operands go last, so that they are visited first.
void Simplifier::enqueueNew(Value *value, unsigned firstNew) {
  enqueue(value);
  if (const auto *instruction = dyn_cast<Instruction>(value))
    for (Value *operand : instruction->operands())
      if (const auto *made = dyn_cast<Instruction>(operand); made && made->id() >= firstNew)
        enqueueNew(operand, firstNew);
}

/// A value that has lost a use may be dead, or may now fit a rule that wants only one.
void Simplifier::release(Value *value) {
  enqueue(value);
  if (isa<Instruction>(value) && value->hasOneUse())
    enqueueUsers(value);
}

void Simplifier::erase(Instruction &instruction) {
  const llvm::SmallVector<Value *, 4> operands(instruction.operands());
  instruction.erase();
  for (Value *operand : operands)
    release(operand);
}

/// Whether it computes on values that legal IR has only as words, which rules must leave alone.
bool Simplifier::isSplit(const Instruction &instruction) const {
  const auto isWide = [&](const Value *value) {
    return value->type().isFloat() || value->type().bits() > function_.module().layout().wordBits;
  };
  return isLegal_ && instruction.isPure() && (isWide(&instruction) || llvm::any_of(instruction.operands(), isWide));
}

Value *Simplifier::rewrite(Instruction &instruction) {
  if (isSplit(instruction) && !instruction.is(Opcode::Part))
    return nullptr;
  if (Value *folded = fold(instruction))
    return folded;
  rules::Rewriter rewriter(&instruction, isLegal_, released_);
  for (const auto group : {rules::choiceRules, rules::arithmeticRules, rules::bitRules, rules::castRules,
                           rules::comparisonRules, rules::memoryRules})
    for (const Rule &rule : group())
      if ((rule.opcodes & rules::on(instruction.opcode())) && !(isLegal_ && rule.stage == rules::early))
        if (Value *result = rule.apply(rewriter, instruction))
          return result;
  return nullptr;
}

bool Simplifier::visit(Instruction &instruction) {
  if (instruction.isUnused() && isRemovable(instruction)) {
    erase(instruction);
    return true;
  }
  const unsigned firstNew = function_.instructionLimit();
  Value *result = rewrite(instruction);
  if (!result)
    return false;
  enqueueUsers(&instruction);
  if (result != &instruction) {
    instruction.replaceAllUsesWith(result);
    erase(instruction);
  }
  enqueueNew(result, firstNew);
  while (!released_.empty())
    release(released_.pop_back_val());
  return true;
}

bool Simplifier::run() {
  // Where nothing can run, an instruction may be its own operand, and rules would go round in circles.
  bool changed = removeUnreachableBlocks(function_);
  for (Block *block : llvm::reverse(reversePostOrder(function_)))
    for (Instruction &instruction : llvm::reverse(*block))
      enqueue(&instruction);
  while (!pending_.empty()) {
    Instruction *instruction = pending_.back();
    pending_.pop_back();
    isPending_[instruction->id()] = false;
    changed |= instruction->block() && visit(*instruction);
  }
  return changed;
}

} // namespace

Value *rules::Rewriter::invert(Value *condition) {
  Predicate predicate{};
  Value *a = nullptr, *b = nullptr;
  if (match(condition, pattern::compare(predicate, bind(a), bind(b))))
    return compare(inverse(predicate), a, b);
  return isLegal ? nullptr : binary(Opcode::Xor, condition, 1);
}

bool simplify(Function &function, const PassContext &context) { return Simplifier(function, context.isLegal).run(); }

} // namespace segue::ir
