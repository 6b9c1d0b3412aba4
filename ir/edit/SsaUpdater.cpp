// Braun and others' search backwards from each use, without recursion: phis are made empty and filled afterwards.
#include "ir/edit/SsaUpdater.h"

#include "ir/Builder.h"
#include "ir/edit/ControlFlow.h"

namespace segue::ir {

Value *SsaUpdater::resolve(Value *value) const {
  while (Value *replacement = replaced_.lookup(value))
    value = replacement;
  return value;
}

/// The value at the start of `block`, which may be a phi that is still empty.
Value *SsaUpdater::lookUp(Block *block) {
  Value *const undefined = block->function().module().undefined(type_);
  llvm::SmallVector<const Block *, 8> path;
  Value *value = nullptr;
  while (!value) {
    // The placeholder ends the search around a cycle that cannot be reached.
    const auto [entry, isNew] = atStart_.try_emplace(block, undefined);
    if (!isNew) {
      value = entry->second;
      break;
    }
    path.push_back(block);
    if (block->predecessors().empty()) {
      value = undefined;
    } else if (Block *only = onlyBlock(block->predecessors())) {
      block = only;
      value = atEnd_.lookup(block);
    } else {
      value = newPhis_.emplace_back(Builder(block).phi(type_));
    }
  }
  value = resolve(value);
  for (const Block *passed : path)
    atStart_[passed] = value;
  return value;
}

void SsaUpdater::completePhis() {
  for (size_t filled = 0; filled != newPhis_.size();) {
    Instruction *phi = newPhis_[filled++];
    for (Block *predecessor : distinct(phi->block()->predecessors())) {
      Value *defined = atEnd_.lookup(predecessor);
      phi->addIncoming(defined ? resolve(defined) : lookUp(predecessor), predecessor);
    }
  }
  const unsigned firstNew = newPhis_.empty() ? 0 : newPhis_.front()->id();
  while (!newPhis_.empty()) {
    Instruction *phi = newPhis_.pop_back_val();
    Value *only = phi->block() ? onlyIncoming(*phi) : nullptr;
    if (!only)
      continue;
    for (Instruction *user : phi->users())
      if (user != phi && user->id() >= firstNew)
        newPhis_.push_back(user);
    phi->replaceAndErase(only);
    replaced_[phi] = only;
  }
}

Value *SsaUpdater::atStart(Block *block) {
  Value *value = lookUp(block);
  completePhis();
  return resolve(value);
}

Value *SsaUpdater::atEnd(Block *block) {
  Value *defined = atEnd_.lookup(block);
  return defined ? defined : atStart(block);
}

void SsaUpdater::rewrite(Use &use) {
  const Instruction *user = use.user();
  use.set(user->is(Opcode::Phi) ? atEnd(user->blocks()[use.index()]) : atStart(user->block()));
}

} // namespace segue::ir
