#include "ir/Instruction.h"

#include <algorithm>
#include <bit>

#include "ir/Module.h"

namespace segue::ir {

unsigned Use::index() const { return this - user_->operandUses().data(); }

void Use::set(Value *value) {
  if (link_) {
    *link_ = next_;
    if (next_)
      next_->link_ = link_;
    link_ = nullptr;
  }
  value_ = value;
  if (!value || !value->tracksUses())
    return;
  link_ = &value->firstUse_;
  next_ = std::exchange(value->firstUse_, this);
  if (next_)
    next_->link_ = &next_;
}

void Value::replaceAllUsesWith(Value *replacement) {
  assert(replacement != this);
  while (firstUse_)
    firstUse_->set(replacement);
}

Instruction *Instruction::next() const {
  auto position = std::next(const_cast<Instruction *>(this)->getIterator());
  return position == block_->end() ? nullptr : &*position;
}

Instruction *Instruction::previous() const {
  auto position = const_cast<Instruction *>(this)->getIterator();
  return position == block_->begin() ? nullptr : &*std::prev(position);
}

void Instruction::reserveOperands(unsigned capacity) {
  const std::span<Use> old = operandUses();
  uses_ = function_->arena().Allocate<Use>(capacity);
  capacity_ = capacity;
  for (unsigned i = 0; i < capacity; ++i)
    std::construct_at(uses_ + i)->user_ = this;
  for (unsigned i = 0; i < old.size(); ++i) {
    uses_[i].set(old[i].get());
    old[i].set(nullptr);
  }
}

void Instruction::addOperand(Value *value) {
  if (count_ == capacity_)
    reserveOperands(std::max(2U, 2 * capacity_));
  uses_[count_++].set(value);
}

void Instruction::removeOperand(unsigned index) {
  for (--count_; index < count_; ++index)
    uses_[index].set(uses_[index + 1].get());
  uses_[count_].set(nullptr);
}

void Instruction::setBlock(unsigned index, Block *block) {
  if (makesEdges()) {
    blocks_[index]->removePredecessor(block_);
    block->predecessors_.push_back(block_);
  }
  blocks_[index] = block;
}

void Instruction::addBlock(Block *block) {
  // The array has room for the next power of two, and for at least two.
  if (blockCount_ == 0 || (blockCount_ >= 2 && std::has_single_bit(blockCount_))) {
    Block **larger = function_->arena().Allocate<Block *>(std::max(2U, 2 * blockCount_));
    std::ranges::copy(blocks(), larger);
    blocks_ = larger;
  }
  blocks_[blockCount_++] = block;
  if (makesEdges())
    block->predecessors_.push_back(block_);
}

void Instruction::removeBlock(unsigned index) {
  if (makesEdges())
    blocks_[index]->removePredecessor(block_);
  std::copy(blocks_ + index + 1, blocks_ + blockCount_, blocks_ + index);
  --blockCount_;
}

unsigned Instruction::incomingIndex(const Block *predecessor) const {
  const unsigned index = llvm::find(blocks(), predecessor) - blocks().begin();
  assert(index < blockCount_);
  return index;
}

void Instruction::addIncoming(Value *value, Block *predecessor) {
  addOperand(value);
  addBlock(predecessor);
}

void Instruction::removeIncoming(const Block *predecessor) {
  const unsigned index = incomingIndex(predecessor), last = count_ - 1;
  setOperand(index, operand(last));
  blocks_[index] = blocks_[last];
  removeOperand(last);
  removeBlock(last);
}

Function *Instruction::callee() const { return dyn_cast<Function>(operand(0)); }

void Instruction::unlink() {
  if (makesEdges())
    for (Block *successor : blocks())
      successor->removePredecessor(block_);
  if (block_)
    block_->instructions_.remove(*this);
  block_ = nullptr;
}

void Instruction::moveTo(Block *block, Instruction *position) {
  assert(position != this);
  unlink();
  block_ = block;
  block->instructions_.insert(position ? position->getIterator() : block->end(), *this);
  if (makesEdges())
    for (Block *successor : blocks())
      successor->predecessors_.push_back(block);
}

void Instruction::erase() {
  unlink();
  for (Use &use : operandUses())
    use.set(nullptr);
  count_ = blockCount_ = 0;
}

void Instruction::replaceAndErase(Value *replacement) {
  replaceAllUsesWith(replacement);
  erase();
}

Instruction *Block::terminator() {
  return !empty() && instructions_.back().isTerminator() ? &instructions_.back() : nullptr;
}

llvm::iterator_range<llvm::simple_ilist<Instruction>::iterator> Block::phis() {
  return {begin(), std::find_if(begin(), end(), [](const Instruction &each) { return !each.is(Opcode::Phi); })};
}

Instruction *Block::firstNonPhi() {
  const auto position = phis().end();
  return position == end() ? nullptr : &*position;
}

void Block::removePredecessor(const Block *block) {
  *std::find(predecessors_.rbegin(), predecessors_.rend(), block) = predecessors_.back();
  predecessors_.pop_back();
}

} // namespace segue::ir
