// Rotation: `while (c) b;` becomes `if (c) do b; while (c);`.
//
// A trip then takes one branch, not two, and the body is known to run once the loop is entered, which lets loads leave
// it.
#include "ir/Builder.h"
#include "ir/Fold.h"
#include "ir/edit/Cloner.h"
#include "ir/edit/ControlFlow.h"
#include "ir/edit/SsaUpdater.h"
#include "ir/passes/loops/LoopNest.h"
#include "ir/passes/loops/LoopPasses.h"

namespace segue::ir {

namespace {

constexpr unsigned largestHeader = 16;

bool leaves(Block *block, const Loop &loop) {
  return block->terminator()->is(Opcode::Branch) &&
         llvm::any_of(block->successors(), [&](const Block *next) { return !loop.contains(next); });
}

/// Whether the header only computes a test whose first outcome is known, so that its copy will vanish.
bool firstTestIsKnown(Block *header, const Block *preheader) {
  llvm::SmallDenseMap<const Value *, Value *> first;
  for (Instruction &instruction : *header) {
    if (instruction.is(Opcode::Phi)) {
      first[&instruction] = instruction.incoming(preheader);
      continue;
    }
    llvm::SmallVector<Value *, 3> operands;
    for (Value *operand : instruction.operands())
      operands.push_back(first.lookup_or(operand, operand));
    if (instruction.isTerminator())
      return isa<Constant>(operands.front());
    first[&instruction] =
        fold(header->function().module(), instruction.opcode(), instruction.type(), operands, instruction.attributes);
    if (!first[&instruction])
      return false;
  }
  return false;
}

bool shouldRotate(const Loop &loop, const PassContext &context) {
  Block *header = loop.header();
  if (!leaves(header, loop) || llvm::any_of(*header, forbidsCopies) || header == loop.latch())
    return false;
  if (leaves(loop.latch(), loop))
    return false;
  unsigned size = 0;
  for (const Instruction &instruction : *header)
    size += sizeOf(instruction);
  return context.forSize() ? firstTestIsKnown(header, loop.preheader()) : size <= largestHeader;
}

void rotate(Block *header, Block *preheader) {
  Cloner cloner(header->function());
  preheader->terminator()->erase();
  for (Instruction &instruction : *header) {
    if (!instruction.is(Opcode::Phi)) {
      cloner.clone(instruction, preheader);
      continue;
    }
    cloner.map(&instruction, instruction.incoming(preheader));
    instruction.removeIncoming(preheader);
  }
  for (Block *successor : distinct(header->successors()))
    for (Instruction &phi : successor->phis())
      phi.addIncoming(cloner[phi.incoming(header)], preheader);

  for (Instruction &value : *header) {
    llvm::SmallVector<Use *, 8> later;
    for (Use &use : value.uses()) {
      const Instruction *user = use.user();
      if ((user->is(Opcode::Phi) ? user->blocks()[use.index()] : user->block()) != header)
        later.push_back(&use);
    }
    SsaUpdater updater(value.type());
    updater.define(header, &value);
    updater.define(preheader, cloner[&value]);
    for (Use *use : later)
      updater.rewrite(*use);
  }
}

} // namespace

bool rotateLoops(Function &function, const PassContext &context) {
  const LoopNest nest(function);
  llvm::SmallVector<Edge, 8> entries;
  for (const Loop *loop : nest.innermostFirst())
    if (shouldRotate(*loop, context))
      entries.push_back({loop->preheader(), loop->header()});
  for (const auto [preheader, header] : entries)
    rotate(header, preheader);
  return !nest.empty();
}

} // namespace segue::ir
