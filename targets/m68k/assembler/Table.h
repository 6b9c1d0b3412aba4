// Every instruction of the 68000: its operands, its encoding and its time, from Motorola's manuals. The encoder, the
// parser, the disassembler and the code generator's costs all come from this table.
#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "ir/MachineModel.h"
#include "targets/m68k/assembler/Instructions.h"

namespace segue::m68k {

/// The kinds of operand. The first twelve are the effective addresses, in the order of their encodings.
enum class Mode : uint8_t {
  Data,
  Address,
  Indirect,
  PostIncrement,
  PreDecrement,
  Displaced,
  Indexed,
  AbsoluteWord,
  AbsoluteLong,
  PcDisplaced,
  PcIndexed,
  Immediate,
  Sr,
  Ccr,
  Usp,
  List,
  None,
};

using Modes = uint32_t;
template <class... Each> constexpr Modes modes(Each... mode) { return ((1U << unsigned(mode)) | ...); }

constexpr Mode modeOf(const Operand &operand) {
  const auto base = Reg(operand.reg);
  switch (operand.kind) {
  case Operand::Kind::None: return Mode::None;
  case Operand::Kind::Immediate: return operand.mode == RegisterList ? Mode::List : Mode::Immediate;
  case Operand::Kind::Register:
    if (base >= Reg::PC)
      return base == Reg::PC ? Mode::None : Mode(uint8_t(Mode::Sr) + operand.reg - uint8_t(Reg::SR));
    return isDataRegister(base) ? Mode::Data : Mode::Address;
  case Operand::Kind::Memory: break;
  }
  if (base == Reg::None) {
    const bool isNear = operand.value.isNumber() && int32_t(operand.value.addend) == int16_t(operand.value.addend);
    return operand.mode == WordSized || (isNear && operand.mode == Plain) ? Mode::AbsoluteWord : Mode::AbsoluteLong;
  }
  if (base == Reg::PC)
    return operand.index ? Mode::PcIndexed : Mode::PcDisplaced;
  if (operand.mode == PostIncrement || operand.mode == PreDecrement)
    return operand.mode == PostIncrement ? Mode::PostIncrement : Mode::PreDecrement;
  if (operand.index)
    return Mode::Indexed;
  return operand.value == Value() ? Mode::Indirect : Mode::Displaced;
}

/// Where an operand goes in the encoding.
enum class Slot : uint8_t {
  Implied,
  Effective,   ///< Mode and register in bits 5 to 0, and any extension words.
  Destination, ///< MOVE's: register and mode in bits 11 to 6.
  Low,         ///< A register in bits 2 to 0.
  High,        ///< A register in bits 11 to 9.
  Quick,       ///< 1 to 8 in bits 11 to 9.
  SignedByte,  ///< In bits 7 to 0.
  Vector,      ///< In bits 3 to 0.
  Sized,       ///< An extension of the instruction's size.
  Word,        ///< An extension word.
  Mask,        ///< MOVEM's list, the first extension word.
  Peripheral,  ///< MOVEP's address: a register in bits 2 to 0, and a displacement.
  Branch,      ///< A distance in bits 7 to 0, or else in an extension word.
  Loop,        ///< A distance in an extension word.
};

/// Where the size goes.
enum class Sizing : uint8_t { Fixed, Usual, Move, Bit8, Bit6 };

/// What an instruction's time depends on, beside its size.
enum class Timing : uint8_t {
  Operands, ///< Each effective address adds the time to reach it.
  Control,  ///< An address is only computed.
  Jump,
  Shift,    ///< Two cycles for each bit.
  Multiple, ///< A bus cycle for each word.
  Fixed,
};

struct Row {
  struct Place {
    Modes modes = m68k::modes(Mode::None);
    Slot slot = Slot::Implied;
  };

  Mnemonic mnemonic;
  Mnemonic general; ///< Another mnemonic that may stand for it.
  uint16_t opcode;
  uint8_t sizes; ///< The sum of those that it has, in bytes.
  Sizing sizing;
  std::array<Place, 2> operands;
  /// When the last operand is a register and when it is in memory; each for bytes or words, and for longs.
  std::array<uint8_t, 4> cycles;
  Timing timing = Timing::Operands;

  constexpr unsigned defaultSize() const { return sizes & 2 ? 2 : sizes & -sizes; }
};

namespace table {

using enum Mnemonic;
inline constexpr Sizing Fixed = Sizing::Fixed, Usual = Sizing::Usual, Bit8 = Sizing::Bit8, Bit6 = Sizing::Bit6;
using Place = Row::Place;

inline constexpr uint8_t B = 1, W = 2, L = 4;

inline constexpr Modes controlAlterable =
    modes(Mode::Indirect, Mode::Displaced, Mode::Indexed, Mode::AbsoluteWord, Mode::AbsoluteLong);
inline constexpr Modes pcRelative = modes(Mode::PcDisplaced, Mode::PcIndexed);
inline constexpr Modes memoryAlterable = controlAlterable | modes(Mode::PostIncrement, Mode::PreDecrement);
inline constexpr Modes dataAlterable = memoryAlterable | modes(Mode::Data);
inline constexpr Modes anyData = dataAlterable | pcRelative | modes(Mode::Immediate);

constexpr Place ea(Modes allowed) { return {allowed, Slot::Effective}; }
constexpr Place only(Mode mode, Slot slot = Slot::Implied) { return {modes(mode), slot}; }

inline constexpr Place any = ea(anyData | modes(Mode::Address)), data = ea(anyData), writable = ea(dataAlterable),
                       memory = ea(memoryAlterable), control = ea(controlAlterable | pcRelative);
inline constexpr Place dLow = only(Mode::Data, Slot::Low), dHigh = only(Mode::Data, Slot::High),
                       aLow = only(Mode::Address, Slot::Low), aHigh = only(Mode::Address, Slot::High);
inline constexpr Place sized = only(Mode::Immediate, Slot::Sized), word = only(Mode::Immediate, Slot::Word),
                       quick = only(Mode::Immediate, Slot::Quick);
inline constexpr Place downLow = only(Mode::PreDecrement, Slot::Low), downHigh = only(Mode::PreDecrement, Slot::High);
inline constexpr Place sr = only(Mode::Sr), ccr = only(Mode::Ccr), usp = only(Mode::Usp);
inline constexpr Place list{modes(Mode::List, Mode::Data, Mode::Address), Slot::Mask};
inline constexpr Place peripheral{modes(Mode::Indirect, Mode::Displaced), Slot::Peripheral};

constexpr Mnemonic after(Mnemonic first, unsigned count) { return Mnemonic(uint8_t(first) + count); }

constexpr void addMoves(std::vector<Row> &rows) {
  const Place from = ea(controlAlterable | pcRelative | modes(Mode::PostIncrement));
  const Place to = ea(controlAlterable | modes(Mode::PreDecrement));
  rows.append_range(std::to_array<Row>({
      {Moveq, Move, 0x7000, L, Fixed, {only(Mode::Immediate, Slot::SignedByte), dHigh}, {4, 4}, Timing::Fixed},
      {Move, Move, 0x0000, B | W | L, Sizing::Move, {any, {dataAlterable, Slot::Destination}}, {4, 4, 4, 4}},
      {Movea, Move, 0x0040, W | L, Sizing::Move, {any, aHigh}, {4, 4}},
      {Move, Move, 0x40C0, W, Fixed, {sr, writable}, {6, 6, 8, 8}},
      {Move, Move, 0x44C0, W, Fixed, {data, ccr}, {12}},
      {Move, Move, 0x46C0, W, Fixed, {data, sr}, {12}},
      {Move, Move, 0x4E60, L, Fixed, {aLow, usp}, {4, 4}},
      {Move, Move, 0x4E68, L, Fixed, {usp, aLow}, {4, 4}},
      {Movem, Movem, 0x4880, W | L, Bit6, {list, to}, {0, 0, 8, 8}, Timing::Multiple},
      {Movem, Movem, 0x4C80, W | L, Bit6, {from, list}, {12, 12}, Timing::Multiple},
      {Movep, Movep, 0x0108, W | L, Bit6, {peripheral, dHigh}, {16, 24}},
      {Movep, Movep, 0x0188, W | L, Bit6, {dHigh, peripheral}, {0, 0, 16, 24}},
      {Lea, Lea, 0x41C0, L, Fixed, {control, aHigh}, {0, 0}, Timing::Control},
      {Pea, Pea, 0x4840, L, Fixed, {control}, {0, 0, 8, 8}, Timing::Control},
      {Exg, Exg, 0xC140, L, Fixed, {dHigh, dLow}, {6, 6}},
      {Exg, Exg, 0xC148, L, Fixed, {aHigh, aLow}, {6, 6}},
      {Exg, Exg, 0xC188, L, Fixed, {dHigh, aLow}, {6, 6}},
      {Exg, Exg, 0xC188, L, Fixed, {aLow, dHigh}, {6, 6}},
      {Swap, Swap, 0x4840, W, Fixed, {dLow}, {4}},
      {Ext, Ext, 0x4880, W | L, Bit6, {dLow}, {4, 4}},
      {Link, Link, 0x4E50, W, Fixed, {aLow, word}, {16}, Timing::Fixed},
      {Unlk, Unlk, 0x4E58, 0, Fixed, {aLow}, {12}},
  }));
}

constexpr void addArithmetic(std::vector<Row> &rows) {
  constexpr uint8_t all = B | W | L;
  const auto add = [&](Mnemonic mnemonic, Mnemonic general, unsigned opcode, uint8_t sizes, Sizing sizing,
                       std::array<Place, 2> operands, std::array<uint8_t, 4> cycles) {
    rows.push_back({mnemonic, general, uint16_t(opcode), sizes, sizing, operands, cycles});
  };
  struct Sum {
    Mnemonic name;
    unsigned opcode, immediate, quick;
  };
  for (const Sum sum : {Sum{Add, 0xD000, 0x0600, 0x5000}, Sum{Sub, 0x9000, 0x0400, 0x5100}}) {
    const Mnemonic name = sum.name;
    add(after(name, 3), name, sum.quick, all, Usual, {quick, writable}, {4, 8, 8, 12});
    add(after(name, 3), name, sum.quick, W | L, Usual, {quick, ea(modes(Mode::Address))}, {8, 8});
    add(after(name, 2), name, sum.immediate, all, Usual, {sized, writable}, {4, 8, 8, 12});
    add(name, name, sum.opcode, all, Usual, {any, dHigh}, {4, 6});
    add(name, name, sum.opcode | 0x100, all, Usual, {dHigh, memory}, {0, 0, 8, 12});
    add(after(name, 1), name, sum.opcode | 0xC0, W | L, Bit8, {any, aHigh}, {8, 6});
    add(after(name, 4), after(name, 4), sum.opcode | 0x100, all, Usual, {dLow, dHigh}, {4, 8});
    add(after(name, 4), after(name, 4), sum.opcode | 0x108, all, Usual, {downLow, downHigh}, {0, 0, 18, 30});
  }
  add(Cmpi, Cmp, 0x0C00, all, Usual, {sized, writable}, {4, 6, 4, 4});
  add(Cmp, Cmp, 0xB000, all, Usual, {any, dHigh}, {4, 6});
  add(Cmpa, Cmp, 0xB0C0, W | L, Bit8, {any, aHigh}, {6, 6});
  add(Cmpm, Cmp, 0xB108, all, Usual, {only(Mode::PostIncrement, Slot::Low), only(Mode::PostIncrement, Slot::High)},
      {0, 0, 12, 20});
  for (const auto &[name, opcode] : {std::pair{Or, 0x0000}, {And, 0x0200}, {Eor, 0x0A00}}) {
    add(after(name, 1), name, opcode, all, Usual, {sized, writable}, {4, 8, 8, 12});
    add(after(name, 1), name, opcode | 0x3C, B, Fixed, {sized, ccr}, {16});
    add(after(name, 1), name, opcode | 0x7C, W, Fixed, {sized, sr}, {16});
  }
  for (const auto &[name, opcode] : {std::pair{Or, 0x8000}, {And, 0xC000}}) {
    add(name, name, opcode, all, Usual, {data, dHigh}, {4, 6});
    add(name, name, opcode | 0x100, all, Usual, {dHigh, memory}, {0, 0, 8, 12});
  }
  add(Eor, Eor, 0xB100, all, Usual, {dHigh, writable}, {4, 8, 8, 12});
  for (const auto &[name, opcode] : {std::pair{Negx, 0x4000}, {Clr, 0x4200}, {Neg, 0x4400}, {Not, 0x4600}})
    add(name, name, opcode, all, Usual, {writable}, {4, 6, 8, 12});
  add(Tst, Tst, 0x4A00, all, Usual, {writable}, {4, 4, 4, 4});
  // These four take a time that depends on the operands. The figures are typical.
  add(Mulu, Mulu, 0xC0C0, W, Fixed, {data, dHigh}, {54});
  add(Muls, Muls, 0xC1C0, W, Fixed, {data, dHigh}, {54});
  add(Divu, Divu, 0x80C0, W, Fixed, {data, dHigh}, {130});
  add(Divs, Divs, 0x81C0, W, Fixed, {data, dHigh}, {148});
  for (const auto &[name, opcode] : {std::pair{Abcd, 0xC100}, {Sbcd, 0x8100}}) {
    add(name, name, opcode, B, Fixed, {dLow, dHigh}, {6});
    add(name, name, opcode | 8, B, Fixed, {downLow, downHigh}, {0, 0, 18});
  }
  add(Nbcd, Nbcd, 0x4800, B, Fixed, {writable}, {6, 0, 8});
  add(Tas, Tas, 0x4AC0, B, Fixed, {writable}, {4, 0, 10});
  add(Chk, Chk, 0x4180, W, Fixed, {data, dHigh}, {10});
}

constexpr void addShiftsAndBits(std::vector<Row> &rows) {
  for (unsigned index = 0; index < 8; ++index) {
    const Mnemonic name = after(Asr, index);
    const unsigned left = (index & 1) << 8;
    const auto inRegister = uint16_t(0xE000 | left | (index / 2) << 3);
    rows.push_back({name, name, inRegister, B | W | L, Usual, {quick, dLow}, {6, 8}, Timing::Shift});
    rows.push_back({name, name, uint16_t(inRegister | 0x20), B | W | L, Usual, {dHigh, dLow}, {6, 8}, Timing::Shift});
    rows.push_back({name, name, uint16_t(0xE0C0 | index << 8), W, Fixed, {memory}, {0, 0, 8}});
  }
  for (unsigned index = 0; index < 4; ++index) {
    const Mnemonic name = after(Btst, index);
    const auto dynamic = uint16_t(0x0100 | index << 6);
    const auto fixed = uint16_t(0x0800 | index << 6);
    const auto inRegister = uint8_t(name == Btst ? 6 : name == Bclr ? 10 : 8);
    const auto inMemory = uint8_t(name == Btst ? 4 : 8);
    const Modes bytes = memoryAlterable | (name == Btst ? pcRelative : 0);
    const Modes constant = name == Btst ? modes(Mode::Immediate) : 0;
    rows.push_back({name, name, dynamic, L, Fixed, {dHigh, dLow}, {0, inRegister}});
    rows.push_back({name, name, fixed, L, Fixed, {word, dLow}, {0, inRegister}});
    rows.push_back({name, name, dynamic, B, Fixed, {dHigh, ea(bytes | constant)}, {6, 0, inMemory}});
    rows.push_back({name, name, fixed, B, Fixed, {word, ea(bytes)}, {0, 0, inMemory}});
  }
}

constexpr void addControl(std::vector<Row> &rows) {
  constexpr Modes address = modes(Mode::AbsoluteWord, Mode::AbsoluteLong);
  for (unsigned test = 0; test < 16; ++test) {
    const auto opcode = [&](unsigned base) { return uint16_t(base | test << 8); };
    const auto taken = uint8_t(after(Bra, test) == Bsr ? 18 : 10);
    rows.push_back({after(Bra, test),
                    after(Bra, test),
                    opcode(0x6000),
                    B | W,
                    Fixed,
                    {Place{address, Slot::Branch}},
                    {0, 0, taken}});
    rows.push_back(
        {after(Dbt, test), after(Dbt, test), opcode(0x50C8), W, Fixed, {dLow, {address, Slot::Loop}}, {0, 0, 10}});
    rows.push_back({after(St, test), after(St, test), opcode(0x50C0), B, Fixed, {writable}, {6, 0, 8}});
  }
  rows.append_range(std::to_array<Row>({
      {Jmp, Jmp, 0x4EC0, 0, Fixed, {control}, {0, 0, 0}, Timing::Jump},
      {Jsr, Jsr, 0x4E80, 0, Fixed, {control}, {0, 0, 8}, Timing::Jump},
      {Trap, Trap, 0x4E40, 0, Fixed, {only(Mode::Immediate, Slot::Vector)}, {34}},
      {Illegal, Illegal, 0x4AFC, 0, Fixed, {}, {34}},
      {Reset, Reset, 0x4E70, 0, Fixed, {}, {132}},
      {Nop, Nop, 0x4E71, 0, Fixed, {}, {4}},
      {Stop, Stop, 0x4E72, 0, Fixed, {word}, {4}, Timing::Fixed},
      {Rte, Rte, 0x4E73, 0, Fixed, {}, {20}},
      {Rts, Rts, 0x4E75, 0, Fixed, {}, {16}},
      {Trapv, Trapv, 0x4E76, 0, Fixed, {}, {4}},
      {Rtr, Rtr, 0x4E77, 0, Fixed, {}, {20}},
  }));
}

constexpr std::vector<Row> makeRows() {
  std::vector<Row> rows;
  addMoves(rows);
  addArithmetic(rows);
  addShiftsAndBits(rows);
  addControl(rows);
  return rows;
}

} // namespace table

/// Where several rows fit an instruction, the first is the best.
inline constexpr auto rows = [] {
  std::array<Row, table::makeRows().size()> result{};
  std::ranges::copy(table::makeRows(), result.begin());
  return result;
}();

constexpr bool fits(const Row::Place &place, const Operand &operand, unsigned size) {
  const Mode mode = modeOf(operand);
  const int64_t number = operand.value.addend;
  const auto isWithin = [&](int64_t low, int64_t high) {
    return operand.value.isNumber() && number >= low && number <= high;
  };
  if (!(place.modes & modes(mode)) || (mode == Mode::Address && size == 1))
    return false;
  switch (place.slot) {
  case Slot::Quick: return isWithin(1, 8);
  case Slot::SignedByte: return isWithin(-128, 127) || isWithin(0xFFFFFF80, 0xFFFFFFFF);
  case Slot::Vector: return isWithin(0, 15);
  default: return true;
  }
}

/// The best row for `instruction`, or null if the 68000 has none.
constexpr const Row *findRow(const Instruction &instruction) {
  const auto mnemonic = Mnemonic(instruction.mnemonic);
  for (const Row &row : rows) {
    if (row.mnemonic != mnemonic && row.general != mnemonic)
      continue;
    const unsigned size = instruction.size ? instruction.size : row.defaultSize();
    // A MOVE without a size moves a word, and so cannot be a MOVEQ.
    const bool hasSize =
        instruction.size ? row.sizes & size : row.mnemonic != Mnemonic::Moveq || row.mnemonic == mnemonic;
    if (hasSize && fits(row.operands[0], instruction.slots[0], size) &&
        fits(row.operands[1], instruction.slots[1], size))
      return &row;
  }
  return nullptr;
}

/// What an effective address adds to an instruction that reads or writes a byte, word or long there.
constexpr ir::Cost accessCost(Mode mode, unsigned size) {
  constexpr auto words = std::to_array<ir::Cost>(
      {{0, 0}, {0, 0}, {4, 0}, {4, 0}, {6, 0}, {8, 2}, {10, 2}, {8, 2}, {12, 4}, {8, 2}, {10, 2}, {4, 2}});
  const ir::Cost cost = words[uint8_t(mode)];
  return size == 4 && cost.cycles ? cost + ir::Cost{4, mode == Mode::Immediate ? 2U : 0U} : cost;
}

/// What one operand adds to the time in its row, and to the first word.
constexpr ir::Cost operandCost(const Row &row, Slot slot, const Operand &operand, unsigned size) {
  const Mode mode = modeOf(operand);
  const bool isIndexed = mode == Mode::Indexed || mode == Mode::PcIndexed;
  switch (slot) {
  case Slot::Sized: return accessCost(mode, size);
  case Slot::Word: return {row.timing == Timing::Fixed ? 0U : 4U, 2};
  case Slot::Mask:
    return {2 * size * (mode == Mode::List ? unsigned(std::popcount(uint16_t(operand.value.addend))) : 1), 2};
  case Slot::Peripheral:
  case Slot::Loop: return {0, 2};
  case Slot::Quick: return {row.timing == Timing::Shift ? 2 * unsigned(operand.value.addend) : 0, 0};
  case Slot::Destination: return accessCost(mode == Mode::PreDecrement ? Mode::Indirect : mode, size);
  case Slot::Effective: break;
  default: return {};
  }
  const ir::Cost word = accessCost(mode == Mode::PreDecrement ? Mode::Indirect : mode, 2);
  switch (row.timing) {
  case Timing::Control: return word + ir::Cost{isIndexed ? 2U : 0U, 0};
  case Timing::Jump: return {isIndexed ? 14 : 8 + word.bytes, word.bytes};
  case Timing::Multiple: return {word.cycles - 4, word.bytes};
  default: return accessCost(mode, size);
  }
}

/// Of an instruction that exists. A branch is short and taken, and a shift by a register is by zero.
constexpr ir::Cost costOf(const Instruction &instruction) {
  const Row &row = *findRow(instruction);
  const unsigned size = instruction.size ? instruction.size : row.defaultSize();
  const bool inMemory = !instruction.operands().empty() && instruction.operands().back().isMemory();
  ir::Cost cost{row.cycles[(inMemory ? 2 : 0) + (size == 4 ? 1 : 0)], 2};
  for (unsigned index = 0; index < 2; ++index)
    cost += operandCost(row, row.operands[index].slot, instruction.slots[index], size);
  // Long arithmetic takes two cycles more when no read from memory hides them.
  const bool isArithmetic = row.opcode >= 0x8000 && row.opcode >> 12 != 0xB && row.operands[0].slot == Slot::Effective;
  if (isArithmetic && size == 4 && !instruction.slots[0].isMemory())
    cost.cycles += 2;
  return cost;
}

// These take lower case, and know the synonyms.
std::optional<Mnemonic> findMnemonic(std::string_view name);
Reg findRegister(std::string_view name);

} // namespace segue::m68k
