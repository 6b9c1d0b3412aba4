// Pushing arguments, and the kinds of call.
#include "ir/analysis/Aliases.h"
#include "targets/i8086/codegen/Selector.h"

namespace segue::i8086 {

using namespace codegen;
using ir::AddressSpace;
using ir::Opcode;

void Selector::push(ir::Value *word, unsigned /*bytes*/) {
  const ir::Instruction *segment = ir::as(Opcode::Segment, strip(word));
  const auto space = segment ? AddressSpace(segment->attributes.immediate) : AddressSpace::Far;
  if (space == AddressSpace::Stack || (space == AddressSpace::Near && !dataSegment_))
    emit(family::push, 2, {fixed(space == AddressSpace::Stack ? Reg::SS : Reg::DS)});
  else if (sizeOf(word->type()) == 1)
    emit(family::push, 2, {read(fetch(word))});
  else
    emit(family::push, 2, {options_.has186() ? anyOperand(word) : registerOrMemory(word)});
}

void Selector::pushCopy(ir::Value *address, unsigned bytes) {
  constexpr unsigned mostPushed = 12;
  const unsigned rounded = llvm::alignTo(bytes, 2);
  if (bytes <= mostPushed) {
    for (unsigned offset = rounded; offset > 0; offset -= 2)
      emit(family::push, 2, {memoryAt(address, offset - 2)});
    return;
  }
  const Virtual offset = temporary(), segment = temporary();
  emit(family::lowerStackPointer, 2, {fixed(Reg::SP), immediate(rounded)});
  emit(family::readStackPointer, 2, {write(offset), fixed(Reg::SP)});
  loadSegment(segment, AddressSpace::Stack);
  copyBlock(offset, segment, address, immediate(bytes));
}

/// A far call can only take its pointer from memory: from where it lies, or else from a slot.
codegen::Operand Selector::farPointerInMemory(ir::Value *pointer) {
  ir::Value *offset = wordOf(pointer, 0), *segment = wordOf(pointer, 1);
  const auto addressOfLoad = [](ir::Value *load) {
    return ir::AddressParts(ir::cast<ir::Instruction>(strip(load))->operand(0));
  };
  const auto isPlain = [&](ir::Value *word) {
    return isFoldableLoad(word) && !ir::cast<ir::Instruction>(strip(word))->attributes.isVolatile;
  };
  if (isPlain(offset) && isPlain(segment) && addressOfLoad(offset).distanceTo(addressOfLoad(segment)) == 2)
    return registerOrMemory(offset);
  if (calleeSlot_ == noSlot)
    calleeSlot_ = function_.addSlot({4, 2});
  for (const unsigned index : {0, 1})
    emit(family::move, 2,
         {memory({.displacement = assembler::Value::number(2L * index), .slot = calleeSlot_}),
          read(inRegister(wordOf(pointer, index)))});
  return memory({.slot = calleeSlot_});
}

codegen::Instruction &Selector::call(ir::Instruction &call, const Interface &interface) {
  ir::Value *callee = call.operand(0);
  const ir::Function *function = call.callee();
  const bool isFar = function ? isCalledFar(*function) : callee->type().hasSegment();
  const bool isHere = function && hasOneSegment();
  CallKind kind = !isFar ? CallKind::Near : isHere ? CallKind::FarInThisSegment : CallKind::Far;
  if (call.attributes.signature->convention == ir::Convention::Interrupt)
    kind = isHere || !isFar ? CallKind::InterruptInThisSegment : CallKind::Interrupt;
  const Operand target = function ? immediate(assembler::Value::address(context_.symbol(*function)))
                         : isFar  ? farPointerInMemory(callee)
                                  : registerOrMemory(callee);
  const bool pops = !interface.calleePops && !call.next()->is(Opcode::Unreachable);
  return emit(family::call, 2, {target, immediate(pops ? interface.stackBytes : 0), immediate(int64_t(kind))});
}

} // namespace segue::i8086
