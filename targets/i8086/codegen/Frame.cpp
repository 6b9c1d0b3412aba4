#include "targets/i8086/codegen/Frame.h"

namespace segue::i8086 {

using ir::AddressSpace;
using ir::Opcode;

/// The addresses from which `instruction` copies a block. MOVS reads through DS, and must not take an override.
static llvm::SmallVector<ir::Value *, 2> copySources(const ir::Instruction &instruction) {
  llvm::SmallVector<ir::Value *, 2> sources;
  if (instruction.is(Opcode::MemCopy))
    sources.push_back(instruction.operand(1));
  if (instruction.is(Opcode::Call))
    for (const auto [index, parameter] : llvm::enumerate(instruction.attributes.signature->parameters))
      if (parameter.copiedBytes)
        sources.push_back(instruction.operand(index + 1));
  return sources;
}

static bool makesLocalNear(const ir::Instruction &instruction) {
  return instruction.is(Opcode::PointerCast) && instruction.operand(0)->type().space() == AddressSpace::Stack;
}

Frame::Frame(ir::Function &function, const Options &options, bool optimizes)
    : isHandler(function.signature().convention == ir::Convention::Interrupt) {
  bool copiesFromStack = false;
  for (ir::Block &block : function)
    for (const ir::Instruction &instruction : block) {
      const bool callsC =
          instruction.is(Opcode::Call) && instruction.attributes.signature->convention != ir::Convention::Interrupt;
      switchesStack |= isHandler && options.stackInDataSegment() && (callsC || makesLocalNear(instruction));
      if (instruction.is(Opcode::Load) || instruction.is(Opcode::Store))
        allocatesDs |= optimizes && instruction.operand(0)->type().hasSegment();
      for (const ir::Value *source : copySources(instruction)) {
        copiesFromStack |= source->type().space() == AddressSpace::Stack;
        allocatesDs |= source->type().space() != AddressSpace::Stack && source->type().space() != AddressSpace::Near;
      }
    }
  stackIsData = options.stackInDataSegment() && (!isHandler || switchesStack);
  allocatesDs |= copiesFromStack && !stackIsData;
}

bool isCalledFar(const ir::Function &function) {
  if (!function.type().hasSegment())
    return false;
  return function.signature().convention != ir::Convention::Private ||
         llvm::any_of(function.users(),
                      [&](const ir::Instruction *call) { return call->function().section != function.section; });
}

} // namespace segue::i8086
