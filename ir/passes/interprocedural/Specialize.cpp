// A sort or a traversal that is given a function to call spends its time in those calls. A copy of it for each such
// function makes them direct, and so open to inlining and to a private convention.
#include "ir/analysis/Aliases.h"
#include "ir/analysis/CallGraph.h"
#include "ir/analysis/Loops.h"
#include "ir/edit/Cloner.h"
#include "ir/passes/Interprocedural.h"

namespace segue::ir {
namespace {

/// In instructions: of one function, and of all copies together.
constexpr unsigned largestCopy = 300, mostCopied = 900;

unsigned instructionCount(Function &function) {
  unsigned count = 0;
  for (Block &block : function)
    count += std::distance(block.begin(), block.end());
  return count;
}

/// The first argument that `function` calls in a loop, or calls and passes on to itself. Null if there is none.
Argument *calledArgument(Function &function) {
  for (Argument *argument : function.arguments()) {
    const auto isCall = [](const Use &use) { return use.user()->is(Opcode::Call) && use.index() == 0; };
    if (llvm::none_of(argument->uses(), isCall))
      continue;
    const Dominators dominators(function);
    const Loops loops(function, dominators);
    if (llvm::any_of(argument->uses(), [&](const Use &use) {
          const Instruction &user = *use.user();
          return isCall(use) ? loops.depth(user.block()) != 0 : user.is(Opcode::Call) && user.callee() == &function;
        }))
      return argument;
  }
  return nullptr;
}

Function *copyWith(Function &original, const Argument *fixed, Function *value) {
  Module &module = original.module();
  Function *copy = module.addFunction(module.uniqueName(original.name()), original.type(), original.signature());
  copy->linkage = Linkage::Internal;
  copy->location = original.location;
  copy->inlining = original.inlining;
  Cloner cloner(*copy);
  for (auto [old, own] : llvm::zip(original.arguments(), copy->arguments()))
    cloner.map(old, old == fixed ? static_cast<Value *>(value) : own);
  cloner.clone(llvm::SmallVector<Block *, 16>(llvm::make_pointer_range(original)));
  return copy;
}

/// Takes the size of its copies from `allowance`.
bool specialize(Function &function, unsigned &allowance) {
  const Argument *called = calledArgument(function);
  if (!called || function.weak || !function.section.empty() || dependsOnItsFrame(function) ||
      hasMismatchedCall(function))
    return false;
  const unsigned size = instructionCount(function);
  const auto passedBy = [&](const Instruction *call) {
    auto *passed = call->is(Opcode::Call) && call->callee() == &function
                       ? dyn_cast<Function>(call->operand(called->index() + 1))
                       : nullptr;
    return passed && passed->hasBody() ? passed : nullptr;
  };
  llvm::SmallDenseMap<const Function *, Function *> copies;
  for (const Instruction *call : llvm::SmallVector<Instruction *, 8>(function.users()))
    if (Function *passed = passedBy(call);
        passed && !copies.contains(passed) && size <= std::min(largestCopy, allowance)) {
      copies[passed] = copyWith(function, called, passed);
      allowance -= size;
    }
  // The copies' own recursive calls are among these.
  for (Instruction *call : llvm::SmallVector<Instruction *, 8>(function.users()))
    if (Function *copy = copies.lookup(passedBy(call)))
      call->setOperand(0, copy);
  return !copies.empty();
}

} // namespace

bool specializeFunctions(Module &module, const PassContext &context) {
  unsigned allowance = mostCopied;
  bool changed = false;
  for (const std::vector<Function *> &group : llvm::reverse(bottomUp(module)))
    for (Function *function : group)
      changed |= specialize(*function, allowance);
  if (changed) {
    removeUnusedGlobals(module, context);
    inferEffects(module, context);
  }
  return changed;
}

} // namespace segue::ir
