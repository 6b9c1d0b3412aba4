// Integers whose width no register has, and arithmetic on truth values.
//
// An odd integer lives in the low bits of its container, and the bits above are anything. Once visited it is a constant
// or a Trunc of that container. Its users look through the Trunc, which then dies.
#include "ir/passes/lowering/Lowerer.h"

namespace segue::ir::lowering {

namespace {

bool needsContainer(Type type) { return isOdd(type) || type.isBoolean(); }

/// `value` in its container, with anything in the bits above.
Value *loose(Lowerer &lowerer, Value *value) {
  if (!needsContainer(value->type()))
    return value;
  const Instruction *cut = as(Opcode::Trunc, value);
  if (isa<Undefined>(value))
    return lowerer.module().undefined(containerOf(value->type()));
  return lowerer.resize(cut ? cut->operand(0) : value, containerOf(value->type()), false);
}

Value *extended(Lowerer &lowerer, Value *value, bool isSigned) {
  if (!isOdd(value->type()))
    return value->type().isBoolean() ? lowerer.resize(value, containerOf(value->type()), isSigned) : value;
  Value *contained = loose(lowerer, value);
  const unsigned bits = contained->type().bits(), spare = bits - value->type().bits();
  if (isSigned)
    return lowerer.shift(Opcode::AShr, lowerer.shift(Opcode::Shl, contained, spare), spare);
  const llvm::APInt mask = llvm::APInt::getLowBitsSet(bits, value->type().bits());
  return lowerer.binary(Opcode::And, contained, lowerer.module().constant(contained->type(), mask));
}

Value *lowerTruncation(Lowerer &lowerer, Instruction &cut) {
  Value *source = loose(lowerer, cut.operand(0));
  if (cut.type().isBoolean()) {
    Value *bit = lowerer.binary(Opcode::And, lowerer.resize(source, containerOf(cut.type()), false), 1);
    return lowerer.compare(Predicate::Ne, bit, lowerer.constant(bit->type(), 0));
  }
  return source == cut.operand(0) ? nullptr : lowerer.resize(source, cut.type(), false);
}

bool readsSign(const Instruction &instruction) {
  using enum Opcode;
  return llvm::is_contained({SDiv, SRem, AShr, SExt, SIntToFloat}, instruction.opcode()) ||
         (instruction.is(Compare) && isSigned(instruction.attributes.predicate));
}

/// Whether the bits of the result depend on no higher bits of the operand.
bool ignoresHighBits(const Instruction &instruction, unsigned index) {
  using enum Opcode;
  return llvm::is_contained({Add, Sub, Mul, And, Or, Xor, Select}, instruction.opcode()) ||
         (instruction.is(Shl) && index == 0);
}

} // namespace

bool hasOddIntegers(const Instruction &instruction) {
  using enum Opcode;
  const auto anyType = [&](auto test) {
    return test(instruction.type()) ||
           llvm::any_of(instruction.operands(), [&](const Value *operand) { return test(operand->type()); });
  };
  if (!anyType(needsContainer))
    return false;
  if (llvm::is_contained({SMulWide, UMulWide, SDivWide, UDivWide, SRemWide, URemWide, RotateLeft},
                         instruction.opcode()))
    return false; // Their own rules spell them out first.
  if (anyType(isOdd))
    return true;
  if (instruction.is(Compare))
    return instruction.operand(0)->type().isBoolean();
  return !llvm::is_contained({And, Or, Xor, Select, ZExt, SExt, Branch, Phi}, instruction.opcode());
}

Value *lowerOddIntegers(Lowerer &lowerer, Instruction &instruction) {
  if (instruction.is(Opcode::Trunc))
    return lowerTruncation(lowerer, instruction);
  assert(instruction.isPure() && "signatures and memory have no odd integers");
  Words operands;
  for (const auto [index, operand] : llvm::enumerate(instruction.operands())) {
    const bool isCount = instruction.has(trait::Shift) && index == 1;
    if (instruction.is(Opcode::Select) && index == 0)
      operands.push_back(operand);
    else if (ignoresHighBits(instruction, index))
      operands.push_back(loose(lowerer, operand));
    else
      operands.push_back(extended(lowerer, operand, readsSign(instruction) && !isCount));
  }
  const bool grows = needsContainer(instruction.type()) && !instruction.is(Opcode::Compare);
  const Type type = grows ? containerOf(instruction.type()) : instruction.type();
  Value *result =
      instruction.is(Opcode::ZExt) || instruction.is(Opcode::SExt)
          ? lowerer.resize(operands[0], type, readsSign(instruction))
          : lowerer.compute(instruction.opcode(), type, operands, {.predicate = instruction.attributes.predicate});
  return grows ? lowerer.insert(Opcode::Trunc, instruction.type(), result) : result;
}

} // namespace segue::ir::lowering
