// Short indices, for a CPU that works fastest on part of a register and extends an index for nothing as it adds it.
//
// An index that is known to fit, or that stays within a small object, is cut and extended again. Only its low bits are
// then demanded, so narrowing can shrink all that computes it. Runs just before that, since simplification would undo
// it.
#include "ir/Builder.h"
#include "ir/MachineModel.h"
#include "ir/analysis/Aliases.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/narrowing/Narrowing.h"

namespace segue::ir {

namespace {

uint64_t sizeOfObject(const Value *object) {
  if (const auto *variable = dyn_cast<Variable>(object))
    return variable->isFinal() && variable->section.empty() ? variable->size : 0;
  const auto *local = dyn_cast<Instruction>(object);
  return local && local->is(Opcode::Alloca) ? local->attributes.immediate : 0;
}

/// Whether `use` of an address is an access that shows its one index to fit, at once or after adding constants.
bool provesFit(const Use &use, unsigned bits, unsigned depth = 3) {
  Instruction &user = *use.user();
  if (user.is(Opcode::PtrAdd) && isa<Constant>(user.operand(1)))
    return depth && llvm::all_of(user.uses(), [&](const Use &each) { return provesFit(each, bits, depth - 1); });
  if ((!user.is(Opcode::Load) && !user.is(Opcode::Store)) || use.index() != 0)
    return false;
  int64_t offset = 0;
  unsigned indices = 0;
  Value *base = use.get();
  for (const Instruction *sum = as(Opcode::PtrAdd, base); sum && indices < 2; sum = as(Opcode::PtrAdd, base)) {
    const auto *constant = dyn_cast<Constant>(sum->operand(1));
    offset += constant ? constant->signedValue() : 0;
    indices += !constant;
    base = sum->operand(0);
  }
  const auto size = int64_t(sizeOfObject(base));
  return indices == 1 && size && llvm::isIntN(bits, -offset) && llvm::isIntN(bits, size - 1 - offset);
}

bool staysInSmallObject(Instruction &sum, unsigned bits) {
  const auto proves = [&](const Use &use) { return provesFit(use, bits); };
  return llvm::all_of(sum.uses(), proves) || llvm::any_of(sum.uses(), [&](const Use &use) {
           return !use.user()->is(Opcode::PtrAdd) && use.user()->block() == sum.block() && proves(use);
         });
}

} // namespace

bool narrowIndices(Function &function, const PassContext &context) {
  const Type index = Type::integer(context.model.fastestBits);
  const Type word = function.module().layout().word();
  if (index.bits() >= word.bits())
    return false;
  const Dominators dominators(function);
  const Ranges ranges(function, dominators);
  std::vector<Instruction *> sums;
  for (Block *block : dominators.order())
    for (Instruction &sum : *block)
      if (sum.is(Opcode::PtrAdd) && isa<Instruction, Argument>(sum.operand(1)) &&
          (ranges.at(sum.operand(1), block).fitsSigned(index.bits()) || staysInSmallObject(sum, index.bits())))
        sums.push_back(&sum);

  for (Instruction *sum : sums) {
    Builder builder(sum);
    const auto *source = dyn_cast<Instruction>(sum->operand(1));
    const bool isExtended = source && (source->is(Opcode::ZExt) || source->is(Opcode::SExt));
    Value *part = isExtended ? builder.resize(source->operand(0), index, source->is(Opcode::SExt))
                             : builder.resize(sum->operand(1), index, false);
    Value *whole = sum->operand(1);
    sum->setOperand(1, builder.insert(Opcode::SExt, word, {part}));
    eraseIfDead(whole);
  }
  return !sums.empty();
}

} // namespace segue::ir
