// A call of a function by itself, whose result it returns at once, becomes a jump back to its start.
#include "ir/Builder.h"
#include "ir/analysis/Aliases.h"
#include "ir/analysis/CallGraph.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

bool isReturnedAtOnce(const Instruction &call) {
  const Instruction *exit = call.next();
  if (exit->is(Opcode::Jump))
    exit = exit->blocks()[0]->firstNonPhi();
  if (!exit->is(Opcode::Return) || exit->operandCount() == 0)
    return exit->is(Opcode::Return);
  const Instruction *phi = as(Opcode::Phi, exit->operand(0));
  const bool merges = phi && phi->block() == exit->block() && exit->block() != call.block();
  return (merges ? phi->incoming(call.block()) : exit->operand(0)) == &call;
}

/// Whether no call could be looking at the frame when the next round reuses it.
bool hasPrivateFrame(Function &function) {
  const Aliases aliases(function);
  return !dependsOnItsFrame(function) &&
         llvm::none_of(function.signature().parameters, [](const Parameter &each) { return each.copiedBytes; }) &&
         llvm::none_of(*function.entry(), [&](const Instruction &each) { return aliases.escapes(&each); });
}

} // namespace

bool removeTailRecursion(Function &function, const PassContext &) {
  llvm::SmallVector<Instruction *, 4> calls;
  for (Instruction *user : function.users())
    if (&user->function() == &function && user->is(Opcode::Call) && user->callee() == &function &&
        matchesCallee(*user) && isReturnedAtOnce(*user) && !llvm::is_contained(calls, user))
      calls.push_back(user);
  if (calls.empty() || function.weak || !hasPrivateFrame(function))
    return false;

  Block *entry = function.entry(), *start = splitBlock(&entry->front());
  for (Instruction &instruction : llvm::make_early_inc_range(*start))
    if (instruction.is(Opcode::Alloca))
      instruction.moveBefore(entry->terminator());
  llvm::SmallVector<Instruction *, 4> phis;
  for (Argument *argument : function.arguments()) {
    Instruction *phi = phis.emplace_back(Builder(start).phi(argument->type()));
    argument->replaceAllUsesWith(phi);
    phi->addIncoming(argument, entry);
  }
  for (Instruction *call : calls) {
    Block *block = call->block();
    for (auto [phi, value] : llvm::zip(phis, llvm::drop_begin(call->operands())))
      phi->addIncoming(value, block);
    makeUnreachable(call);
    Instruction *end = block->terminator();
    Builder(end).jump(start);
    end->erase();
  }
  return true;
}

} // namespace segue::ir
