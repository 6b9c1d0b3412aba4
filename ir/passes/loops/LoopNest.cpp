#include "ir/passes/loops/LoopNest.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/Builder.h"
#include "ir/edit/ControlFlow.h"
#include "ir/edit/SsaUpdater.h"

namespace segue::ir {

namespace {

/// Where the value must be ready.
Block *blockOf(const Use &use) {
  const Instruction *user = use.user();
  return user->is(Opcode::Phi) ? user->blocks()[use.index()] : user->block();
}

bool separateExits(Function &function, const Loops &loops) {
  llvm::SmallVector<Edge, 8> shared;
  for (Block &block : function)
    if (const Loop *loop = loops.loopOf(&block))
      for (Block *successor : distinct(block.successors()))
        if (!loop->contains(successor) && !onlyBlock(successor->predecessors()))
          shared.push_back({&block, successor});
  for (const auto [from, to] : shared)
    splitEdge(from, to);
  return !shared.empty();
}

bool mergeEntriesAndLatches(const Loop &loop) {
  const auto latches = loop.latches();
  const bool needsPreheader = !loop.preheader();
  if (needsPreheader)
    splitPredecessors(loop.header(), llvm::filter_to_vector<2>(loop.header()->predecessors(), [&](const Block *block) {
                        return !loop.contains(block);
                      }));
  if (latches.size() > 1)
    splitPredecessors(loop.header(), latches);
  return needsPreheader || latches.size() > 1;
}

/// The back end makes these anew wherever they are needed.
bool needsNoRegister(const Value *value) {
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return !isa<Argument>(value);
  return instruction->is(Opcode::Alloca) || instruction->is(Opcode::Segment) ||
         (instruction->is(Opcode::PtrAdd) && llvm::all_of(instruction->operands(), needsNoRegister));
}

} // namespace

LoopNest::LoopNest(Function &function) {
  removeUnreachableBlocks(function);
  analyze(function);
  if (separateExits(function, *loops_))
    analyze(function);
  bool changed = false;
  for (const Loop *loop : innermostFirst())
    changed |= mergeEntriesAndLatches(*loop);
  if (changed)
    analyze(function);
}

void LoopNest::analyze(Function &function) { loops_.emplace(function, dominators_.emplace(function)); }

void LoopNest::close(const Loop &loop) const {
  const auto exits = loop.exits();
  for (Instruction *value : instructionsOf(loop)) {
    const auto outside = llvm::filter_to_vector<4>(llvm::make_pointer_range(value->uses()),
                                                   [&](const Use *use) { return !loop.contains(blockOf(*use)); });
    if (outside.empty())
      continue;
    SsaUpdater updater(value->type());
    llvm::SmallDenseMap<const Block *, Instruction *> phis;
    for (const auto [from, to] : exits)
      if (dominators_->dominates(value->block(), from)) {
        Instruction *phi = phis[to] = Builder(to).phi(value->type());
        phi->addIncoming(value, from);
        updater.define(to, phi);
      }
    for (Use *use : outside) {
      if (Instruction *phi = phis.lookup(blockOf(*use)))
        use->set(phi);
      else
        updater.rewrite(*use);
    }
    for (const auto [from, to] : exits)
      if (Instruction *phi = phis.lookup(to); phi && phi->isUnused())
        phi->erase();
  }
}

std::vector<Instruction *> instructionsOf(const Loop &loop) {
  std::vector<Instruction *> all;
  for (Block *block : loop.blocks())
    llvm::append_range(all, llvm::make_pointer_range(*block));
  return all;
}

unsigned registersFor(Type type, const DataLayout &layout) {
  if (type.isVoid() || type.isBoolean())
    return 0;
  return type.isPointer() ? 1 : (type.bits() + layout.wordBits - 1) / layout.wordBits;
}

unsigned sizeOf(const Instruction &instruction) {
  using enum Opcode;
  constexpr unsigned blockOperationSize = 6;
  if (llvm::is_contained({Phi, Jump, Trunc, PointerCast, PtrToInt, IntToPtr, Bitcast, Join, Part},
                         instruction.opcode()))
    return 0;
  if (instruction.is(PtrAdd) && !instruction.type().hasSegment())
    return llvm::any_of(instruction.operands(), needsNoRegister) ? 0 : 1;
  if (instruction.is(MemCopy) || instruction.is(MemSet))
    return blockOperationSize;
  if (instruction.is(Call) || instruction.is(Switch))
    return 1 + instruction.operandCount();
  const Type type =
      instruction.is(Store) || instruction.is(Compare) ? instruction.operand(1)->type() : instruction.type();
  const unsigned words = std::max(1U, registersFor(type, instruction.function().module().layout()));
  const bool isLong =
      instruction.is(Select) || instruction.is(Mul) || (instruction.isPure() && instruction.has(trait::MayTrap));
  return isLong ? 3 * words : words;
}

unsigned sizeOf(const Loop &loop) {
  unsigned size = 0;
  for (const Instruction *instruction : instructionsOf(loop))
    size += sizeOf(*instruction);
  return size;
}

bool hasCalls(const Loop &loop) {
  return llvm::any_of(instructionsOf(loop), [](const Instruction *each) { return each->is(Opcode::Call); });
}

bool forbidsCopies(const Instruction &instruction) {
  return instruction.has(trait::Pinned) && !instruction.is(Opcode::Phi);
}

int spareRegisters(const Loop &loop, const MachineModel &model, llvm::function_ref<bool(const Instruction &)> ignored) {
  const DataLayout &layout = loop.header()->function().module().layout();
  llvm::SmallPtrSet<const Value *, 16> lasting;
  unsigned used = 0, passing = 1;
  for (const Instruction *instruction : instructionsOf(loop)) {
    if (ignored && ignored(*instruction))
      continue;
    if (instruction->is(Opcode::Phi)) {
      used += instruction->block() == loop.header() ? registersFor(instruction->type(), layout) : 0;
      continue;
    }
    unsigned computed = 0;
    for (const Value *operand : instruction->operands()) {
      if (needsNoRegister(operand))
        continue;
      const auto *source = dyn_cast<Instruction>(operand);
      if (loop.isInvariant(operand))
        used += lasting.insert(operand).second ? registersFor(operand->type(), layout) : 0;
      else if (!source->is(Opcode::Phi) && !(ignored && ignored(*source)))
        computed += registersFor(operand->type(), layout);
    }
    // Calls destroy about half of the registers.
    passing = std::max(passing,
                       instruction->is(Opcode::Call) ? model.registers / 2 : std::min(computed, model.registers / 2));
  }
  // An inner loop has first claim.
  return int(model.registers) - int(used + passing) - (loop.children().empty() ? 0 : int(model.registers / 2));
}

} // namespace segue::ir
