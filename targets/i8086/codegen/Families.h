// The 8086's registers and instruction families, with what each form costs on an 8088.
//
// Most of its time goes to the bus, at four cycles for each byte of code or data, so that is what most figures are.
// Memory forms are priced with a one-byte displacement. A byte lives in the low half of a register; an operand's view
// can name the high half.
#pragma once

#include "targets/codegen/Tables.h"
#include "targets/i8086/assembler/Instructions.h"

namespace segue::i8086 {

enum Register : codegen::Place { AX, DX, CX, BX, SI, DI, BP, ES, DS };
inline constexpr std::array<std::string_view, 9> registerNames{"ax", "dx", "cx", "bx", "si", "di", "bp", "es", "ds"};

inline constexpr codegen::Places halved = codegen::setOf(AX, DX, CX, BX);
inline constexpr codegen::Places pointers = codegen::setOf(BX, SI, DI, BP);
inline constexpr codegen::Places general = halved | pointers;

enum View : uint8_t {
  Whole,
  HighByte,
  FixedRegister, ///< Of an immediate, which is then the Reg of SP or of a segment register that is not being allocated.
};

/// The segment of an address that has none among its parts.
enum ImpliedSegment : uint8_t { DataSegment, StackSegment, CodeSegment };

/// The families that are more than one instruction, or choose one late. Their codes follow the mnemonics.
enum class Pseudo : uint16_t {
  Move = 256,
  LoadImmediate,
  LoadFar,
  Step,
  TestZero,
  TestBits,
  SetIf,
  ClearHigh,
  ClearLow,
  SwapBytes,
  SignWord,
  ShiftLoop,
  LoadAndStep,
  StoreAndStep,
  ExtendByte,
  Copy,
  Fill,
  Call,
  JumpTable,
};

namespace family {

using codegen::Constraint;
using codegen::Family;
using codegen::Form;
using codegen::setOf;
using enum codegen::Trait;

inline constexpr Constraint r{general}, b{halved}, s{setOf(ES, DS)}, m = codegen::memoryOperand,
                                                                     i = codegen::immediateOperand;
inline constexpr Constraint ax{setOf(AX)}, dx{setOf(DX)}, cx{setOf(CX)}, si{setOf(SI)}, di{setOf(DI)}, es{setOf(ES)};
/// A pointer, and the segment that it goes through. ES costs a prefix, as does BP wherever the segment is not SS.
inline constexpr Constraint p{pointers, pointers & ~setOf(BP)}, through{setOf(ES, DS), setOf(DS)};
/// The accumulator has short forms.
inline constexpr Constraint ra{general, setOf(AX)}, ba{halved, setOf(AX)};

// clang-format off
// Each row is {size, bytes, cycles, operands}.
inline constexpr Form moveForms[]{
    {0, 2, 8, {r, r}}, {0, 3, 21, {r, m}}, {0, 3, 22, {m, r}},
    {0, 2, 8, {s, r}}, {0, 2, 8, {r, s}}, {0, 3, 21, {s, m}}, {0, 3, 22, {m, s}}, {0, 2, 27, {s, s}}};
inline constexpr Form exchangeForms[]{
    {0, 1, 4, {ax, r}}, {0, 1, 4, {r, ax}}, {0, 2, 8, {r, r}}};
inline constexpr Form moveByteForms[]{
    {1, 2, 8, {b, b}}, {1, 3, 17, {b, m}}, {1, 3, 18, {m, b}}, {1, 2, 8, {b, i}}, {1, 4, 21, {m, i}}};
inline constexpr Form immediateForms[]{
    {1, 2, 8, {b, i}}, {0, 3, 12, {r, i}}, {1, 4, 21, {m, i}}, {2, 5, 29, {m, i}}};
inline constexpr Form readSegmentForms[]{
    {0, 2, 8, {r, i}}, {0, 3, 22, {m, i}}, {0, 2, 27, {s, i}}};
inline constexpr Form loadFarForms[]{
    {0, 3, 33, {r, s, m}}, {0, 6, 42, {r, r, m}}};
inline constexpr Form arithmeticForms[]{
    {2, 2, 8, {r, r}}, {2, 3, 22, {r, m}}, {2, 3, 34, {m, r}}, {2, 3, 12, {ra, i}}, {2, 4, 38, {m, i}},
    {1, 2, 8, {b, b}}, {1, 3, 18, {b, m}}, {1, 3, 26, {m, b}}, {1, 2, 8, {ba, i}}, {1, 4, 29, {m, i}}};
inline constexpr Form compareForms[]{
    {2, 2, 8, {r, r}}, {2, 3, 22, {r, m}}, {2, 3, 22, {m, r}}, {2, 3, 12, {ra, i}}, {2, 4, 26, {m, i}},
    {1, 2, 8, {b, b}}, {1, 3, 18, {b, m}}, {1, 3, 18, {m, b}}, {1, 2, 8, {ba, i}}, {1, 4, 21, {m, i}}};
inline constexpr Form testZeroForms[]{
    {2, 2, 8, {r}}, {2, 4, 26, {m}}, {1, 2, 8, {b}}, {1, 4, 21, {m}}};
inline constexpr Form unaryForms[]{
    {2, 2, 8, {r}}, {2, 3, 33, {m}}, {1, 2, 8, {b}}, {1, 3, 25, {m}}};
inline constexpr Form stepForms[]{
    {2, 1, 4, {r}}, {2, 3, 33, {m}}, {1, 2, 8, {b}}, {1, 3, 25, {m}}};
/// LOOP makes the decrement of CX free.
inline constexpr Form countForms[]{
    {2, 0, 1, {{{general, setOf(CX)}}}}, {2, 3, 33, {m}}};
inline constexpr Form shiftForms[]{
    {2, 2, 8, {r, i}}, {2, 3, 33, {m, i}}, {2, 2, 24, {r, cx}}, {2, 3, 52, {m, cx}},
    {1, 2, 8, {b, i}}, {1, 3, 25, {m, i}}, {1, 2, 24, {b, cx}}, {1, 3, 44, {m, cx}}};
inline constexpr Form multiplyForms[]{
    {2, 2, 122, {ax, r, dx}}, {2, 3, 136, {ax, m, dx}}, {1, 2, 73, {ax, b}}, {1, 3, 83, {ax, m}}};
inline constexpr Form multiplyImmediateForms[]{{2, 4, 24, {r, r, i}}, {2, 5, 36, {r, m, i}}};
inline constexpr Form divideForms[]{
    {2, 2, 150, {ax, dx, r}}, {2, 3, 164, {ax, dx, m}}, {1, 2, 84, {ax, b}}, {1, 3, 94, {ax, m}}};
inline constexpr Form loadAndStepForms[]{
    {1, 1, 13, {ax, si, through}}, {1, 3, 20, {b, p, through}}, {2, 1, 17, {ax, si, through}}, {2, 4, 28, {r, p, through}}};
inline constexpr Form storeAndStepForms[]{
    {1, 1, 11, {ax, di, es}}, {1, 3, 21, {b, p, through}}, {2, 1, 15, {ax, di, es}}, {2, 4, 29, {r, p, through}}};
inline constexpr Form clearForms[]{{0, 2, 8, {b}}, {0, 4, 16, {r}}, {0, 4, 21, {m}}};
inline constexpr Form bytePairForms[]{{0, 2, 8, {b, b}}};
inline constexpr Form signWordForms[]{{0, 1, 5, {dx, ax}}, {0, 6, 24, {r, r}}};
inline constexpr Form accumulatorForms[]{{0, 1, 4, {ax}}};
inline constexpr Form registerForms[]{{0, 3, 14, {r}}};
inline constexpr Form shiftLoopForms[]{{0, 8, 100, {r, r, cx}}};
inline constexpr Form pushForms[]{{0, 1, 15, {r}}, {0, 1, 14, {s}}, {0, 3, 33, {m}}, {0, 3, 20, {i}}};
inline constexpr Form copyForms[]{{0, 2, 100, {di, es, si}}};
inline constexpr Form fillForms[]{{0, 2, 100, {di, es, ax}}};
inline constexpr Form callForms[]{{0, 3, 24, {i}}, {0, 2, 24, {r}}, {0, 3, 38, {m}}};
inline constexpr Form jumpTableForms[]{{0, 5, 34, {{{pointers}}}}};
inline constexpr Form stackPointerForms[]{{0, 2, 8, {i, r}}, {0, 3, 21, {i, m}}, {0, 3, 12, {i, i}}};
// clang-format on

constexpr uint16_t code(auto mnemonic) { return uint16_t(mnemonic); }
inline constexpr unsigned sets = SetsZeroAndSign;

inline constexpr Family move{"move", code(Pseudo::Move), moveForms, Copy | KeepsFlags};
inline constexpr Family exchange{"exchange", code(Mnemonic::Xchg), exchangeForms, KeepsFlags};
inline constexpr Family moveByte{"moveByte", code(Pseudo::Move), moveByteForms, KeepsFlags};
inline constexpr Family loadImmediate{"loadImmediate", code(Pseudo::LoadImmediate), immediateForms, KeepsFlags};
inline constexpr Family readSegment{"readSegment", code(Pseudo::Move), readSegmentForms, KeepsFlags};
inline constexpr Family loadAddress{"lea", code(Mnemonic::Lea), registerForms, KeepsFlags};
/// (offset, segment, memory)
inline constexpr Family loadFar{"loadFar", code(Pseudo::LoadFar), loadFarForms, KeepsFlags};

inline constexpr Family add{"add", code(Mnemonic::Add), arithmeticForms, Commutative | sets};
inline constexpr Family addCarry{"adc", code(Mnemonic::Adc), arithmeticForms, Commutative | ReadsFlags | sets};
inline constexpr Family subtract{"sub", code(Mnemonic::Sub), arithmeticForms, sets};
inline constexpr Family subtractBorrow{"sbb", code(Mnemonic::Sbb), arithmeticForms, ReadsFlags | sets};
inline constexpr Family bitAnd{"and", code(Mnemonic::And), arithmeticForms, Commutative | sets};
inline constexpr Family bitOr{"or", code(Mnemonic::Or), arithmeticForms, Commutative | sets};
inline constexpr Family bitXor{"xor", code(Mnemonic::Xor), arithmeticForms, Commutative | sets};
inline constexpr Family bitNot{"not", code(Mnemonic::Not), unaryForms, KeepsFlags};
inline constexpr Family negate{"neg", code(Mnemonic::Neg), unaryForms, sets};
/// (value, -2 to 2). Leaves the carry undefined.
inline constexpr Family step{"step", code(Pseudo::Step), stepForms, sets};
inline constexpr Family countDown{"countDown", code(Pseudo::Step), countForms, sets};

inline constexpr Family compare{"cmp", code(Mnemonic::Cmp), compareForms};
inline constexpr Family testBits{"test", code(Pseudo::TestBits), compareForms, Commutative};
inline constexpr Family testZero{"testZero", code(Pseudo::TestZero), testZeroForms, TestsZero};
/// (result, 1 or -1): that number if the instruction's condition holds, else 0.
inline constexpr Family setIf{"setIf", code(Pseudo::SetIf), registerForms, ReadsFlags};

// A shift by CL leaves the flags alone if that is zero, so only the families that shift by 1 promise any.
inline constexpr Family shiftLeft{"shl", code(Mnemonic::Shl), shiftForms};
inline constexpr Family shiftRight{"shr", code(Mnemonic::Shr), shiftForms};
inline constexpr Family shiftSigned{"sar", code(Mnemonic::Sar), shiftForms};
inline constexpr Family doubleOnce{"shl1", code(Mnemonic::Shl), shiftForms, sets};
inline constexpr Family halveOnce{"shr1", code(Mnemonic::Shr), shiftForms, sets};
inline constexpr Family rotateLeft{"rol", code(Mnemonic::Rol), shiftForms};
inline constexpr Family rotateRight{"ror", code(Mnemonic::Ror), shiftForms};
inline constexpr Family carryLeft{"rcl", code(Mnemonic::Rcl), shiftForms, ReadsFlags};
inline constexpr Family carryRight{"rcr", code(Mnemonic::Rcr), shiftForms, ReadsFlags};
/// (low, high, count, the Mnemonic that shifts the first word, whether the count may be zero)
inline constexpr Family shiftLoop{"shiftLoop", code(Pseudo::ShiftLoop), shiftLoopForms, EarlyResult, setOf(CX)};

inline constexpr Family clearHigh{"clearHigh", code(Pseudo::ClearHigh), clearForms};
inline constexpr Family clearLow{"clearLow", code(Pseudo::ClearLow), clearForms};
inline constexpr Family swapBytes{"swapBytes", code(Pseudo::SwapBytes), bytePairForms, KeepsFlags};
inline constexpr Family exchangeBytes{"exchangeBytes", code(Mnemonic::Xchg), bytePairForms, KeepsFlags};
inline constexpr Family extendByte{"cbw", code(Pseudo::ExtendByte), accumulatorForms, KeepsFlags};
/// (result, value): 0 or -1, as the value's sign is.
inline constexpr Family signWord{"signWord", code(Pseudo::SignWord), signWordForms};

inline constexpr Family multiply{"mul", code(Mnemonic::Mul), multiplyForms, Commutative};
inline constexpr Family multiplySigned{"imul", code(Mnemonic::Imul), multiplyForms, Commutative};
inline constexpr Family multiplyImmediate{"imulImmediate", code(Mnemonic::Imul), multiplyImmediateForms};
inline constexpr Family divide{"div", code(Mnemonic::Div), divideForms};
inline constexpr Family divideSigned{"idiv", code(Mnemonic::Idiv), divideForms};

/// (value, pointer, [segment]): an access that steps its pointer, as LODS and STOS do.
inline constexpr Family loadAndStep{"loadAndStep", code(Pseudo::LoadAndStep), loadAndStepForms};
inline constexpr Family storeAndStep{"storeAndStep", code(Pseudo::StoreAndStep), storeAndStepForms};

/// (offset, segment, source, length, [source segment]). The length is a constant, or in CX.
inline constexpr Family copy{"copy", code(Pseudo::Copy), copyForms, 0, setOf(SI, DI)};
/// (offset, segment, both bytes, length)
inline constexpr Family fill{"fill", code(Pseudo::Fill), fillForms, 0, setOf(DI)};

inline constexpr Family push{"push", code(Mnemonic::Push), pushForms, KeepsFlags};
inline constexpr Family setStackPointer{"setSp", code(Mnemonic::Mov), stackPointerForms, KeepsFlags};
inline constexpr Family lowerStackPointer{"lowerSp", code(Mnemonic::Sub), stackPointerForms};
inline constexpr Family readStackPointer{"readSp", code(Mnemonic::Mov), registerForms, KeepsFlags};
/// (callee, bytes to pop, CallKind, arguments and results...)
inline constexpr Family call{"call", code(Pseudo::Call), callForms};
inline constexpr Family jumpTable{"jumpTable", code(Pseudo::JumpTable), jumpTableForms};

} // namespace family

enum class CallKind : uint8_t { Near, Far, FarInThisSegment, Interrupt, InterruptInThisSegment };

inline constexpr codegen::RegisterFile registerFile{.names = registerNames,
                                                    .move = &family::move,
                                                    .exchange = &family::exchange,
                                                    .saving = {0, 2, 27},
                                                    .smallestSlot = 2};

} // namespace segue::i8086
