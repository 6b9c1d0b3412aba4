// Shifts and rotations. By a constant, whole words move for nothing, and only the rest of the count is shifted.
#include "ir/passes/lowering/Lowerer.h"

namespace segue::ir::lowering {

namespace {

Value *rotateByShifts(Lowerer &lowerer, Value *value, Value *count) {
  const unsigned bits = value->type().bits();
  count = lowerer.resize(count, lowerer.word(), false);
  // The second count is the full width when the first is zero, and must then act as zero too.
  Value *rest =
      lowerer.binary(Opcode::URem, lowerer.binary(Opcode::Sub, lowerer.constant(count->type(), bits), count), bits);
  return lowerer.binary(Opcode::Or, lowerer.binary(Opcode::Shl, value, count),
                        lowerer.binary(Opcode::LShr, value, rest));
}

Value *shiftByHelper(Lowerer &lowerer, const Instruction &shift) {
  if (!lowerer.isFinal)
    return nullptr;
  const std::string name = shift.is(Opcode::Shl) ? "ashl" : std::string(spelling(shift.opcode()));
  Value *count = lowerer.resize(shift.operand(1), Type::integer(lowerer.model.helperIntBits), false);
  return lowerer.callHelper(name + Lowerer::modeOf(shift.type()) + "3", shift.type(), {shift.operand(0), count});
}

/// Whether to shift two words as one. The other way is to shift `own` and let in the bits of `neighbour`; `whole` says
/// that the neighbour's own result is wanted too.
bool shiftsAsPair(const Lowerer &lowerer, Opcode opcode, unsigned count, const Value *own, const Value *neighbour,
                  bool whole) {
  const unsigned bits = lowerer.word().bits();
  const MachineModel &model = lowerer.model;
  if (!model.selects({opcode, 2 * bits, count}))
    return false;
  const auto cost = [&](const Value *word, unsigned by) {
    return isa<Constant>(word) ? Cost{} : model.cost({Opcode::Shl, bits, by});
  };
  Cost apart = cost(own, count) + cost(neighbour, bits - count);
  if (!isZero(own) && !isZero(neighbour))
    apart += model.cost({Opcode::Or, bits});
  if (whole && !isa<Constant>(neighbour))
    apart += cost(neighbour, count) + model.cost({Opcode::Or, bits});
  return lowerer.weigh(model.cost({opcode, 2 * bits, count})) <= lowerer.weigh(apart);
}

/// The word `own` after a shift by less than a word, during which the bits of `neighbour` enter it.
Value *funnel(Lowerer &lowerer, bool left, Value *own, Value *neighbour, unsigned count) {
  const Opcode opcode = left ? Opcode::Shl : Opcode::LShr;
  if (shiftsAsPair(lowerer, opcode, count, own, neighbour, false)) {
    Value *both = lowerer.shift(opcode, left ? lowerer.pair(neighbour, own) : lowerer.pair(own, neighbour), count);
    return lowerer.compute(Opcode::Part, lowerer.word(), both, {.immediate = left});
  }
  Value *entering = lowerer.shift(left ? Opcode::LShr : Opcode::Shl, neighbour, lowerer.word().bits() - count);
  return lowerer.binary(Opcode::Or, lowerer.shift(opcode, own, count), entering);
}

bool partIsUsed(const Instruction &instruction, unsigned index) {
  return llvm::any_of(instruction.users(), [&](const Instruction *user) {
    return !user->is(Opcode::Part) || (user->attributes.immediate == index && !user->isUnused());
  });
}

Value *shiftByConstant(Lowerer &lowerer, Instruction &shift, unsigned count) {
  const bool left = shift.is(Opcode::Shl);
  const unsigned moved = count / lowerer.word().bits(), rest = count % lowerer.word().bits();
  // Seen in the direction of a right shift, so that bits enter each word from the next.
  Words words = lowerer.words(shift.operand(0));
  if (left)
    std::ranges::reverse(words);
  const size_t size = words.size();
  if (size == 2 && moved == 0 && partIsUsed(shift, left) &&
      shiftsAsPair(lowerer, shift.opcode(), rest, words[0], words[1], partIsUsed(shift, !left)))
    return nullptr;
  if (size > 2 && left && count == 1)
    return lowerer.binary(Opcode::Add, shift.operand(0), shift.operand(0));
  if (size - moved > 2 && rest != 0 && lowerer.forSize())
    return shiftByHelper(lowerer, shift);

  Value *fill = shift.is(Opcode::AShr) ? lowerer.signOf(words.back()) : lowerer.constant(lowerer.word(), 0);
  Words result(size, fill);
  for (unsigned i = moved; i + 1 < size; ++i) {
    const bool isIdle = size == 2 && !partIsUsed(shift, left);
    result[i - moved] = rest == 0 || isIdle ? words[i] : funnel(lowerer, left, words[i], words[i + 1], rest);
  }
  result[size - 1 - moved] = lowerer.shift(shift.opcode(), words.back(), rest);
  if (left)
    std::ranges::reverse(result);
  return lowerer.join(result, shift.type());
}

Value *lowerRotation(Lowerer &lowerer, Instruction &rotation) {
  const Operation operation = operationOf(rotation);
  const Type type = rotation.type();
  if (type != containerOf(type))
    return rotateByShifts(lowerer, rotation.operand(0), rotation.operand(1));
  const unsigned bits = lowerer.word().bits();
  if (lowerer.isWide(type) && operation.constant >= bits) {
    Words words = lowerer.words(rotation.operand(0));
    std::ranges::rotate(words, words.end() - (*operation.constant / bits));
    return lowerer.shift(Opcode::RotateLeft, lowerer.join(words, type), *operation.constant % bits);
  }
  return lowerer.model.selects(operation) ? nullptr : rotateByShifts(lowerer, rotation.operand(0), rotation.operand(1));
}

} // namespace

Value *lowerShift(Lowerer &lowerer, Instruction &shift) {
  Value *count = shift.operand(1);
  const auto *known = dyn_cast<Constant>(count);
  if (known && known->bits().uge(shift.type().bits()))
    return lowerer.constant(shift.type(), 0);
  if (count->type() != lowerer.word() && count->type().bits() != 8) {
    shift.setOperand(1, lowerer.resize(count, lowerer.word(), false));
    return &shift;
  }
  if (shift.is(Opcode::RotateLeft))
    return lowerRotation(lowerer, shift);
  if (!lowerer.isWide(shift.type()))
    return nullptr;
  if (known)
    return shiftByConstant(lowerer, shift, known->unsignedValue());
  return lowerer.model.selects(operationOf(shift)) ? nullptr : shiftByHelper(lowerer, shift);
}

} // namespace segue::ir::lowering
