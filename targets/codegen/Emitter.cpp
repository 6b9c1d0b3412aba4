#include "targets/codegen/Emitter.h"

namespace segue::codegen {

using assembler::Label;
using assembler::SymbolId;
using Exit = Block::Exit;

void Emitter::run() {
  labels_.assign(function_.blocks.size(), SymbolId::None);
  for (const auto [id, block] : llvm::enumerate(function_.blocks))
    for (const BlockId successor : block.successors)
      if ((successor != id + 1 || block.exit == Exit::Table) && labels_[successor] == SymbolId::None)
        labels_[successor] = context_.unit.localLabel();

  location_ = function_.source->location;
  add(Label{context_.symbol(*function_.source)});
  prologue();
  for (const auto [id, block] : llvm::enumerate(function_.blocks)) {
    block_ = &block;
    if (labels_[id] != SymbolId::None)
      add(Label{labels_[id]});
    for (std::span<const Instruction> rest = block.instructions; !rest.empty();) {
      if (rest.front().location)
        location_ = rest.front().location;
      rest = rest.subspan(instructions(rest));
    }
    leave(id);
  }
  for (const auto &[targets, label] : tables_) {
    add(assembler::Align{context_.module.layout().requiredAlignment});
    add(Label{label});
    for (const BlockId target : *targets)
      add(assembler::Word{assembler::Value::address(labels_[target]), uint8_t(context_.module.layout().wordBits / 8)});
  }
}

SymbolId Emitter::tableLabel() { return tables_.emplace_back(&block_->table, context_.unit.localLabel()).second; }

void Emitter::leave(BlockId id) {
  const auto &successors = block_->successors;
  if (block_->exit == Exit::Return) {
    if (sharedEpilogue_ != SymbolId::None)
      return jump(sharedEpilogue_);
    if (context_.options.level != ir::Level::O2 && !hasShortEpilogue())
      add(Label{sharedEpilogue_ = context_.unit.localLabel()});
    return epilogue();
  }
  if (block_->exit != Exit::Jump && block_->exit != Exit::Branch)
    return;
  BlockId last = successors.back();
  if (block_->exit == Exit::Branch) {
    // If neither way falls through, the branch takes the likelier one.
    const bool invert = successors[0] == id + 1 || (last != id + 1 && block_->chance < 0.5F);
    branch(invert ? block_->condition.inverse() : block_->condition, labels_[successors[invert]]);
    last = successors[!invert];
  }
  if (last != id + 1)
    jump(labels_[last]);
}

bool Emitter::flagsAreLive(std::span<const Instruction> rest) const {
  for (const Instruction &instruction : rest)
    if (instruction.has(ReadsFlags) || !instruction.has(KeepsFlags))
      return instruction.has(ReadsFlags);
  return block_->exit == Exit::Branch;
}

} // namespace segue::codegen
