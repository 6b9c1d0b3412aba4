// Decodes instructions by reading the table backwards: a row fits if its operands' bits make operands that it allows,
// and the remaining bits are its opcode.
#include <llvm/Support/MathExtras.h>

#include "targets/m68k/assembler/Coding.h"

namespace segue::m68k {
namespace {

/// An attempt to read one instruction as one row and size.
class Reading {
public:
  Reading(std::span<const uint8_t> code, size_t start, SymbolId origin, const Row &row, unsigned size)
      : code_(code), start_(start), next_(start), origin_(origin), row_(row), size_(size), rest_(word()) {}

  std::optional<Instruction> read() {
    Instruction result = instruction(row_.mnemonic);
    const bool listIsLast = row_.operands[1].slot == Slot::Mask;
    for (const unsigned index : {unsigned(listIsLast), unsigned(!listIsLast)}) {
      result.slots[index] = operand(row_.operands[index]);
      isValid_ &= fits(row_.operands[index], result.slots[index], size_);
    }
    if (row_.operands[0].slot == Slot::Mask && modeOf(result.slots[1]) == Mode::PreDecrement)
      result.slots[0] = registerList(llvm::reverseBits(uint16_t(result.slots[0].value.addend)));
    result.size = std::popcount(row_.sizes) > 1 ? size_ : 0;
    if (!isValid_ || rest_ != (row_.opcode | sizeBits(row_.sizing, size_)))
      return std::nullopt;
    return result;
  }
  size_t end() const { return next_; }

private:
  uint16_t word() {
    isValid_ &= next_ + 2 <= code_.size();
    next_ += 2;
    return isValid_ ? code_[next_ - 2] << 8 | code_[next_ - 1] : 0;
  }
  uint32_t number(unsigned size) {
    const uint32_t first = word();
    return size == 4 ? first << 16 | word() : size == 2 ? first : first & 0xFF;
  }
  /// Takes bits out of the first word.
  unsigned take(unsigned shift, unsigned count) {
    const unsigned mask = ((1U << count) - 1) << shift;
    return (std::exchange(rest_, rest_ & ~mask) & mask) >> shift;
  }

  Operand displaced(Reg base, bool isIndexed) {
    const size_t position = next_;
    const uint16_t bits = word();
    const int64_t displacement = isIndexed ? int8_t(bits) : int16_t(bits);
    const Value value =
        base == Reg::PC ? Value::address(origin_, int64_t(position) + displacement) : Value::number(displacement);
    return isIndexed ? mem(value, base, registerNumbered(bits >> 12), bits & 0x800 ? LongSized : WordSized)
                     : mem(value, base);
  }

  Operand inMode(Mode mode, unsigned bits) {
    const Reg base = registerNumbered(8 + bits);
    switch (mode) {
    case Mode::Data: return reg(registerNumbered(bits));
    case Mode::Address: return reg(base);
    case Mode::Indirect: return mem(base);
    case Mode::PostIncrement: return postIncrement(base);
    case Mode::PreDecrement: return preDecrement(base);
    case Mode::Displaced:
    case Mode::Indexed: return displaced(base, mode == Mode::Indexed);
    case Mode::AbsoluteWord: return mem(Value::number(int16_t(word())), Reg::None, Reg::None, WordSized);
    case Mode::AbsoluteLong: return mem(Value::number(number(4)), Reg::None, Reg::None, LongSized);
    case Mode::PcDisplaced:
    case Mode::PcIndexed: return displaced(Reg::PC, mode == Mode::PcIndexed);
    case Mode::Immediate: return imm(number(size_));
    case Mode::Sr: return reg(Reg::SR);
    case Mode::Ccr: return reg(Reg::CCR);
    case Mode::Usp: return reg(Reg::USP);
    default: return {};
    }
  }
  Operand effective(unsigned mode, unsigned bits) { return inMode(Mode(mode == 7 ? mode + bits : mode), bits); }

  Operand destination(int64_t distance) const { return mem(Value::address(origin_, int64_t(start_) + 2 + distance)); }

  Operand operand(const Row::Place &place) {
    const auto first = Mode(std::countr_zero(place.modes));
    switch (place.slot) {
    case Slot::Implied:
    case Slot::Sized: return inMode(first, 0);
    case Slot::Effective: return effective(take(3, 3), take(0, 3));
    case Slot::Destination: return effective(take(6, 3), take(9, 3));
    case Slot::Low: return inMode(first, take(0, 3));
    case Slot::High: return inMode(first, take(9, 3));
    case Slot::Quick: return imm(((take(9, 3) + 7) & 7) + 1);
    case Slot::SignedByte: return imm(int8_t(take(0, 8)));
    case Slot::Vector: return imm(take(0, 4));
    case Slot::Word: return imm(int16_t(word()));
    case Slot::Mask: return registerList(word());
    case Slot::Peripheral: return inMode(Mode::Displaced, take(0, 3));
    case Slot::Loop: return destination(int16_t(word()));
    case Slot::Branch: {
      const auto near = int8_t(take(0, 8));
      isValid_ &= (near != 0) == (size_ == 1);
      return destination(near ? near : int16_t(word()));
    }
    }
    std::unreachable();
  }

  std::span<const uint8_t> code_;
  size_t start_, next_;
  SymbolId origin_;
  const Row &row_;
  unsigned size_;
  bool isValid_ = true;
  unsigned rest_;
};

/// Adds what is at `start` to `piece`, and gives where the next thing is.
size_t decode(std::span<const uint8_t> code, size_t start, SymbolId origin, assembler::Piece &piece) {
  for (const Row &row : rows) {
    // Operands never reach the top four bits, and only MOVE's size does.
    if ((code[start] >> 4 & (row.sizing == Sizing::Move ? 12 : 15)) != row.opcode >> 12)
      continue;
    for (const unsigned size : {1, 2, 4, 0}) {
      Reading reading(code, start, origin, row, size);
      if (size ? !(row.sizes & size) : row.sizes)
        continue;
      if (const std::optional<Instruction> found = reading.read()) {
        piece.add(*found);
        return reading.end();
      }
    }
  }
  piece.add(assembler::Word{Value::number(code[start] << 8 | code[start + 1]), 2});
  return start + 2;
}

} // namespace

assembler::Unit disassemble(std::span<const uint8_t> code) {
  assembler::Unit unit;
  assembler::Piece &piece = unit.pieces.emplace_back(assembler::Piece{.segment = ".text", .alignment = 2});
  const SymbolId origin = unit.symbol("origin");
  piece.add(assembler::Label{origin});
  size_t offset = 0;
  while (offset + 1 < code.size())
    offset = decode(code, offset, origin, piece);
  if (offset < code.size())
    piece.add(assembler::Bytes{{code.back()}});
  return unit;
}

} // namespace segue::m68k
