// The 8087. The host's own x87 does the arithmetic, under the simulated control word.
#pragma once

#include <array>

#include "utils/simulator/i8086/Memory.h"

namespace segue::simulator::i8086 {

class Coprocessor {
public:
  /// An instruction that the 8087 lacks, or a register stack that overflows or runs dry.
  struct Fault {
    const char *reason;
  };

  explicit Coprocessor(Memory &memory) : memory_(memory) {}

  /// Performs the instruction that an ESC opcode and ModR/M byte encode, and returns the data sheet's typical cycles.
  unsigned execute(u8 opcode, u8 modRm, u16 segment, u16 offset);
  /// Whether the instruction may start while another is under way.
  static bool needsNoWait(u8 opcode, u8 modRm);
  u16 status() const { return (status_ & ~0x3800) | top_ << 11; }

private:
  using Number = long double;
  /// In the order of the opcode's bits 1 and 2, and then the rest.
  enum class Format : u8 { Single, Integer32, Double, Integer16, Extended, Integer64, Decimal };

  unsigned withMemory(unsigned escape, unsigned operation);
  unsigned withRegister(unsigned escape, unsigned operation, unsigned index);
  unsigned function(u8 modRm);
  unsigned arithmetic(unsigned operation, Number other, unsigned destination);
  void compare(Number a, Number b);
  void examine();
  void partialRemainder();
  void setConditions(bool c3, bool c2, bool c1, bool c0);

  Number &st(unsigned index);
  void set(unsigned index, Number value);
  void push(Number value);
  void pop();

  unsigned load(Format format);
  unsigned store(Format format, bool pops);
  Number read(Format format);
  void write(Format format, Number value);
  template <class T> T take(unsigned size = sizeof(T));
  template <class T> void put(T value, unsigned size = sizeof(T));
  void saveState(bool withRegisters);
  void restoreState(bool withRegisters);
  void reset();

  Memory &memory_;
  u16 segment_ = 0, offset_ = 0; ///< Of the operand's next byte.
  std::array<Number, 8> registers_{};
  std::array<bool, 8> full_{};
  unsigned top_ = 0;
  u16 control_ = 0x03FF, status_ = 0;
};

} // namespace segue::simulator::i8086
