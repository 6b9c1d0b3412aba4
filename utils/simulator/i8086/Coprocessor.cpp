#include "utils/simulator/i8086/Coprocessor.h"

#include <cfenv>
#include <cmath>
#include <cstring>
#include <fpu_control.h>
#include <limits>
#include <numbers>
#include <utility>

namespace segue::simulator::i8086 {
namespace {

constexpr Coprocessor::Fault notAn8087Instruction{"not an 8087 instruction"};
constexpr u16 allMasked = 0x3F, precisionAndRounding = 0x0F00, interruptsDisabled = 0x80;
constexpr unsigned extendedSize = 10, decimalDigits = 18;

// By Format.
constexpr std::array<unsigned, 7> loadCycles{43, 56, 46, 50, 57, 64, 300}, storeCycles{87, 88, 100, 86, 55, 100, 530};

/// Gives the host the simulated precision and rounding for a while, and collects the exceptions that it raises.
class HostMode {
public:
  HostMode(u16 control, u16 &status) : status_(status) {
    _FPU_GETCW(saved_);
    fpu_control_t mode = (control & precisionAndRounding) | allMasked;
    _FPU_SETCW(mode);
    std::feclearexcept(FE_ALL_EXCEPT);
  }
  HostMode(const HostMode &) = delete;
  ~HostMode() {
    status_ |= std::fetestexcept(FE_ALL_EXCEPT);
    _FPU_SETCW(saved_);
  }

private:
  u16 &status_;
  fpu_control_t saved_ = 0;
};

/// A number that is out of range becomes the "indefinite" one.
template <class Integer> Integer toInteger(long double value) {
  using Limits = std::numeric_limits<Integer>;
  value = std::rint(value);
  if (value >= Limits::min() && value <= Limits::max())
    return static_cast<Integer>(value);
  std::feraiseexcept(FE_INVALID);
  return Limits::min();
}

} // namespace

bool Coprocessor::needsNoWait(u8 opcode, u8 modRm) {
  if (modRm >= 0xC0)
    return opcode == 0xDB && modRm >= 0xE0;
  return (opcode == 0xD9 || opcode == 0xDD) && (modRm >> 3 & 7) >= 6;
}

unsigned Coprocessor::execute(u8 opcode, u8 modRm, u16 segment, u16 offset) {
  segment_ = segment;
  offset_ = offset;
  const HostMode mode(control_, status_);
  const unsigned escape = opcode & 7, operation = modRm >> 3 & 7;
  return modRm < 0xC0 ? withMemory(escape, operation) : withRegister(escape, operation, modRm & 7);
}

// The register stack

Coprocessor::Number &Coprocessor::st(unsigned index) {
  if (!full_[(top_ + index) % 8])
    throw Fault{"use of an empty 8087 register"};
  return registers_[(top_ + index) % 8];
}

void Coprocessor::set(unsigned index, Number value) {
  registers_[(top_ + index) % 8] = value;
  full_[(top_ + index) % 8] = true;
}

void Coprocessor::push(Number value) {
  top_ = (top_ + 7) % 8;
  if (full_[top_])
    throw Fault{"overflow of the 8087's register stack"};
  set(0, value);
}

void Coprocessor::pop() { full_[std::exchange(top_, (top_ + 1) % 8)] = false; }

void Coprocessor::reset() {
  full_ = {};
  top_ = status_ = 0;
  control_ = 0x03FF;
}

// Memory

template <class T> T Coprocessor::take(unsigned size) {
  std::array<u8, sizeof(T)> bytes{};
  for (unsigned i = 0; i < size; ++i)
    bytes[i] = memory_.byte(segment_, offset_++);
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

template <class T> void Coprocessor::put(T value, unsigned size) {
  memory_.setText(segment_, offset_, {reinterpret_cast<const char *>(&value), size});
  offset_ += size;
}

Coprocessor::Number Coprocessor::read(Format format) {
  switch (format) {
  case Format::Single: return take<float>();
  case Format::Double: return take<double>();
  case Format::Extended: return take<Number>(extendedSize);
  case Format::Integer16: return take<i16>();
  case Format::Integer32: return take<i32>();
  case Format::Integer64: return take<i64>();
  case Format::Decimal: break;
  }
  u64 magnitude = 0;
  for (u64 pair = 0, weight = 1; pair < decimalDigits / 2; ++pair, weight *= 100) {
    const u8 digits = take<u8>();
    magnitude += ((digits >> 4) * 10 + (digits & 15)) * weight;
  }
  return take<i8>() < 0 ? -static_cast<Number>(magnitude) : magnitude;
}

void Coprocessor::write(Format format, Number value) {
  switch (format) {
  case Format::Single: return put<float>(value);
  case Format::Double: return put<double>(value);
  case Format::Extended: return put(value, extendedSize);
  case Format::Integer16: return put(toInteger<i16>(value));
  case Format::Integer32: return put(toInteger<i32>(value));
  case Format::Integer64: return put(toInteger<i64>(value));
  case Format::Decimal: break;
  }
  u64 magnitude = toInteger<i64>(std::fabs(std::rint(value)));
  for (unsigned pair = 0; pair < decimalDigits / 2; ++pair, magnitude /= 100)
    put<u8>(magnitude / 10 % 10 << 4 | magnitude % 10);
  put<u8>(magnitude ? 0xFF : std::signbit(value) << 7);
}

unsigned Coprocessor::load(Format format) {
  push(read(format));
  return loadCycles[std::to_underlying(format)];
}

unsigned Coprocessor::store(Format format, bool pops) {
  write(format, st(0));
  if (pops)
    pop();
  return storeCycles[std::to_underlying(format)];
}

/// The addresses of the last instruction and operand, which only exception handlers use, are left at zero.
void Coprocessor::saveState(bool withRegisters) {
  u16 tags = 0;
  for (unsigned i = 0; i < 8; ++i)
    tags |= (!full_[i]                                   ? 3
             : std::isnormal(registers_[i])              ? 0
             : std::fpclassify(registers_[i]) == FP_ZERO ? 1
                                                         : 2)
            << 2 * i;
  put(std::array<u16, 7>{control_, status(), tags});
  for (unsigned i = 0; withRegisters && i < 8; ++i)
    put(registers_[(top_ + i) % 8], extendedSize);
  if (withRegisters)
    reset();
}

void Coprocessor::restoreState(bool withRegisters) {
  const auto words = take<std::array<u16, 7>>();
  control_ = words[0];
  status_ = words[1];
  top_ = status_ >> 11 & 7;
  for (unsigned i = 0; i < 8; ++i)
    full_[i] = (words[2] >> 2 * i & 3) != 3;
  for (unsigned i = 0; withRegisters && i < 8; ++i)
    registers_[(top_ + i) % 8] = take<Number>(extendedSize);
}

// Decoding. Cases are in octal, with the low bits of the opcode and then the operation, as the data sheet lists them.

unsigned Coprocessor::withMemory(unsigned escape, unsigned operation) {
  const auto format = static_cast<Format>(escape / 2);
  if (escape % 2 == 0)
    return arithmetic(operation, read(format), 0) + loadCycles[escape / 2] / 2;
  if (operation == 0)
    return load(format);
  if (operation == 2 || operation == 3)
    return store(format, operation == 3);
  switch (escape << 3 | operation) {
  case 014: restoreState(false); return 40;
  case 015: control_ = take<u16>(); return 10;
  case 016: saveState(false); return 45;
  case 017: put(control_); return 15;
  case 035: return load(Format::Extended);
  case 037: return store(Format::Extended, true);
  case 054: restoreState(true); return 202;
  case 056: saveState(true); return 202;
  case 057: put(status()); return 15;
  case 074: return load(Format::Decimal);
  case 075: return load(Format::Integer64);
  case 076: return store(Format::Decimal, true);
  case 077: return store(Format::Integer64, true);
  default: throw Fault(notAn8087Instruction);
  }
}

unsigned Coprocessor::withRegister(unsigned escape, unsigned operation, unsigned index) {
  switch (escape << 3 | operation) {
  case 000 ... 007: return arithmetic(operation, st(index), 0);
  case 040 ... 041:
  case 044 ... 047: return arithmetic(operation, st(index), index);
  case 063:
    if (index != 1)
      break;
    [[fallthrough]];
  case 060 ... 061:
  case 064 ... 067: {
    const unsigned cycles = arithmetic(operation, st(index), index);
    pop();
    return cycles + 5;
  }
  case 010: push(st(index)); return 20;
  case 011: std::swap(st(0), st(index)); return 12;
  case 012 ... 017: return function(0xC0 | operation << 3 | index);
  case 034:
    if (index > 3)
      break;
    if (index == 3)
      reset();
    else if (index == 2)
      status_ &= 0x7F00;
    else
      control_ = (control_ & ~interruptsDisabled) | index * interruptsDisabled;
    return 5;
  case 050: full_[(top_ + index) % 8] = false; return 11;
  case 052: set(index, st(0)); return 18;
  case 053: set(index, st(0)), pop(); return 20;
  }
  throw Fault(notAn8087Instruction);
}

/// Whichever register receives the result, the encoding says whether ST(0) is the left operand.
unsigned Coprocessor::arithmetic(unsigned operation, Number other, unsigned destination) {
  const Number top = st(0);
  switch (operation) {
  case 0: set(destination, top + other); return 85;
  case 1: set(destination, top * other); return 138;
  case 2: compare(top, other); return 45;
  case 3: compare(top, other), pop(); return 47;
  case 4: set(destination, top - other); return 85;
  case 5: set(destination, other - top); return 87;
  case 6: set(destination, top / other); return 198;
  default: set(destination, other / top); return 199;
  }
}

unsigned Coprocessor::function(u8 modRm) {
  using namespace std::numbers;
  static constexpr Number constants[]{
      1, 3.32192809488736234787L, log2e_v<Number>, pi_v<Number>, 0.301029995663981195214L, ln2_v<Number>, 0};
  switch (modRm) {
  case 0xD0: return 13;
  case 0xE0: st(0) = -st(0); return 15;
  case 0xE1: st(0) = std::fabs(st(0)); return 14;
  case 0xE4: compare(st(0), 0); return 42;
  case 0xE5: examine(); return 17;
  case 0xE8 ... 0xEE: push(constants[modRm - 0xE8]); return 19;
  case 0xF0: st(0) = std::expm1(st(0) * ln2_v<Number>); return 500;
  case 0xF1: st(1) *= std::log2(st(0)), pop(); return 950;
  case 0xF2: st(0) = std::tan(st(0)), push(1); return 450;
  case 0xF3: st(1) = std::atan2(st(1), st(0)), pop(); return 650;
  case 0xF4: {
    int exponent = 0;
    const Number significand = 2 * std::frexp(st(0), &exponent);
    st(0) = significand == 0 ? significand : exponent - 1;
    push(significand);
    return 50;
  }
  case 0xF6: top_ = (top_ + 7) % 8; return 9;
  case 0xF7: top_ = (top_ + 1) % 8; return 9;
  case 0xF8: partialRemainder(); return 125;
  case 0xF9: st(1) *= std::log1p(st(0)) * log2e_v<Number>, pop(); return 850;
  case 0xFA: st(0) = std::sqrt(st(0)); return 183;
  case 0xFC: st(0) = std::rint(st(0)); return 45;
  case 0xFD: st(0) = std::ldexp(st(0), toInteger<i16>(std::trunc(st(1)))); return 35;
  default: throw Fault(notAn8087Instruction);
  }
}

void Coprocessor::setConditions(bool c3, bool c2, bool c1, bool c0) {
  status_ = (status_ & ~0x4700) | c3 << 14 | c2 << 10 | c1 << 9 | c0 << 8;
}

void Coprocessor::compare(Number a, Number b) {
  const bool unordered = std::isunordered(a, b);
  setConditions(unordered || a == b, unordered, false, unordered || a < b);
}

void Coprocessor::examine() {
  const Number value = registers_[top_];
  const int kind = std::fpclassify(value);
  if (full_[top_])
    setConditions(kind == FP_ZERO || kind == FP_SUBNORMAL, kind != FP_ZERO && kind != FP_NAN, std::signbit(value),
                  !std::isfinite(value));
  else
    setConditions(true, false, std::signbit(value), true);
}

/// Always finishes in one go. The condition codes get the quotient's low bits.
void Coprocessor::partialRemainder() {
  Number rest = std::fmod(std::fabs(st(0)), std::ldexp(std::fabs(st(1)), 3));
  std::array<bool, 3> bits{};
  for (int bit = 2; bit >= 0; --bit) {
    const Number step = std::ldexp(std::fabs(st(1)), bit);
    bits[bit] = std::isgreaterequal(rest, step);
    rest = std::fmod(rest, step);
  }
  st(0) = std::copysign(rest, st(0));
  setConditions(bits[1], false, bits[0], bits[2]);
}

} // namespace segue::simulator::i8086
