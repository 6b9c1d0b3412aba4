// Entries, calls and returns, by the conventions' data.
#include "targets/codegen/select/Selector.h"

namespace segue::codegen {

using ir::Opcode;

Virtual Selector::pin(Place reg) {
  function_.allocatable |= setOf(reg);
  function_.restored |= setOf(reg);
  return pinned_.emplace_back(reg, temporary()).second;
}

void Selector::addPinned(Instruction &instruction) const {
  for (const auto &[reg, name] : pinned_)
    instruction.operands.push_back(read(name).in(setOf(reg)));
}

/// Of an Alloca or an ArgumentAddress. The offset of the latter is known only once the entry has been selected.
SlotId Selector::slotOf(ir::Instruction &object) {
  const auto [known, isNew] = slots_.try_emplace(&object);
  if (isNew)
    known->second =
        function_.addSlot({object.attributes.immediate, object.attributes.alignment, !object.is(Opcode::Alloca)});
  return known->second;
}

void Selector::selectEntry() {
  const Interface &interface = function_.interface = context_.entryOf(source_);
  const auto start = [&](unsigned parameter) {
    return parameter < interface.parameters.size()
               ? std::ranges::min(interface.parameters[parameter], {}, &Passage::offset).offset
               : interface.stackBytes;
  };
  bool argumentsAreReached = source_.signature().convention == ir::Convention::Interrupt;
  for (const auto &[object, slot] : slots_)
    if (object->is(Opcode::ArgumentAddress)) {
      function_.slots[slot].offset = int32_t(start(object->attributes.immediate));
      argumentsAreReached |= object->attributes.immediate < interface.parameters.size();
    }

  // A parameter on the stack is a variable that starts out in its slot.
  emit(marker, wordBytes_, {});
  for (ir::Argument *argument : source_.arguments())
    for (const auto [index, word] : llvm::enumerate(interface.parameters[argument->index()])) {
      if (!word.onStack()) {
        emitted_.front().operands.push_back(write(nameOf(argument, index)).in(word.places));
      } else if (argumentNames_[argument->index()]) {
        const Virtual name = nameOf(argument, index);
        const Address home{.slot = function_.addSlot({word.bytes, 1, true, int32_t(word.offset)}),
                           .space = ir::AddressSpace::Stack};
        if (source_.signature().parameters[argument->index()].copiedBytes) {
          loadAddress(name, home);
        } else if (argumentsAreReached) { // Then nothing else may be written there.
          emit(*context_.backend.registers().move, word.bytes, {write(name), memory(home)});
        } else {
          function_.virtuals[name].slot = home.slot;
          function_.virtuals[name].bytes = word.bytes;
          emitted_.front().operands.push_back(write(name).in(memoryOnly));
        }
      }
    }
  for (const auto &[reg, name] : pinned_)
    emitted_.front().operands.push_back(write(name).in(setOf(reg)));
  flush(0);
}

void Selector::selectCall(ir::Instruction &instruction) {
  const Interface interface = context_.interfaceOf(instruction);
  struct Word {
    Passage passage;
    ir::Value *value;
    bool isCopy;
  };
  llvm::SmallVector<Word, 8> stacked, inRegisters;
  for (const auto [index, words] : llvm::enumerate(interface.parameters)) {
    ir::Value *argument = instruction.operand(index + 1);
    const bool isCopy = instruction.attributes.signature->parameters[index].copiedBytes;
    for (const auto [number, word] : llvm::enumerate(words))
      (word.onStack() ? stacked : inRegisters).push_back({word, isCopy ? argument : wordOf(argument, number), isCopy});
  }
  llvm::sort(stacked, [](const Word &a, const Word &b) { return a.passage.offset > b.passage.offset; });
  for (const Word &word : stacked)
    if (word.isCopy)
      pushCopy(word.value, word.passage.bytes);
    else
      push(word.value, word.passage.bytes);

  llvm::SmallVector<Operand, 8> operands;
  for (const Word &word : inRegisters)
    operands.push_back(read(inRegister(word.value)).in(word.passage.places));
  for (const auto [index, reg] : llvm::enumerate(interface.results))
    if (isWanted(instruction, index))
      operands.push_back(write(resultOf(instruction, index)).in(setOf(reg)));
  Instruction &made = call(instruction, interface);
  made.clobbers |= interface.clobbers;
  made.operands.append(operands);
  addPinned(made);
}

void Selector::selectReturn(ir::Instruction &instruction) {
  const ir::Signature &signature = source_.signature();
  const Interface interface =
      resolve(context_.backend.convention(signature.convention), {signature.result}, context_.module.layout());
  llvm::SmallVector<Operand, 4> operands;
  for (const auto [index, reg] : llvm::enumerate(interface.results))
    if (instruction.operandCount() && !ir::isa<ir::Undefined>(wordOf(instruction.operand(0), index)))
      operands.push_back(read(inRegister(wordOf(instruction.operand(0), index))).in(setOf(reg)));
  Instruction &made = emit(marker, wordBytes_, {});
  made.operands.append(operands);
  addPinned(made);
}

} // namespace segue::codegen
