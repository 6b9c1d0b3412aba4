// The flags and the arithmetic that sets them.
#pragma once

#include <bit>

#include "utils/simulator/Basics.h"

namespace segue::simulator::i8086 {

struct Flags {
  bool carry = false, parity = false, auxiliary = false, zero = false, sign = false;
  bool trap = false, interrupt = false, direction = false, overflow = false;

  u16 pack() const {
    return u16(0xF002 | carry | parity << 2 | auxiliary << 4 | zero << 6 | sign << 7 | trap << 8 | interrupt << 9 |
               direction << 10 | overflow << 11);
  }

  static Flags unpack(u16 word) {
    const auto bit = [word](unsigned n) { return (word >> n & 1) != 0; };
    return {bit(0), bit(2), bit(4), bit(6), bit(7), bit(8), bit(9), bit(10), bit(11)};
  }

  /// `code` is the low four bits of a conditional jump's opcode.
  bool satisfy(unsigned code) const {
    const bool negated = code & 1;
    switch (code >> 1) {
    case 0: return overflow != negated;
    case 1: return carry != negated;
    case 2: return zero != negated;
    case 3: return (carry || zero) != negated;
    case 4: return sign != negated;
    case 5: return parity != negated;
    case 6: return (sign != overflow) != negated;
    default: return (zero || sign != overflow) != negated;
    }
  }
};

/// Both in encoding order.
enum class AluOp { Add, Or, Adc, Sbb, And, Sub, Xor, Cmp };
enum class ShiftOp { Rol, Ror, Rcl, Rcr, Shl, Shr, Undefined, Sar };

/// Arithmetic at one operand width.
class Alu {
public:
  Alu(Flags &flags, bool word) : flags_(flags), signBit_(word ? 0x8000 : 0x80), mask_(word ? 0xFFFF : 0xFF) {}

  u16 apply(AluOp op, u16 a, u16 b) {
    switch (op) {
    case AluOp::Add: return add(a, b, false);
    case AluOp::Adc: return add(a, b, flags_.carry);
    case AluOp::Sbb: return subtract(a, b, flags_.carry);
    case AluOp::Or: return logical(a | b);
    case AluOp::And: return logical(a & b);
    case AluOp::Xor: return logical(a ^ b);
    default: return subtract(a, b, false);
    }
  }

  u16 add(u32 a, u32 b, bool carry) {
    const u32 sum = a + b + carry;
    flags_.overflow = (a ^ sum) & (b ^ sum) & signBit_;
    return arithmetic(a, b, sum);
  }

  u16 subtract(u32 a, u32 b, bool borrow) {
    const u32 difference = a - b - borrow;
    flags_.overflow = (a ^ b) & (a ^ difference) & signBit_;
    return arithmetic(a, b, difference);
  }

  u16 incrementOrDecrement(u16 value, bool decrement) {
    const bool carry = flags_.carry;
    value = decrement ? subtract(value, 1, false) : add(value, 1, false);
    flags_.carry = carry;
    return value;
  }

  u16 logical(u16 value) {
    flags_.carry = flags_.overflow = flags_.auxiliary = false;
    return result(value);
  }

  u16 shift(ShiftOp op, u16 value, unsigned count) {
    const bool left = op == ShiftOp::Rol || op == ShiftOp::Rcl || op == ShiftOp::Shl;
    for (unsigned i = 0; i < count; ++i) {
      const bool wasNegative = value & signBit_;
      const bool out = left ? wasNegative : value & 1;
      const bool in = op <= ShiftOp::Ror ? out : op <= ShiftOp::Rcr ? flags_.carry : op == ShiftOp::Sar && wasNegative;
      value = u16(left ? (value << 1 | in) & mask_ : value >> 1 | in * signBit_);
      flags_.carry = out;
      flags_.overflow = wasNegative != bool(value & signBit_);
    }
    return count != 0 && op >= ShiftOp::Shl ? result(value) : value;
  }

  /// Sets the zero, sign and parity flags.
  u16 result(u32 value) {
    flags_.zero = (value & mask_) == 0;
    flags_.sign = value & signBit_;
    flags_.parity = std::popcount(u8(value)) % 2 == 0;
    return u16(value & mask_);
  }

private:
  u16 arithmetic(u32 a, u32 b, u32 unmasked) {
    flags_.carry = unmasked > mask_;
    flags_.auxiliary = (a ^ b ^ unmasked) & 0x10;
    return result(unmasked);
  }

  Flags &flags_;
  u32 signBit_, mask_;
};

} // namespace segue::simulator::i8086
