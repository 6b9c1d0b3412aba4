#include "targets/codegen/allocator/Costs.h"

namespace segue::codegen {

bool matches(const Form &form, const Instruction &instruction) {
  if (form.size && form.size != instruction.size)
    return false;
  for (const auto [operand, constraint] : llvm::zip(instruction.operands, form.operands)) {
    if (constraint.places == anyRegister)
      continue;
    const bool fits = operand.isImmediate() ? !constraint.places
                      : operand.isMemory()  ? constraint.places == memoryOnly
                                            : (constraint.places & operand.allowed) != 0;
    if (!fits)
      return false;
  }
  return true;
}

Constraint constraintOf(const Form &form, const Instruction &instruction, unsigned index) {
  const Places allowed = instruction.operands[index].allowed;
  if (allowed == memoryOnly)
    return memoryOperand;
  const Constraint constraint = index < form.operands.size() ? form.operands[index] : Constraint();
  return {constraint.places & allowed, constraint.shorter};
}

Costs::Costs(const RegisterFile &file, Places allocatable, bool forSize)
    : registers_(allocatable),
      byte_(forSize ? 24 : 2),
      cycle_(forSize ? 1 : 8),
      extraByte_(of({.bytes = 1, .cycles = 3})),
      saving_(of(file.saving)) {
  for (Matrix *matrix : {&moves_, &exchanges_})
    for (auto &row : *matrix)
      row.fill(impossible);
  fill(moves_, *file.move);
  if (file.exchange)
    fill(exchanges_, *file.exchange);
  for (Place place = 0; place <= inMemory; ++place)
    moves_[place][place] = 0;
}

void Costs::fill(Matrix &matrix, const Family &family) const {
  const Places usable = registers_ | memoryOnly;
  for (const Form &form : family.forms)
    for (const Place to : Each{form.operands[0].places & usable})
      for (const Place from : Each{form.operands[1].places & usable})
        matrix[from][to] = std::min(matrix[from][to], of(form));
}

Demand Costs::demand(const Instruction &instruction, unsigned index, unsigned part) const {
  const Operand &operand = instruction.operands[index];
  if (operand.isMemory()) {
    const auto &parts = operand.mode->parts;
    const bool either = operand.mode->symmetric && part != Operand::segment;
    return {(either ? parts[0].places | parts[1].places : parts[part].places) & registers_, parts[part].shorter};
  }
  Demand demand;
  int inRegister = impossible, inSlot = impossible;
  for (const Form &form : instruction.family->forms) {
    if (!matches(form, instruction))
      continue;
    const Constraint constraint = constraintOf(form, instruction, index);
    const int cost = of(form);
    if (constraint.places == memoryOnly) {
      inSlot = std::min(inSlot, cost);
    } else if (const Places usable = constraint.places & registers_) {
      const Places best = constraint.shorter ? constraint.shorter : usable;
      demand.registers |= usable;
      demand.shorter = cost < inRegister ? best : cost == inRegister ? demand.shorter | best : demand.shorter;
      inRegister = std::min(inRegister, cost);
    }
  }
  if (inSlot != impossible)
    demand.fromMemory = std::max(inSlot - inRegister, 0);
  return demand;
}

/// The cost of `place`: directly, or by way of a register that the instruction accepts.
int Costs::detour(const Demand &demand, Place place, bool reads, bool writes) const {
  if (contains(demand.registers, place))
    return longer(demand.shorter, place);
  const int direct = place == inMemory ? demand.fromMemory : impossible;
  if (!demand.registers)
    return place == inMemory ? direct : (reads ? store(place) : load(place));
  const Place via = *Each{demand.shorter & demand.registers ? demand.shorter & demand.registers : demand.registers};
  // That register may have to be freed first.
  const int borrowing = extraByte_ / 2;
  return std::min(direct, borrowing + (reads ? move(place, via) : 0) + (writes ? move(via, place) : 0));
}

int Costs::reading(const Demand &demand, Place place) const { return detour(demand, place, true, false); }
int Costs::writing(const Demand &demand, Place place) const { return detour(demand, place, false, true); }
int Costs::modifying(const Demand &demand, Place place) const { return detour(demand, place, true, true); }

} // namespace segue::codegen
