#include "ir/edit/Cloner.h"

namespace segue::ir {

Instruction *Cloner::clone(const Instruction &original, Block *block, Instruction *position) {
  llvm::SmallVector<Value *, 4> operands;
  for (Value *operand : original.operands())
    operands.push_back((*this)[operand]);
  Instruction *copy = into_.create(original.opcode(), original.type(), operands);
  for (Block *target : original.blocks())
    copy->addBlock((*this)[target]);
  copy->attributes = original.attributes;
  copy->location = original.location;
  copy->moveTo(block, position);
  map(&original, copy);
  return copy;
}

void Cloner::clone(llvm::ArrayRef<Block *> originals, Block *previous) {
  for (const Block *original : originals) {
    previous = into_.addBlock(previous);
    map(original, previous);
  }
  llvm::SmallVector<std::pair<const Instruction *, Instruction *>, 32> copies;
  for (Block *original : originals)
    for (const Instruction &instruction : *original)
      if (!values_.contains(&instruction))
        copies.emplace_back(&instruction, clone(instruction, (*this)[original]));
  // Some operands were copied after their users.
  for (auto [original, copy] : copies)
    for (unsigned i = 0; i < copy->operandCount(); ++i)
      if (copy->operand(i) == original->operand(i) && isa<Instruction>(copy->operand(i)))
        copy->setOperand(i, (*this)[original->operand(i)]);
}

} // namespace segue::ir
