#include "targets/m68k/Model.h"

#include <llvm/Support/MathExtras.h>

#include "targets/m68k/assembler/Table.h"

namespace segue::m68k {

using ir::Cost;
using ir::Opcode;

namespace {

constexpr Operand data = reg(Reg::D0);

Cost on(Mnemonic mnemonic, unsigned size, Operand a = {}, Operand b = {}) {
  return costOf(instruction(mnemonic, size, a, b));
}

/// Of an operation such as ADD or AND on a register.
Cost simpleCost(Mnemonic mnemonic, const ir::Operation &operation) {
  const unsigned size = std::clamp(operation.bits / 8, 1U, 4U);
  const unsigned words = llvm::divideCeil(operation.bits, 32);
  return on(mnemonic, size, operation.constant ? imm(std::abs(int32_t(*operation.constant) % (1 << 30))) : data, data) *
         words;
}

Cost shiftCost(const ir::Operation &shift) {
  constexpr unsigned typicalCount = 5;
  const unsigned size = std::clamp(shift.bits / 8, 1U, 4U);
  unsigned count = shift.constant.value_or(typicalCount);
  if (shift.opcode == Opcode::RotateLeft)
    count = std::min(count, shift.bits - count);
  if (shift.opcode == Opcode::Shl && shift.constant && count <= (size == 4 ? 1 : 2))
    return on(Mnemonic::Add, size, data, data) * count;
  Cost cost;
  if (count >= 16) { // SWAP, and CLR or EXT.
    cost = on(Mnemonic::Swap, 0, data) * 2;
    count -= 16;
  }
  if (count > 8)
    cost += on(Mnemonic::Moveq, 0, imm(0), data);
  return count ? cost + on(Mnemonic::Lsl, size, data, data) + Cost{2 * count, 0} : cost;
}

/// MULU takes two cycles for each bit of its source that is set, and MULS for each that differs from the next.
Cost multiplyCost(const ir::Operation &product) {
  constexpr unsigned leastCycles = 38;
  if (!product.constant)
    return on(Mnemonic::Mulu, 2, data, data);
  const auto factor = uint16_t(*product.constant);
  const unsigned ones = std::popcount(factor), changes = std::popcount(uint16_t(factor ^ factor << 1));
  const unsigned steps = product.opcode == Opcode::Mul        ? std::min(ones, changes)
                         : product.opcode == Opcode::UMulWide ? ones
                                                              : changes;
  return accessCost(Mode::Immediate, 2) + Cost{leastCycles + (2 * steps), 2};
}

} // namespace

Model::Model(const ir::Platform &platform) {
  registers = 14;
  addressRegisters = 7;
  fastestBits = 16;
  hasPostIncrement = true;
  countDownEnd = -1;
  helperPrefix = platform.symbolPrefix;
}

bool Model::selects(const ir::Operation &operation) const {
  switch (operation.opcode) {
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Compare: return operation.bits <= 64;
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
  case Opcode::RotateLeft:
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor: return operation.bits <= 32;
  case Opcode::MemCopy:
  case Opcode::MemSet: return false;
  default: return operation.bits == 16;
  }
}

Cost Model::cost(const ir::Operation &operation) const {
  const unsigned size = std::clamp(operation.bits / 8, 1U, 4U);
  const Operand divisor = operation.constant ? imm(1) : data;
  switch (operation.opcode) {
  case Opcode::Mul:
  case Opcode::UMulWide:
  case Opcode::SMulWide: return multiplyCost(operation);
  case Opcode::UDiv:
  case Opcode::URem: return on(Mnemonic::Divu, 2, divisor, data) + on(Mnemonic::Swap, 0, data) * 2;
  case Opcode::SDiv:
  case Opcode::SRem: return on(Mnemonic::Divs, 2, divisor, data) + on(Mnemonic::Ext, 4, data);
  case Opcode::UDivWide:
  case Opcode::URemWide: return on(Mnemonic::Divu, 2, divisor, data);
  case Opcode::SDivWide:
  case Opcode::SRemWide: return on(Mnemonic::Divs, 2, divisor, data);
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
  case Opcode::RotateLeft: return shiftCost(operation);
  case Opcode::SExt:
  case Opcode::ZExt: return on(Mnemonic::Ext, 4, data);
  case Opcode::Load:
  case Opcode::Store: return on(Mnemonic::Move, size, mem(Reg::A0), data) * llvm::divideCeil(operation.bits, 32);
  case Opcode::Branch: return on(Mnemonic::Bra, 1, mem(Value()));
  case Opcode::Call: return on(Mnemonic::Jsr, 0, label(SymbolId(1))) + Cost{on(Mnemonic::Rts, 0).cycles, 0};
  case Opcode::Add:
  case Opcode::PtrAdd:
  case Opcode::Sub: return simpleCost(Mnemonic::Add, operation);
  case Opcode::Compare: return simpleCost(Mnemonic::Cmp, operation);
  default: return simpleCost(Mnemonic::And, operation);
  }
}

std::optional<Cost> Model::addressCost(const ir::AddressForm &form) const {
  // An object's address is kept in a register when anything is added to it at run time.
  const unsigned variables = unsigned(form.hasBase) + unsigned(form.indexScale != 0);
  const unsigned used = variables + unsigned(form.inFrame) + unsigned(form.hasGlobal && variables);
  const int64_t displacement = form.hasGlobal ? 0 : form.displacement;
  if (form.indexScale > 1 || used > 2 || (used && !llvm::isIntN(used == 2 ? 8 : 16, displacement)))
    return std::nullopt;
  const Mode mode = used == 2                      ? Mode::Indexed
                    : used == 0                    ? Mode::AbsoluteLong
                    : displacement || form.inFrame ? Mode::Displaced
                                                   : Mode::Indirect;
  const Cost cost = accessCost(mode, 2);
  return Cost{cost.cycles - accessCost(Mode::Indirect, 2).cycles, cost.bytes};
}

} // namespace segue::m68k
