// Makes instructions at a chosen place. The methods that return a Value may return an existing one instead.
#pragma once

#include "ir/Module.h"

namespace segue::ir {

class Builder {
public:
  /// Appends to `block`.
  explicit Builder(Block *block) : block_(block) {}
  /// Inserts before `position`, with its source location.
  explicit Builder(Instruction *position)
      : location(position->location), block_(position->block()), before_(position) {}

  void moveTo(Block *block, Instruction *before = nullptr) {
    block_ = block;
    before_ = before;
  }
  Block *block() const { return block_; }
  Function &function() const { return block_->function(); }
  Module &module() const { return function().module(); }
  const DataLayout &layout() const { return module().layout(); }

  /// Always makes an instruction.
  Instruction *insert(Opcode opcode, Type type, llvm::ArrayRef<Value *> operands, const Attributes &attributes = {},
                      llvm::ArrayRef<Block *> blocks = {});
  /// Makes a pure operation.
  Value *compute(Opcode opcode, Type type, llvm::ArrayRef<Value *> operands, const Attributes &attributes = {});

  Constant *constant(Type type, int64_t value) const { return module().constant(type, value); }
  Value *binary(Opcode opcode, Value *a, Value *b, const Attributes &attributes = {}) {
    return compute(opcode, a->type(), {a, b}, attributes);
  }
  Value *binary(Opcode opcode, Value *a, int64_t b) { return binary(opcode, a, constant(a->type(), b)); }
  Value *compare(Predicate predicate, Value *a, Value *b) {
    return compute(Opcode::Compare, Type::boolean(), {a, b}, {.predicate = predicate});
  }
  Value *select(Value *condition, Value *a, Value *b) { return compute(Opcode::Select, a->type(), {condition, a, b}); }
  Value *convert(Opcode cast, Value *value, Type type) {
    return value->type() == type ? value : compute(cast, type, {value});
  }
  /// Cuts or extends an integer.
  Value *resize(Value *value, Type type, bool isSigned) {
    const Opcode extend = isSigned ? Opcode::SExt : Opcode::ZExt;
    return convert(type.bits() < value->type().bits() ? Opcode::Trunc : extend, value, type);
  }
  /// The same bits as another type of the same width.
  Value *reinterpret(Value *value, Type type);
  /// What a load of `type` gives from `offset` bytes into a stored `value`.
  Value *extract(Value *value, Type type, unsigned offset);
  Value *ptrAdd(Value *pointer, Value *bytes) { return compute(Opcode::PtrAdd, pointer->type(), {pointer, bytes}); }
  Value *ptrAdd(Value *pointer, int64_t bytes) {
    return bytes ? ptrAdd(pointer, constant(layout().offsetType(pointer->type()), bytes)) : pointer;
  }

  /// Goes into the entry block, wherever the builder stands.
  Instruction *allocate(uint32_t bytes, uint16_t alignment);
  Instruction *load(Type type, Value *address, const Attributes &attributes = {}) {
    return insert(Opcode::Load, type, {address}, attributes);
  }
  Instruction *store(Value *address, Value *value, const Attributes &attributes = {}) {
    return insert(Opcode::Store, Type::none(), {address, value}, attributes);
  }
  Instruction *call(Value *callee, const Signature *signature, llvm::ArrayRef<Value *> arguments);
  /// Goes first in the builder's block, with nothing incoming yet.
  Instruction *phi(Type type);

  Instruction *jump(Block *target) { return insert(Opcode::Jump, Type::none(), {}, {}, {target}); }
  Instruction *branch(Value *condition, Block *ifTrue, Block *ifFalse) {
    return insert(Opcode::Branch, Type::none(), {condition}, {}, {ifTrue, ifFalse});
  }

  SourceLocation location;

private:
  Instruction *insertFirst(Block *block, Opcode opcode, Type type, const Attributes &attributes) const;

  Block *block_;
  Instruction *before_ = nullptr;
};

} // namespace segue::ir
