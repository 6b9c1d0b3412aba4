// 68000 timing without wait states.
//
// An instruction takes four cycles for each of its words and for each data word it reads or
// writes, which the CPU counts as it goes, plus the further cycles given here.
#pragma once

#include "utils/simulator/m68k/Operand.h"

namespace segue::simulator::m68k::timing {

constexpr unsigned busCycle = 4;

/// Address arithmetic.
constexpr unsigned preDecrement = 2; // Hidden in MOVE's destination, MOVEM and the second of two.
constexpr unsigned indexing = 2;
constexpr unsigned loadAddress(Mode mode) { return mode == Indexed || mode == PcIndexed ? 2 : 0; }

/// Results that go to a register.
constexpr unsigned binary(const Operand &source) { return source.size != Long ? 0 : source.inMemory() ? 2 : 4; }
constexpr unsigned addressArithmetic(const Operand &source) { return source.size == Long ? binary(source) : 4; }
constexpr unsigned quick(Mode mode, Size size) { return mode == AddressRegister || size == Long ? 4 : 0; }
constexpr unsigned unaryOrCompare(Size size) { return size == Long ? 2 : 0; }
constexpr unsigned shift(Size size, unsigned count) { return (size == Long ? 4 : 2) + 2 * count; }
constexpr unsigned bitTest = 2;
constexpr unsigned bitChange(unsigned bit, bool clears) { return 2 + 2 * (bit >= 16) + 2 * clears; }
constexpr unsigned decimal = 2, setTrue = 2, exchange = 2, readStatus = 2;
unsigned multiplyUnsigned(u16 source);
unsigned multiplySigned(u16 source);
unsigned divideUnsigned(u32 dividend, u16 divisor);
unsigned divideSigned(i32 dividend, i16 divisor);

/// Transfers of control, which refill the two-word prefetch.
constexpr unsigned branchTaken(bool hasExtensionWord) { return hasExtensionWord ? 2 : 6; }
constexpr unsigned branchNotTaken = 4, loopExpired = 6, returning = 4;
constexpr unsigned jump(Mode mode) { return mode == AbsoluteLong ? 0 : mode == Indirect ? 4 : 2 + loadAddress(mode); }

/// The rest.
constexpr unsigned exception = 10, zeroDivide = 4, checkPassed = 6;
constexpr unsigned checkFailed(bool atUpperBound) { return atUpperBound ? 4 : 6; }
constexpr unsigned moveToStatus = 8, logicToStatus = 12, testAndSet = 2, reset = 128;
constexpr unsigned loadMultiple = busCycle; // MOVEM reads one word too many.

} // namespace segue::simulator::m68k::timing
