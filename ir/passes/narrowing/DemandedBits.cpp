#include "ir/passes/narrowing/DemandedBits.h"

namespace segue::ir {

namespace {

uint64_t allBits(Type type) { return llvm::maskTrailingOnes<uint64_t>(std::min(type.bits(), 64U)); }
bool isTracked(Type type) { return type.isInteger() && type.bits() <= 64; }

} // namespace

uint64_t DemandedBits::ofOperand(const Use &use, uint64_t wanted) {
  using enum Opcode;
  const Instruction &user = *use.user();
  const uint64_t all = allBits(use.get()->type()), sign = all ^ (all >> 1);
  if (!isTracked(user.type()) || !isTracked(use.get()->type()))
    return all;
  const auto *constant = user.has(trait::Binary) && use.index() == 0 ? dyn_cast<Constant>(user.operand(1)) : nullptr;
  const uint64_t lower = llvm::maskTrailingOnes<uint64_t>(std::bit_width(wanted));
  if (user.has(trait::Shift) && (!constant || constant->bits().uge(user.type().bits())))
    return user.is(Shl) && use.index() == 0 ? lower : all;
  const uint64_t number = constant ? constant->unsignedValue() : 0;
  switch (user.opcode()) {
  case And: return constant ? wanted & number : wanted;
  case Or: return wanted & ~number;
  case Xor:
  case Phi:
  case Trunc:
  case ZExt: return wanted & all;
  case Select: return use.index() == 0 ? all : wanted;
  case SExt: return (wanted & all) | (wanted > all ? sign : 0);
  case Add:
  case Sub:
  case Mul: return lower;
  case Shl: return wanted >> number;
  case LShr: return (wanted << number) & all;
  case AShr: return ((wanted << number) & all) | (wanted > all >> number ? sign : 0);
  default: return all;
  }
}

DemandedBits::DemandedBits(Function &function) : masks_(function.instructionLimit()) {
  std::vector<const Instruction *> pending;
  for (Block &block : function)
    llvm::append_range(pending, llvm::make_pointer_range(block));
  while (!pending.empty()) {
    const Instruction *user = pending.back();
    pending.pop_back();
    for (const Use &use : user->operandUses()) {
      const auto *source = dyn_cast<Instruction>(use.get());
      if (!source || !isTracked(source->type()))
        continue;
      const uint64_t grown = masks_[source->id()] | ofOperand(use, masks_[user->id()]);
      if (std::exchange(masks_[source->id()], grown) != grown)
        pending.push_back(source);
    }
  }
}

uint64_t DemandedBits::of(const Instruction &instruction) const {
  return instruction.id() < masks_.size() && isTracked(instruction.type()) ? masks_[instruction.id()]
                                                                           : allBits(instruction.type());
}

} // namespace segue::ir
