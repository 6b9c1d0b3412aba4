// Selection of operands, memory accesses and calls. Post-increments come later, from the peephole pass.
#include "targets/m68k/codegen/Selector.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Support/ErrorHandling.h>

namespace segue::m68k {

using codegen::immediate;
using codegen::modify;
using codegen::noSlot;
using codegen::read;
using codegen::strip;
using codegen::write;
using ir::Opcode;

void Selector::select(ir::Instruction &instruction) {
  switch (instruction.opcode()) {
  case Opcode::Add:
  case Opcode::PtrAdd:
  case Opcode::Sub: return wordCount(instruction.type()) > 1 ? selectWideSum(instruction) : selectSum(instruction);
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor: return selectBitwise(instruction);
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
  case Opcode::RotateLeft: return selectShift(instruction);
  case Opcode::Mul:
  case Opcode::SMulWide:
  case Opcode::UMulWide: return selectProduct(instruction);
  case Opcode::ZExt:
  case Opcode::SExt: return selectExtension(instruction);
  case Opcode::Compare: return selectTruth(instruction, resultOf(instruction), 4, truthView::zeroOrOne);
  case Opcode::Store: return selectStore(instruction);
  case Opcode::Load:
    emit(family::move, sizeOf(instruction.type()), {write(resultOf(instruction)), memoryAt(instruction.operand(0))});
    return;
  case Opcode::StackAllocate: {
    function_.hasDynamicStack = true;
    const Virtual rounded = change(family::add.quick, 4, inRegister(instruction.operand(0)), immediate(1));
    const Virtual bytes = change(family::bitAnd, 2, rounded, immediate(-2));
    emit(family::allocateStack, 4, {write(resultOf(instruction)), read(bytes)});
    return;
  }
  case Opcode::StackSave: emit(family::saveStack, 4, {write(resultOf(instruction))}); return;
  case Opcode::StackRestore: emit(family::restoreStack, 4, {read(inRegister(instruction.operand(0)))}); return;
  default:
    if (!instruction.has(ir::trait::MayTrap) || instruction.has(ir::trait::Writes))
      llvm::reportFatalInternalError(llvm::Twine("the 68000 cannot select '") + spelling(instruction.opcode()) + "'");
    return selectDivision(instruction);
  }
}

ir::Value *Selector::extendedWord(ir::Value *value) {
  const ir::Instruction *extension = ir::as(Opcode::SExt, strip(value));
  const bool isLong = extension && value->type().bits() == 32 && extension->type().bits() == 32;
  return isLong && extension->operand(0)->type().bits() == 16 ? extension->operand(0) : nullptr;
}

/// `memory` can make any address, so this only says which are worth making.
bool Selector::accepts(const Address &address) const {
  const bool hasSymbol = !address.displacement.isNumber();
  const size_t registers = address.terms.size() + size_t(hasSymbol) + size_t(address.slot != noSlot);
  if (hasSymbol || address.slot != noSlot || address.terms.empty())
    return registers <= 2 && !(hasSymbol && address.slot != noSlot);
  return registers <= 2 && llvm::isIntN(registers == 2 ? 8 : 16, address.displacement.addend);
}

codegen::Operand Selector::memory(const Address &address) {
  Operand operand{.kind = Operand::Kind::Memory, .slot = address.slot, .mode = &plainAddress};
  Value &displacement = operand.constant = address.displacement;
  displacement.addend = int32_t(displacement.addend);
  if (address.terms.empty())
    return operand;

  auto terms = address.terms;
  if (terms.size() == 2 && (extendedWord(terms[0]) || terms[1]->type().isPointer()))
    std::swap(terms[0], terms[1]);
  const bool isIndexed = terms.size() == 2 || address.slot != noSlot || !displacement.isNumber();
  // What the instruction has no room for goes into the base.
  Value excess = displacement;
  displacement =
      llvm::isIntN(isIndexed ? 8 : 16, excess.addend) ? Value::number(std::exchange(excess.addend, 0)) : Value();
  Virtual base = 0;
  if (address.slot != noSlot) {
    const Operand object = memory({.displacement = excess, .slot = std::exchange(operand.slot, noSlot)});
    emit(family::loadBase, 4, {write(base = temporary()), object});
  } else if (!excess.isNumber()) {
    base = isInLoop() ? shared(excess) : inRegister(immediate(excess));
  } else {
    base = inRegister(terms.front());
    if (excess.addend)
      base = change(family::add.any, 4, base, immediate(excess));
  }
  operand.reads[Operand::base] = codegen::Ref(base);
  if (isIndexed) {
    ir::Value *word = extendedWord(terms.back());
    operand.reads[Operand::index] = codegen::Ref(inRegister(word ? word : terms.back()));
    operand.mode = word ? &wordIndexed : &longIndexed;
  }
  return operand;
}

void Selector::loadAddress(Virtual result, const Address &address) {
  emit(family::loadAddress, 4, {write(result), memory(address)});
}

void Selector::loadImmediate(Virtual result, const Operand &constant, unsigned bytes) {
  const auto fits = [&](unsigned bits) { return constant.isNumber() && llvm::isIntN(bits, constant.constant.addend); };
  const Family &family = fits(8) ? family::load.quick : fits(16) ? family::load.word : family::load.any;
  emit(family, std::max(bytes, 2U), {write(result), constant});
}

bool Selector::sharesConstants() {
  constexpr size_t mostConstants = 6;
  if (!isInLoop() || context_.forSize())
    return false;
  if (ir::Block *block = current().block(); std::exchange(countedBlock_, block) != block) {
    llvm::SmallPtrSet<const ir::Value *, 8> constants;
    for (const ir::Instruction &instruction : *block)
      for (ir::Value *operand : instruction.operands())
        if (!instruction.is(Opcode::PtrAdd) && !llvm::isInt<8>(codegen::numberOf(operand).value_or(0)))
          constants.insert(operand);
    hasFewConstants_ = constants.size() <= mostConstants;
  }
  return hasFewConstants_;
}

codegen::Operand Selector::economical(const Operand &operand, unsigned size) {
  if (!operand.isImmediate() || !context_.optimizes())
    return operand;
  const bool isQuick = operand.isNumber() && llvm::isInt<8>(operand.constant.addend);
  if (size == 4 && isQuick)
    return read(inRegister(operand));
  return size == 4 && sharesConstants() ? read(shared(operand.constant)) : operand;
}

void Selector::selectStore(ir::Instruction &store) {
  if (selectUpdate(store))
    return;
  const unsigned size = sizeOf(store.operand(1)->type());
  Operand source = anyOperand(store.operand(1));
  // CLR reads before it writes, which a device may notice.
  const bool clears = source.isNumber(0) && !store.attributes.isVolatile;
  if (clears && (context_.forSize() || !isInLoop())) {
    emit(family::clear, size, {memoryAt(store.operand(0))});
    return;
  }
  source = source.isImmediate() && sharesConstants() ? read(shared(source.constant)) : economical(source, size);
  const Family &fromVariable = source.isMemory() ? family::moveInMemory : family::move;
  emit(source.isImmediate() ? family::load.any : fromVariable, size, {memoryAt(store.operand(0)), source});
}

bool Selector::selectUpdate(ir::Instruction &store) {
  const std::optional<codegen::Update> update = matchUpdate(store);
  if (!update || update->stores.size() > 1)
    return false;
  const Opcode opcode = update->operation->opcode();
  const bool isSum = opcode == Opcode::Add || opcode == Opcode::PtrAdd || opcode == Opcode::Sub;
  if (!isSum && opcode != Opcode::And && opcode != Opcode::Or && opcode != Opcode::Xor)
    return false;
  const unsigned size = sizeOf(update->operation->type());
  const Operand source = registerOrImmediate(update->operand);
  if (isSum)
    emitSum(opcode == Opcode::Sub, size, memoryAt(store.operand(0)), source);
  else
    emitBitwise(opcode, size, memoryAt(store.operand(0)), source);
  absorb(*update);
  return true;
}

void Selector::push(ir::Value *word, unsigned bytes) {
  if (isFrameAddress(word) && word->type().bytes() == 4)
    emit(family::pushAddress, 4, {memory(addressOf(word))});
  else
    emit(family::push, bytes, {word->type().bytes() == bytes ? anyOperand(word) : registerOrImmediate(word)});
}

/// Whether `address` is sure to be even.
static bool isEven(ir::Value *address) {
  address = strip(address);
  if (const auto *variable = ir::dyn_cast<ir::Variable>(address))
    return variable->alignment > 1;
  const auto *source = ir::dyn_cast<ir::Instruction>(address);
  if (source && source->is(Opcode::PtrAdd))
    return codegen::numberOf(source->operand(1)).value_or(1) % 2 == 0 && isEven(source->operand(0));
  return source && source->is(Opcode::Alloca) && source->attributes.alignment > 1;
}

void Selector::pushCopy(ir::Value *address, unsigned bytes) {
  const unsigned step = isEven(address) ? std::min(4U, 1U << std::countr_zero(bytes)) : 1;
  emit(family::pushBlock, step,
       {modify(inRegister(address), temporary()), write(temporary()), write(temporary()), immediate(bytes)});
}

codegen::Instruction &Selector::call(ir::Instruction &call, const codegen::Interface &interface) {
  return emit(family::call, 4, {registerOrImmediate(call.operand(0)), immediate(interface.stackBytes)});
}

ir::Value *Selector::switchIndex(ir::Value *index) {
  const auto *extension = ir::dyn_cast<ir::Instruction>(index);
  const bool extends = extension && (extension->is(Opcode::ZExt) || extension->is(Opcode::SExt));
  return extends && extension->operand(0)->type().bits() == 16 ? extension->operand(0) : index;
}

void Selector::jumpThroughTable(ir::Value *index) {
  // The range has been checked, so the low word is all there is.
  emit(family::jumpThroughTable, 2, {modify(inRegister(switchIndex(index)), temporary())});
}

} // namespace segue::m68k
