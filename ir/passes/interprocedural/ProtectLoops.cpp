// A loop that nothing in it is sure to bring nearer to its end may be waiting for a handler or for hardware. In such a
// loop, a condition that the loop itself never changes must be loaded afresh each time.
#include <llvm/ADT/SmallPtrSet.h>

#include "ir/analysis/Aliases.h"
#include "ir/analysis/CallGraph.h"
#include "ir/analysis/Loops.h"
#include "ir/passes/interprocedural/Protect.h"

namespace segue::ir {
namespace {

constexpr unsigned largestSlice = 64, mostWrites = 128, deepestCall = 3;

/// What a condition depends on within its loop, and within the functions that it calls.
struct Slice {
  llvm::SmallVector<Instruction *, 4> loads;
  /// The loop may change it, and changes it on every trip.
  bool varies = false, advances = false;
};

class Inspector {
public:
  Inspector(const Loop &loop, const Aliases &aliases);
  Slice sliceOf(Value *condition) const;

private:
  void addRecurrence(Instruction &phi, Slice &slice) const;
  void addLoad(Instruction &load, Slice &slice) const;
  void addCallee(Function &callee, Slice &slice, unsigned depth) const;

  const Loop &loop_;
  const Aliases &aliases_;
  llvm::SmallVector<const Instruction *, 16> writes_;
};

Inspector::Inspector(const Loop &loop, const Aliases &aliases) : loop_(loop), aliases_(aliases) {
  for (Block *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (instruction.has(trait::Writes) && writes_.size() < mostWrites)
        writes_.push_back(&instruction);
}

/// Looks for ways from a phi back to itself, which may leave the value as it was or compute a new one.
void Inspector::addRecurrence(Instruction &phi, Slice &slice) const {
  using Path = llvm::PointerIntPair<Instruction *, 1, bool>;
  llvm::SmallVector<Path, 8> pending{Path(&phi, false)};
  llvm::SmallDenseSet<Path, 16> seen;
  while (!pending.empty() && seen.size() < largestSlice) {
    const Path path = pending.pop_back_val();
    const bool computed = path.getInt() || !path.getPointer()->is(Opcode::Phi);
    for (Value *operand : path.getPointer()->operands())
      if (!loop_.isInvariant(operand))
        if (const Path next(cast<Instruction>(operand), computed); seen.insert(next).second && operand != &phi)
          pending.push_back(next);
  }
  const bool changes = seen.contains(Path(&phi, true));
  slice.varies |= changes;
  slice.advances |= changes && !seen.contains(Path(&phi, false)) && phi.block() == loop_.header();
}

/// Only a plain store to the same object counts as changing it. Anything less may later be found not to.
void Inspector::addLoad(Instruction &load, Slice &slice) const {
  const bool written = llvm::any_of(writes_, [&](const Instruction *write) {
    return !write->is(Opcode::Call) && aliases_.object(write->operand(0)) == aliases_.object(load.operand(0)) &&
           aliases_.mayWrite(*write, Location::of(load));
  });
  // A flag that the loop only clears or sets is still waited for.
  const bool stepped = written && llvm::any_of(writes_, [&](const Instruction *write) {
                         return write->is(Opcode::Store) && !isa<Constant>(write->operand(1)) &&
                                Aliases::mustAlias(Location::of(*write), Location::of(load));
                       });
  slice.varies |= stepped;
  slice.advances |= stepped;
  slice.loads.push_back(&load);
}

/// A callee that writes what it reads, like one that steps through a buffer, changes its own answer.
void Inspector::addCallee(Function &callee, Slice &slice, unsigned depth) const {
  if (!callee.hasBody())
    return;
  const Effects::Access &writes = callee.effects.writes;
  for (Instruction *load : instructionsOf(callee, Opcode::Load)) {
    Value *base = AddressParts(load->operand(0)).base;
    const auto *variable = dyn_cast<Variable>(base);
    if (as(Opcode::Alloca, base) || (variable && variable->readOnly))
      continue;
    if (variable ? !std::ranges::binary_search(writes.variables, variable) : !writes.escaped && !writes.arguments)
      slice.loads.push_back(load);
    else if (llvm::any_of(load->users(),
                          [](const Instruction *user) { return user->is(Opcode::PtrAdd) || user->is(Opcode::Load); }))
      slice.varies = true;
  }
  slice.varies |= writes.anything;
  unsigned followed = 0;
  for (const Instruction *call : instructionsOf(callee, Opcode::Call))
    if (depth != 0 && call->callee() && !call->isUnused() && ++followed <= deepestCall)
      addCallee(*call->callee(), slice, depth - 1);
}

Slice Inspector::sliceOf(Value *condition) const {
  Slice slice;
  llvm::SmallVector<Value *, 8> pending{condition};
  llvm::SmallPtrSet<const Value *, 16> seen;
  llvm::SmallVector<Function *, 2> callees;
  while (!pending.empty() && seen.size() < largestSlice && !slice.advances) {
    Value *value = pending.pop_back_val();
    if (loop_.isInvariant(value) || !seen.insert(value).second)
      continue;
    auto &instruction = *cast<Instruction>(value);
    if (instruction.is(Opcode::Phi))
      addRecurrence(instruction, slice);
    else if (instruction.is(Opcode::Load))
      addLoad(instruction, slice);
    else if (instruction.is(Opcode::Call) && instruction.callee())
      callees.push_back(instruction.callee());
    llvm::append_range(pending, instruction.operands());
  }
  for (Function *callee : callees)
    if (!slice.varies)
      addCallee(*callee, slice, deepestCall);
  return slice;
}

} // namespace

bool protectWaitingLoops(Function &function) {
  const Dominators dominators(function);
  const Loops loops(function, dominators);
  if (loops.empty())
    return false;
  const Aliases aliases(function);
  bool changed = false;
  for (const Loop *loop : loops.innermostFirst()) {
    const Inspector inspector(*loop, aliases);
    const auto condition = [](Block *block) { return block->terminator()->operand(0); };
    if (llvm::any_of(loop->exits(), [&](const Edge &exit) { return inspector.sliceOf(condition(exit.from)).advances; }))
      continue;
    for (Block *block : loop->blocks()) {
      const bool decides = loops.loopOf(block) == loop && block->successors().size() > 1;
      if (const Slice slice = decides ? inspector.sliceOf(condition(block)) : Slice(); !slice.varies)
        for (Instruction *load : slice.loads)
          changed |= markVolatile(*load);
    }
  }
  return changed;
}

} // namespace segue::ir
