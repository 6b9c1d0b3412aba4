// What the selector can ask for and the emitter can write. Operands come destination first, as the allocator expects.
//
// A family's forms are not written out: they are every combination of places that the instruction table has a row
// for, at the table's cost. A constant that has a shorter encoding has a family of its own.
#pragma once

#include "targets/codegen/Tables.h"
#include "targets/m68k/assembler/Instructions.h"

namespace segue::m68k {

using codegen::Family;
using codegen::Place;
using codegen::Places;

/// A register's place is its number.
constexpr Place placeOf(Reg reg) { return numberOf(reg); }
inline constexpr Places dataRegisters = 0x00FF, addressRegisters = 0x7F00;

/// A function has a frame pointer only if its stack is dynamic or its frame is large.
inline constexpr Reg framePointer = Reg::A6;
/// In a large frame these reach the far slots.
inline constexpr std::array frameScratch{Reg::A4, Reg::A5};

extern const codegen::RegisterFile registerFile;

/// Their codes are the Detail of the index.
extern const codegen::AddressMode plainAddress, wordIndexed, longIndexed;

namespace family {

/// Those that have a constant: any, one that extends from a word, and one that fits the instruction's first word.
struct ByConstant {
  Family any, word, quick;
};

// One instruction each, the one that their code names.
extern const Family move, bitAnd, bitOr, bitXor, bitNot, negate, swap, extend, clear, loadAddress;
/// The allocator takes a `move` between two slots for one that vanishes, so that has no such form.
extern const Family moveInMemory;
extern const ByConstant load, add, subtract, compare;
extern const Family mulu, muls, divu, divs;
/// (value, count). A count in a constant is from 1 to 8.
extern const Family lsl, lsr, asr, rol, ror;
/// The address of a slot, for one indexed access. If that comes next, and can reach the slot itself, this vanishes.
extern const Family loadBase;
/// (address register, word), which is extended.
extern const Family addWord, subtractWord;
/// (counter, 1 to 8). It sets the flags, and with a word becomes DBRA where it can.
extern const Family countDown;

// Comparisons. One more operand, a result, gets the outcome: see truthView.
extern const Family test, testBit;
/// (low, high, other low, other high). The first two are changed, also by the comparison.
extern const Family compareWide, addWide, subtractWide;

/// (result, source). The size is the source's.
extern const Family zeroExtend;
/// (value), or (result, memory): a word becomes a long.
extern const Family extendWord, loadExtended;
/// (value): -1 if it is negative, else 0.
extern const Family spreadSign;
/// (value, part): replaces its low byte or word.
extern const Family insert;
/// (value): shifts it left by one.
extern const Family twice;

extern const Family push, pushAddress;
/// (source, two scratch registers, bytes). The size is that of each step.
extern const Family pushBlock;
/// (callee, bytes to pop).
extern const Family call;
/// (index), which is changed.
extern const Family jumpThroughTable;
/// (result, bytes), (result) and (value).
extern const Family allocateStack, saveStack, restoreStack;

} // namespace family

/// Operand::view of a comparison's outcome, whose `bytes` say how wide it is.
namespace truthView {
inline constexpr uint8_t zeroOrOne = 1, zeroOrMinusOne = 2;
} // namespace truthView

} // namespace segue::m68k
