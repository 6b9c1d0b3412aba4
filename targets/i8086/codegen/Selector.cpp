#include "targets/i8086/codegen/Selector.h"

#include <llvm/Support/ErrorHandling.h>

namespace segue::i8086 {

using namespace codegen;
using ir::Opcode;

Selector::Selector(Context &context, Function &function, const Options &options)
    : codegen::Selector(context, function), options_(options), frame_(*function.source, options, context.optimizes()) {
  function.allocatable = (general & ~setOf(BP)) | setOf(ES);
  if (frame_.allocatesDs)
    dataSegment_ = pin(DS);
}

void Selector::select(ir::Instruction &instruction) {
  switch (instruction.opcode()) {
  case Opcode::Add:
  case Opcode::PtrAdd:
  case Opcode::Sub:
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor: return selectArithmetic(instruction);
  case Opcode::Mul:
  case Opcode::SMulWide:
  case Opcode::UMulWide: return selectMultiply(instruction);
  case Opcode::SDiv:
  case Opcode::UDiv:
  case Opcode::SRem:
  case Opcode::URem:
  case Opcode::SDivWide:
  case Opcode::UDivWide:
  case Opcode::SRemWide:
  case Opcode::URemWide: return selectDivide(instruction);
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
  case Opcode::RotateLeft: return selectShift(instruction);
  case Opcode::Compare: return setIf(resultOf(instruction), instruction, 1);
  case Opcode::ZExt:
  case Opcode::SExt: return selectExtension(instruction);
  case Opcode::Load: return selectLoad(instruction);
  case Opcode::Store: return selectStore(instruction);
  case Opcode::MemSet: return selectFill(instruction);
  case Opcode::MemCopy:
    return copyBlock(inRegister(wordOf(instruction.operand(0), 0)), segmentOf(instruction.operand(0)),
                     instruction.operand(1), registerOrImmediate(instruction.operand(2)));
  case Opcode::StackAllocate:
  case Opcode::StackSave:
  case Opcode::StackRestore: return selectStackOperation(instruction);
  default: llvm::reportFatalInternalError(llvm::Twine("the 8086 cannot select ") + ir::spelling(instruction.opcode()));
  }
}

void Selector::loadImmediate(Virtual result, const codegen::Operand &constant, unsigned bytes) {
  emit(family::loadImmediate, bytes, {write(result), constant});
}

void Selector::selectExtension(ir::Instruction &extension) {
  const bool isSigned = extension.is(Opcode::SExt);
  const Virtual result = resultOf(extension);
  ir::Value *source = extension.operand(0);
  if (ir::Instruction *comparison = foldable(Opcode::Compare, source))
    setIf(result, *comparison, isSigned ? -1 : 1);
  else if (!source->type().isBoolean())
    copy(result, widenByte(lowByteOf(source), isSigned));
  else if (isSigned)
    change(family::negate, 2, inRegister(source), {}, result);
  else
    copy(result, inRegister(source));
}

Virtual Selector::change(const Family &family, unsigned size, Virtual value, std::optional<Operand> second,
                         Virtual result) {
  result = result ? result : temporary();
  auto &operands = emit(family, size, {modify(value, result)}).operands;
  if (second)
    operands.push_back(*second);
  return result;
}

Virtual Selector::fetch(ir::Value *value) {
  if (sizeOf(value->type()) == 1)
    return inByteRegister(lowByteOf(value));
  const std::optional<Operand> loaded = asMemory(value);
  if (!loaded)
    return inRegister(value);
  const Virtual result = temporary();
  emit(family::move, 2, {write(result), *loaded});
  return result;
}

codegen::Operand Selector::highByte(Operand word) {
  word.view = HighByte;
  return word;
}

codegen::Operand Selector::fixed(Reg reg) {
  Operand operand = immediate(int64_t(reg));
  operand.view = FixedRegister;
  return operand;
}

codegen::Operand Selector::lowByteOf(ir::Value *value, bool mayBeMemory) {
  if (const std::optional<int64_t> number = numberOf(value))
    return immediate(int8_t(*number));
  const auto whole = [&](ir::Value *word) {
    const ir::Instruction *load = ir::as(Opcode::Load, strip(word));
    const bool keepsWidth = load && (load->type().bytes() == 1 || !load->attributes.isVolatile);
    return mayBeMemory && keepsWidth ? registerOrMemory(strip(word)) : read(inRegister(word));
  };
  for (const Opcode opcode : {Opcode::ZExt, Opcode::SExt})
    if (const ir::Instruction *extension = foldable(opcode, value);
        extension && !extension->operand(0)->type().isBoolean())
      return lowByteOf(extension->operand(0), mayBeMemory);
  for (const Opcode opcode : {Opcode::LShr, Opcode::AShr})
    if (const ir::Instruction *shift = foldable(opcode, value);
        shift && shift->type().bits() == 16 && numberOf(shift->operand(1)) == 8)
      return highByte(whole(shift->operand(0)));
  // A few steps to the left bring the same bits into the high byte.
  for (const Opcode opcode : {Opcode::LShr, Opcode::AShr})
    if (const ir::Instruction *shift = foldable(opcode, value); shift && shift->type().bits() == 16)
      if (const int64_t count = numberOf(shift->operand(1)).value_or(0); count >= 5 && count < 8 && !context_.forSize())
        return highByte(read(repeatShift(family::shiftLeft, 2, fetch(shift->operand(0)), 8 - count)));
  return whole(value);
}

codegen::Operand Selector::secondOperand(ir::Value *value, unsigned size, bool mayBeMemory) {
  if (size == 1)
    return lowByteOf(value, mayBeMemory);
  return mayBeMemory ? anyOperand(value) : registerOrImmediate(value);
}

} // namespace segue::i8086
