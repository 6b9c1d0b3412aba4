// Entering and leaving functions, and reaching their slots.
#include <set>

#include <llvm/Support/ErrorHandling.h>

#include "targets/m68k/assembler/Table.h"
#include "targets/m68k/codegen/Emitter.h"

namespace segue::m68k {

using enum Mnemonic;

Emitter::Emitter(codegen::Context &context, codegen::Function &function, const Options &options)
    : codegen::Emitter(context, function),
      options_(options),
      hasFramePointer_(!codegen::contains(function.allocatable, placeOf(framePointer))),
      isHandler_(function.source->signature().convention == ir::Convention::Interrupt),
      saved_(function.saved) {
  for (const Reg scratch : frameScratch)
    saved_ |= codegen::setOf(placeOf(scratch)) & ~function.allocatable;
  findStackDepths();

  constexpr size_t longestInstruction = 32, longestBranches = 24;
  std::set<std::pair<std::vector<codegen::BlockId>, Place>> tables;
  size_t bytes = 0;
  for (const codegen::Block &block : function.blocks) {
    bytes += (longestInstruction * block.instructions.size()) + longestBranches;
    if (block.table.size() <= largestCopiedTable ||
        tables.emplace(block.table, block.instructions.back().operands[0].place()).second)
      bytes += 2 * block.table.size();
  }
  isLong_ = !llvm::isInt<16>(bytes);
}

/// Blocks that end alike may have been merged in the middle of pushing arguments.
void Emitter::findStackDepths() {
  constexpr int64_t unknown = -1;
  depths_.assign(function_.blocks.size(), unknown);
  depths_[0] = 0;
  for (llvm::SmallVector<codegen::BlockId, 16> work{0}; !work.empty();) {
    int64_t depth = depths_[work.back()];
    const codegen::Block &block = function_.blocks[work.pop_back_val()];
    for (const Machine &instruction : block.instructions)
      depth += stackEffect(instruction);
    for (const codegen::BlockId successor : block.successors)
      if (std::exchange(depths_[successor], depth) == unknown)
        work.push_back(successor);
  }
}

int64_t Emitter::stackEffect(const Machine &instruction) const {
  if (instruction.family == &family::push || instruction.family == &family::pushAddress)
    return instruction.size;
  if (instruction.family == &family::pushBlock)
    return int64_t(llvm::alignTo(instruction.operands[3].constant.addend, context_.module.layout().stackSlotBytes));
  return instruction.family == &family::call ? -instruction.operands[1].constant.addend : 0;
}

void Emitter::moveStack(int64_t bytes) {
  if (std::abs(bytes) > 8 && llvm::isInt<16>(bytes))
    put(Lea, 0, mem(Reg::SP, bytes), reg(Reg::SP));
  else if (bytes)
    put(bytes < 0 ? Sub : Add, 4, imm(std::abs(bytes)), reg(Reg::SP));
}

void Emitter::moveRegisters(bool saves) {
  const Operand stack = saves ? preDecrement(Reg::SP) : postIncrement(Reg::SP);
  const auto transfer = [&](Mnemonic mnemonic, const Operand &registers) {
    put(mnemonic, 4, saves ? registers : stack, saves ? stack : registers);
  };
  if (std::popcount(saved_) > 2) {
    transfer(Movem, registerList(saved_));
    return;
  }
  for (unsigned count = 0; count < 16; ++count)
    if (const unsigned number = saves ? 15 - count : count; saved_ >> number & 1)
      transfer(Move, reg(registerNumbered(number)));
}

void Emitter::checkStack() {
  if (!options_.stackCheck || isHandler_)
    return;
  // A large frame may have taken the pointer far below the limit, even below zero, and the report needs some stack.
  const Operand limit = label(context_.unit.symbol("___stack_limit"));
  const SymbolId enough = context_.unit.localLabel();
  put(Cmp, 4, limit, reg(Reg::SP));
  put(Bge, 0, label(enough));
  put(Move, 4, limit, reg(Reg::SP));
  put(Jmp, 0, label(context_.unit.symbol("___stack_overflow")));
  putLabel(enough);
}

void Emitter::prologue() {
  where_ = function_.source->location;
  moveRegisters(true);
  const auto locals = int64_t(function_.localBytes);
  const bool linkAllocates = hasFramePointer_ && llvm::isInt<16>(-locals);
  if (hasFramePointer_)
    put(Link, 0, reg(framePointer), imm(linkAllocates ? -locals : 0));
  moveStack(linkAllocates ? 0 : -locals);
  checkStack();
  flush();
}

void Emitter::epilogue() {
  // A call that nothing follows can return straight to the caller's caller.
  Instruction *last = lastWritten();
  if (last && Mnemonic(last->mnemonic) == Jsr && hasShortEpilogue() && !isHandler_ && context_.optimizes()) {
    last->mnemonic = uint16_t(Jmp);
    return;
  }
  if (hasFramePointer_)
    put(Unlk, 0, reg(framePointer));
  else
    moveStack(int64_t(function_.localBytes));
  moveRegisters(false);
  put(isHandler_ ? Rte : Rts, 0);
  flush();
}

bool Emitter::hasShortEpilogue() const { return !hasFramePointer_ && !function_.localBytes && !saved_; }

Operand Emitter::slotAddress(const codegen::Operand &operand) {
  const codegen::Slot &slot = function_.slots[operand.slot];
  int64_t offset = slot.offset + operand.constant.addend;
  if (slot.isArgument) // A handler's arguments are what the CPU has pushed.
    offset += (4 * (std::popcount(saved_) + int(hasFramePointer_))) + (isHandler_ ? 0 : 4);
  if (!hasFramePointer_)
    offset += int64_t(function_.localBytes) + depth_;
  const Reg base = hasFramePointer_ ? framePointer : Reg::SP;
  if (llvm::isInt<16>(offset))
    return mem(base, offset);
  // In a small frame, only an address far outside its object gets here, and no access through that is valid.
  if (codegen::contains(function_.allocatable, placeOf(frameScratch[0]))) {
    if (!llvm::isInt<16>(offset - operand.constant.addend + slot.size))
      llvm::reportFatalInternalError("a frame is larger than its bound");
    return mem(base, int16_t(offset));
  }
  const Reg scratch = frameScratch[scratchUsed_++];
  put(Move, 4, imm(offset), reg(scratch));
  return mem({}, base, scratch, LongSized);
}

} // namespace segue::m68k
