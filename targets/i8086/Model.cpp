#include "targets/i8086/Model.h"

#include <algorithm>

namespace segue::i8086 {

using ir::Cost;
using ir::Opcode;

namespace {

constexpr unsigned wordBits = 16;

/// Most instructions take as long as the bus does to move them and their data.
constexpr Cost busBound(unsigned codeBytes, unsigned dataBytes = 0) { return {4 * (codeBytes + dataBytes), codeBytes}; }

constexpr bool fitsByte(int64_t value) { return value >= -128 && value <= 127; }

Cost simpleCost(const ir::Operation &operation) {
  const unsigned words = (operation.bits + wordBits - 1) / wordBits;
  if (!operation.constant)
    return busBound(2) * words;
  const int64_t value = *operation.constant;
  const bool adds = operation.opcode == Opcode::Add || operation.opcode == Opcode::Sub;
  if (adds && operation.bits == wordBits && value >= -2 && value <= 2)
    return busBound(std::abs(value));
  return busBound(fitsByte(value) ? 3 : 4) * words;
}

} // namespace

Model::Model(const ir::Platform &platform, bool has80186) : has80186_(has80186) {
  registers = 6;
  addressRegisters = 3;
  fastestBits = wordBits;
  trapsOnLeastQuotient = !has80186;
  helperPrefix = platform.symbolPrefix;
  helperSpace = platform.functions;
}

bool Model::selects(const ir::Operation &operation) const {
  switch (operation.opcode) {
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Compare:
  case Opcode::MemCopy:
  case Opcode::MemSet: return true;
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
  case Opcode::RotateLeft:
    if (operation.bits != 2 * wordBits)
      return operation.bits <= wordBits;
    return operation.constant ? *operation.constant < wordBits : operation.opcode != Opcode::RotateLeft;
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor: return operation.bits <= wordBits;
  default: return operation.bits == wordBits;
  }
}

Cost Model::shiftCost(const ir::Operation &shift) const {
  constexpr unsigned typicalCount = 5;
  unsigned count = shift.constant.value_or(typicalCount);
  if (shift.opcode == Opcode::RotateLeft)
    count = std::min(count, shift.bits - count);
  if (shift.bits > wordBits)
    return shift.constant ? busBound(4) * (count < 8 ? count : count - 6) : Cost{(33 * count) + 20, 10};
  if (!shift.constant)
    return {16 + (4 * count), 4};
  if (has80186_ && count > 1)
    return {std::max(12U, 5 + count), 3};
  const Cost byteMove = count >= 8 ? busBound(4) : Cost{};
  count %= 8;
  return byteMove + (count <= 3 ? busBound(2) * count : Cost{16 + (4 * count), 4});
}

/// MUL and DIV, with the moves that their fixed registers usually need.
Cost Model::arithmeticUnitCost(unsigned cycles, unsigned bytes) const {
  return Cost{has80186_ ? cycles / 4 : cycles, 2} + busBound(bytes);
}

Cost Model::cost(const ir::Operation &operation) const {
  const unsigned bytes = (operation.bits + 7) / 8;
  const unsigned setUp = operation.constant ? 4 : 2;
  switch (operation.opcode) {
  case Opcode::Mul:
  case Opcode::UMulWide: return arithmeticUnitCost(122, setUp);
  case Opcode::SMulWide: return arithmeticUnitCost(140, setUp);
  case Opcode::UDiv:
  case Opcode::URem:
  case Opcode::UDivWide:
  case Opcode::URemWide: return arithmeticUnitCost(150, setUp + 2);
  case Opcode::SDiv:
  case Opcode::SRem:
  case Opcode::SDivWide:
  case Opcode::SRemWide: return arithmeticUnitCost(175, setUp + 1);
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
  case Opcode::RotateLeft: return shiftCost(operation);
  case Opcode::Load:
  case Opcode::Store: return (busBound(2, std::min(bytes, 2U)) + Cost{4, 0}) * ((bytes + 1) / 2);
  case Opcode::MemCopy: return busBound(14) + Cost{13 * unsigned(operation.constant.value_or(0)), 0};
  case Opcode::MemSet: return busBound(11) + Cost{7 * unsigned(operation.constant.value_or(0)), 0};
  case Opcode::Branch: return {18, 2};
  case Opcode::Call: return {60, helperSpace == ir::AddressSpace::FarCode ? 5U : 3U};
  default: return simpleCost(operation);
  }
}

std::optional<Cost> Model::addressCost(const ir::AddressForm &form) const {
  const unsigned used = unsigned(form.hasBase) + unsigned(form.indexScale != 0) + unsigned(form.inFrame);
  if (form.indexScale > 1 || used > 2)
    return std::nullopt;
  const bool displaced = form.displacement != 0 || form.inFrame;
  const unsigned bytes = form.hasGlobal || used == 0 || !fitsByte(form.displacement) ? 2 : unsigned(displaced);
  return busBound(bytes) + Cost{used == 2 ? 3U : 0U, 0};
}

} // namespace segue::i8086
