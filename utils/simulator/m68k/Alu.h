// The condition codes and the arithmetic that sets them. Operands arrive masked to their size.
#pragma once

#include "utils/simulator/m68k/Operand.h"

namespace segue::simulator::m68k {

enum class AluOp { Or, And, Eor, Add, Sub, Cmp, AddExtended, SubExtended, AddDecimal, SubDecimal };
enum class ShiftKind { Arithmetic, Logical, RotateExtended, Rotate }; // In encoding order.

struct Alu {
  bool carry = false, overflow = false, zero = false, negative = false, extend = false;

  u8 pack() const { return u8(carry | overflow << 1 | zero << 2 | negative << 3 | extend << 4); }

  static Alu unpack(u32 bits) {
    const auto bit = [bits](unsigned n) { return (bits >> n & 1) != 0; };
    return {bit(0), bit(1), bit(2), bit(3), bit(4)};
  }

  bool satisfies(unsigned condition) const {
    const bool odd = condition & 1;
    switch (condition >> 1) {
    case 0: return !odd;
    case 1: return (carry || zero) == odd;
    case 2: return carry == odd;
    case 3: return zero == odd;
    case 4: return overflow == odd;
    case 5: return negative == odd;
    case 6: return (negative != overflow) == odd;
    default: return (zero || negative != overflow) == odd;
    }
  }

  /// Sets the codes as MOVE and the logical instructions do.
  u32 test(u32 value, Size size) {
    carry = overflow = false;
    zero = (value & maskOf(size)) == 0;
    negative = value & signBitOf(size);
    return value & maskOf(size);
  }

  u32 apply(AluOp op, u32 target, u32 source, Size size) {
    const bool wasZero = zero;
    u32 result = 0;
    switch (op) {
    case AluOp::Or: return test(target | source, size);
    case AluOp::And: return test(target & source, size);
    case AluOp::Eor: return test(target ^ source, size);
    case AluOp::Cmp: return subtract(target, source, false, size);
    case AluOp::Add: result = add(target, source, false, size); break;
    case AluOp::Sub: result = subtract(target, source, false, size); break;
    case AluOp::AddExtended: result = add(target, source, extend, size); break;
    case AluOp::SubExtended: result = subtract(target, source, extend, size); break;
    case AluOp::AddDecimal: result = addDecimal(target, source); break;
    case AluOp::SubDecimal: result = subtractDecimal(target, source); break;
    }
    extend = carry;
    if (op >= AluOp::AddExtended)
      zero = zero && wasZero;
    return result;
  }

  u32 shift(ShiftKind kind, bool left, u32 value, unsigned count, Size size) {
    const u32 signBit = signBitOf(size);
    bool out = kind == ShiftKind::RotateExtended && extend, signChanged = false;
    for (unsigned i = 0; i < count; ++i) {
      const bool wasNegative = value & signBit;
      out = left ? wasNegative : value & 1;
      const bool in = kind == ShiftKind::Rotate           ? out
                      : kind == ShiftKind::RotateExtended ? extend
                                                          : kind == ShiftKind::Arithmetic && !left && wasNegative;
      value = left ? value << 1 | in : value >> 1 | in * signBit;
      signChanged |= wasNegative != bool(value & signBit);
      if (kind != ShiftKind::Rotate)
        extend = out;
    }
    value = test(value, size);
    carry = out;
    overflow = kind == ShiftKind::Arithmetic && signChanged;
    return value;
  }

private:
  u32 add(u32 a, u32 b, bool carryIn, Size size) {
    const u64 sum = u64(a) + b + carryIn;
    const u32 result = test(u32(sum), size);
    carry = sum > maskOf(size);
    overflow = (a ^ result) & (b ^ result) & signBitOf(size);
    return result;
  }

  u32 subtract(u32 a, u32 b, bool borrow, Size size) {
    const u64 difference = u64(a) - b - borrow;
    const u32 result = test(u32(difference), size);
    carry = difference > maskOf(size);
    overflow = (a ^ b) & (a ^ result) & signBitOf(size);
    return result;
  }

  /// A binary operation followed by a correction of each digit.
  u32 addDecimal(u32 a, u32 b) {
    const u32 binary = a + b + extend;
    const bool lowCarry = (a & 15) + (b & 15) + extend > 9, highCarry = binary > 0x99;
    const u32 result = add(binary & 0xFF, lowCarry * 0x06 + highCarry * 0x60, false, Byte);
    carry = highCarry;
    return result;
  }

  u32 subtractDecimal(u32 a, u32 b) {
    const bool lowBorrow = (a & 15) < (b & 15) + extend, highBorrow = a < b + extend;
    const u32 result = subtract((a - b - extend) & 0xFF, lowBorrow * 0x06 + highBorrow * 0x60, false, Byte);
    carry = carry || highBorrow;
    return result;
  }
};

} // namespace segue::simulator::m68k
