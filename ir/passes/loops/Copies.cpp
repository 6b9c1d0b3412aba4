#include "ir/passes/loops/Copies.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/Builder.h"
#include "ir/edit/ControlFlow.h"

namespace segue::ir {

namespace {

/// Whether a new counter in `header`, which comes from `entry` as `trips` and steps where the builder stands, has not
/// yet run down.
Value *countDown(Builder &builder, Block *header, Block *entry, Value *trips) {
  Instruction *left = Builder(header).phi(trips->type());
  Value *fewer = builder.binary(Opcode::Add, left, -1);
  left->addIncoming(trips, entry);
  left->addIncoming(fewer, builder.block());
  return builder.compare(Predicate::Ne, fewer, builder.constant(trips->type(), 0));
}

} // namespace

LoopCopier::LoopCopier(const Loop &loop)
    : blocks_(loop.blocks()), exits_(loop.exits()), preheader_(loop.preheader()), latch_(loop.latch()) {}

LoopCopier::Values LoopCopier::startValues() const {
  return llvm::map_to_vector<4>(header()->phis(), [&](const Instruction &phi) { return phi.incoming(preheader_); });
}

/// Copies the blocks, with their ways out. Header phis that `cloner` maps already are left out.
void LoopCopier::copy(Cloner &cloner, Block *previous) const {
  cloner.clone(blocks_, previous);
  for (const auto [from, to] : exits_)
    for (Instruction &phi : to->phis())
      phi.addIncoming(cloner[phi.incoming(from)], cloner[from]);
}

/// `from` has no terminator yet, and nor has the block that this gives, in which the trips end with `values`.
Block *LoopCopier::addTrips(Block *from, Values &values, uint64_t count, bool keepsTests) const {
  for (uint64_t trip = 0; trip < count; ++trip) {
    Cloner cloner(function());
    for (const auto [phi, value] : llvm::zip(header()->phis(), values))
      cloner.map(&phi, value);
    copy(cloner, from);
    Builder(from).jump(cloner[header()]);
    for (auto [phi, value] : llvm::zip(header()->phis(), values))
      value = cloner[phi.incoming(latch_)];
    if (!keepsTests)
      keepOnlySuccessor(cloner[latch_], cloner[header()]);
    from = function().addBlock(cloner[blocks_.back()]);
    redirectEdge(cloner[latch_], cloner[header()], from);
  }
  return from;
}

void LoopCopier::peel(uint64_t count) {
  Values values = startValues();
  preheader_->terminator()->erase();
  Block *end = addTrips(preheader_, values, count, false);
  Builder(end).jump(header());
  for (const auto [phi, value] : llvm::zip(header()->phis(), values)) {
    phi.removeIncoming(preheader_);
    phi.addIncoming(value, end);
  }
  preheader_ = end;
}

void LoopCopier::flatten(uint64_t count) {
  peel(count - 1);
  keepOnlySuccessor(latch_, *llvm::find_if(latch_->successors(), [&](const Block *next) { return next != header(); }));
}

/// The original body becomes the last of the trips.
void LoopCopier::repeat(uint64_t count, bool keepsTests) {
  Block *top = function().addBlock(preheader_);
  Values values = llvm::map_to_vector<4>(header()->phis(), [&](const Instruction &phi) -> Value * {
    Instruction *moved = Builder(top).phi(phi.type());
    for (const auto [value, from] : llvm::zip(phi.operands(), phi.blocks()))
      moved->addIncoming(value, from);
    return moved;
  });
  Block *end = addTrips(top, values, count - 1, keepsTests);
  redirectEdge(preheader_, header(), top);
  redirectEdge(latch_, header(), top);
  Builder(end).jump(header());
  for (const auto [phi, value] : llvm::zip(header()->phis(), values)) {
    phi.removeIncoming(preheader_);
    phi.removeIncoming(latch_);
    phi.addIncoming(value, end);
  }
}

void LoopCopier::unroll(Value *repeats, unsigned factor) {
  const Values starts = startValues();
  Block *top = function().addBlock(preheader_);
  Value *zero = function().module().constant(repeats->type(), 0);
  preheader_->terminator()->erase();
  Builder builder(preheader_);
  Value *rounds = builder.binary(Opcode::LShr, repeats, llvm::Log2_32(factor));
  builder.branch(builder.compare(Predicate::Ne, rounds, zero), top, header());

  const Values phis =
      llvm::map_to_vector<4>(starts, [&](const Value *start) -> Value * { return Builder(top).phi(start->type()); });
  Values values = phis;
  Block *end = addTrips(top, values, factor, false);
  for (const auto [original, phi, start, value] : llvm::zip(header()->phis(), phis, starts, values)) {
    cast<Instruction>(phi)->addIncoming(start, preheader_);
    cast<Instruction>(phi)->addIncoming(value, end);
    original.addIncoming(value, end);
  }
  builder.moveTo(end);
  builder.branch(countDown(builder, top, preheader_, rounds), top, header());

  // The old test would keep the old counter alive through both loops.
  Block *entry = splitPredecessors(header(), {preheader_, end});
  builder.moveTo(entry, entry->terminator());
  Value *rest = builder.binary(Opcode::Add, builder.binary(Opcode::And, repeats, factor - 1), 1);
  Instruction *branch = latch_->terminator();
  if (Block *exit = branch->blocks()[0]; exit != header()) {
    branch->setBlock(0, header());
    branch->setBlock(1, exit);
  }
  builder.moveTo(latch_, branch);
  branch->setOperand(0, countDown(builder, header(), entry, rest));
}

void LoopCopier::unswitch(Instruction &branch) {
  Cloner cloner(function());
  copy(cloner, blocks_.back());
  preheader_->terminator()->erase();
  Builder builder(preheader_);
  Value *condition = branch.operand(0);
  if (const auto *inside = dyn_cast<Instruction>(condition); inside && llvm::is_contained(blocks_, inside->block()))
    condition = Cloner(function()).clone(*inside, preheader_);
  builder.branch(condition, header(), cloner[header()]);
  cast<Instruction>(cloner[&branch])->setOperand(0, builder.constant(Type::boolean(), 0));
  branch.setOperand(0, builder.constant(Type::boolean(), 1));
}

} // namespace segue::ir
