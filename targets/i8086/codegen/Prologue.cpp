// Entering and leaving a function. From high addresses to low, a frame holds the arguments, the return address, the
// caller's BP (where BP then points), the locals and the saved registers.
//
// A handler saves registers first. If it has parameters, or switches stacks, it saves all of them, in the order that
// Turbo C made customary: BP, DI, SI, DS, ES, DX, CX, BX, AX, IP, CS and the flags, from the lowest address up.
#include "targets/i8086/codegen/Emitter.h"

namespace segue::i8086 {

using codegen::setOf;
using enum Mnemonic;

bool Emitter::savesEverything() const {
  return frame_.isHandler && (frame_.switchesStack || !function_.source->signature().parameters.empty());
}

llvm::SmallVector<Reg, 9> Emitter::savedRegisters() const {
  codegen::Places saved = function_.saved;
  if (frame_.isHandler)
    saved =
        savesEverything() ? codegen::anyRegister : function_.written() | setOf(AX, DS) | (hasFrame() ? setOf(BP) : 0);
  llvm::SmallVector<Reg, 9> registers;
  for (const Register each : {AX, BX, CX, DX, ES, DS, SI, DI, BP})
    if (codegen::contains(saved, each))
      registers.push_back(registerAt(each));
  return registers;
}

int Emitter::argumentsFromBp() const { return frame_.isHandler ? 0 : isFar_ ? 6 : 4; }

void Emitter::callRuntime(Mnemonic how, llvm::StringRef name) {
  put(how, options_.farCode() ? distance::Far : distance::Near, label(context_.unit.symbol(name)));
}

void Emitter::enterHandler() {
  for (const Reg each : savedRegisters())
    put(Push, 2, reg(each));
  const bool isTiny = options_.model == MemoryModel::Tiny;
  put(Mov, 2, reg(Reg::AX), isTiny ? reg(Reg::CS) : imm(Value::segmentOf(context_.unit.group("DGROUP"))));
  put(Mov, 2, reg(Reg::DS), reg(Reg::AX));
  put(Cld);
  if (frame_.switchesStack)
    callRuntime(Call, "__enter_handler_stack");
}

/// Follows the subtraction from SP, which borrows if the stack has run past the start of its segment.
void Emitter::checkStack() {
  const SymbolId overflow = context_.unit.localLabel(), fine = context_.unit.localLabel();
  if (function_.localBytes)
    put(Jb, 0, label(overflow));
  put(Cmp, 2, reg(Reg::SP), mem(Value::address(context_.unit.symbol("___stack_limit"))));
  put(Jae, 0, label(fine));
  add(assembler::Label{overflow});
  callRuntime(Call, "___stack_overflow");
  add(assembler::Label{fine});
}

void Emitter::prologue() {
  const bool checks = options_.stackCheck && !frame_.isHandler;
  if (frame_.isHandler)
    enterHandler();
  else if (hasFrame())
    put(Push, 2, reg(Reg::BP));
  if (hasFrame())
    put(Mov, 2, reg(Reg::BP), reg(Reg::SP));
  if (function_.localBytes > (context_.forSize() && !checks ? 4 : 0))
    put(Sub, 2, reg(Reg::SP), imm(int64_t(function_.localBytes)));
  else
    for (uint64_t bytes = 0; bytes < function_.localBytes; bytes += 2)
      put(Push, 2, reg(Reg::AX));
  if (checks)
    checkStack();
  if (!frame_.isHandler)
    for (const Reg each : savedRegisters())
      put(Push, 2, reg(each));
}

void Emitter::epilogue() {
  const llvm::SmallVector<Reg, 9> saved = savedRegisters();
  const auto restore = [&] {
    for (const Reg each : llvm::reverse(saved))
      put(Pop, 2, reg(each));
  };
  const bool stackMoved = function_.localBytes || function_.hasDynamicStack;
  if (frame_.isHandler) {
    if (stackMoved)
      put(Mov, 2, reg(Reg::SP), reg(Reg::BP));
    if (frame_.switchesStack)
      return callRuntime(Jmp, "__leave_handler_stack");
    restore();
    return put(Iret);
  }

  if (function_.hasDynamicStack && !saved.empty())
    put(Lea, 2, reg(Reg::SP), mem(Reg::BP, int16_t(-int64_t(function_.localBytes + (2 * saved.size())))));
  restore();
  if (stackMoved && options_.has186()) {
    put(Leave);
  } else if (hasFrame()) {
    if (stackMoved)
      put(Mov, 2, reg(Reg::SP), reg(Reg::BP));
    put(Pop, 2, reg(Reg::BP));
  }
  const codegen::Interface &interface = function_.interface;
  put(isFar_ ? Retf : Ret, 0, interface.calleePops && interface.stackBytes ? imm(interface.stackBytes) : Operand());
}

bool Emitter::hasShortEpilogue() const {
  const bool pops = function_.interface.calleePops && function_.interface.stackBytes;
  return !frame_.isHandler && !pops && !function_.localBytes && savedRegisters().size() + hasFrame() <= 1;
}

} // namespace segue::i8086
