#include "ir/Builder.h"

#include "ir/Fold.h"

namespace segue::ir {

Instruction *Builder::insert(Opcode opcode, Type type, llvm::ArrayRef<Value *> operands, const Attributes &attributes,
                             llvm::ArrayRef<Block *> blocks) {
  Instruction *instruction = function().create(opcode, type, operands, blocks);
  instruction->attributes = attributes;
  instruction->location = location;
  instruction->moveTo(block_, before_);
  return instruction;
}

Value *Builder::compute(Opcode opcode, Type type, llvm::ArrayRef<Value *> operands, const Attributes &attributes) {
  Value *folded = fold(module(), opcode, type, operands, attributes);
  return folded ? folded : insert(opcode, type, operands, attributes);
}

Value *Builder::reinterpret(Value *value, Type type) {
  const Type from = value->type(), bits = Type::integer(type.bits());
  if (from == type)
    return value;
  value = convert(from.isPointer() ? Opcode::PtrToInt : Opcode::Bitcast, value, bits);
  return convert(type.isPointer() ? Opcode::IntToPtr : Opcode::Bitcast, value, type);
}

Value *Builder::extract(Value *value, Type type, unsigned offset) {
  const unsigned spare = value->type().bits() - type.bits();
  if (spare != 0) {
    value = reinterpret(value, Type::integer(value->type().bits()));
    value = binary(Opcode::LShr, value, layout().bigEndian ? spare - (8 * offset) : 8 * offset);
    value = convert(Opcode::Trunc, value, Type::integer(type.bits()));
  }
  return reinterpret(value, type);
}

Instruction *Builder::insertFirst(Block *block, Opcode opcode, Type type, const Attributes &attributes) const {
  Builder first = *this;
  first.moveTo(block, block->empty() ? nullptr : &block->front());
  return first.insert(opcode, type, {}, attributes);
}

Instruction *Builder::allocate(uint32_t bytes, uint16_t alignment) {
  return insertFirst(function().entry(), Opcode::Alloca, layout().pointer(AddressSpace::Stack),
                     {.alignment = alignment, .immediate = bytes});
}

Instruction *Builder::phi(Type type) { return insertFirst(block_, Opcode::Phi, type, {}); }

Instruction *Builder::call(Value *callee, const Signature *signature, llvm::ArrayRef<Value *> arguments) {
  llvm::SmallVector<Value *, 8> operands{callee};
  llvm::append_range(operands, arguments);
  return insert(Opcode::Call, signature->result, operands, {.signature = signature});
}

} // namespace segue::ir
