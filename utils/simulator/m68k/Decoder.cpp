// The table from opcodes to instructions, and the families of instructions that it instantiates.
#include <utility>

#include "utils/simulator/m68k/Access.h"

namespace segue::simulator::m68k {

void Cpu::combine(AluOp op, const Operand &target, const Operand &source) {
  const u32 value = read(source);
  const u32 result = alu_.apply(op, read(target), value, target.size);
  if (op != AluOp::Cmp)
    write(target, result);
  if (target.inRegister())
    cycles += op == AluOp::Cmp ? timing::unaryOrCompare(target.size) : timing::binary(source);
}

template <AluOp op> void Cpu::toRegister() { combine(op, dataRegister(sizeField()), effectiveAddress(sizeField())); }

template <AluOp op> void Cpu::fromRegister() { combine(op, effectiveAddress(sizeField()), dataRegister(sizeField())); }

template <AluOp op> void Cpu::immediate() {
  const Operand source = resolve(Immediate, 0, sizeField());
  combine(op, effectiveAddress(sizeField()), source);
}

template <AluOp op> void Cpu::quick() {
  const Operand target = effectiveAddress(sizeField());
  if (target.mode == AddressRegister)
    reg[target.where] += op == AluOp::Add ? quickValue() : -quickValue();
  else
    write(target, alu_.apply(op, read(target), quickValue(), target.size));
  if (target.inRegister())
    cycles += timing::quick(target.mode, target.size);
}

template <AluOp op> void Cpu::toAddressRegister() {
  const Operand source = effectiveAddress(bit(8) ? Long : Word);
  const u32 value = signExtend(read(source), source.size);
  u32 &target = reg[A0 + highRegister()];
  if (op == AluOp::Cmp)
    alu_.apply(op, target, value, Long);
  else
    target += op == AluOp::Add ? value : -value;
  cycles += op == AluOp::Cmp ? timing::unaryOrCompare(Long) : timing::addressArithmetic(source);
}

template <AluOp op> void Cpu::multiPrecision() {
  const Mode mode = bit(3) ? PreDecrement : DataRegister;
  const Operand source = resolve(mode, lowRegister(), sizeField());
  combine(op, resolve(mode, highRegister(), sizeField()), source);
  if (mode == PreDecrement)
    cycles += timing::preDecrement;
  else if (op >= AluOp::AddDecimal)
    cycles += timing::decimal;
}

template <AluOp op> void Cpu::negate() {
  const Operand target = effectiveAddress(sizeField());
  write(target, alu_.apply(op, 0, read(target), target.size));
  if (target.inRegister())
    cycles += op == AluOp::SubDecimal ? timing::decimal : timing::unaryOrCompare(target.size);
}

template <Size size> void Cpu::move() {
  const u32 value = read(effectiveAddress(size));
  const Mode mode = modeOf(opcode_ >> 6 & 7, highRegister());
  if (mode == AddressRegister)
    reg[A0 + highRegister()] = signExtend(value, size);
  else
    write(resolve(mode, highRegister(), size), alu_.test(value, size));
}

template <AluOp op> void Cpu::logicToStatus() {
  const bool whole = bit(6);
  if (whole && !privileged())
    return;
  writeStatus(u16(Alu().apply(op, status(), fetch(Word), Word)), whole);
  cycles += timing::logicToStatus;
}

namespace {

// Sets of addressing modes, named as in the programmer's reference manual.
using Modes = unsigned;
constexpr Modes only(Mode mode) { return 1u << mode; }
constexpr Modes all = only(Immediate) * 2 - 1;
constexpr Modes data = all & ~only(AddressRegister);
constexpr Modes alterable = only(PcDisplaced) - 1;
constexpr Modes dataAlterable = data & alterable;
constexpr Modes memoryAlterable = dataAlterable & ~only(DataRegister);
constexpr Modes control = data & ~(only(DataRegister) | only(PostIncrement) | only(PreDecrement) | only(Immediate));

// In a pattern, '0' and '1' are fixed bits, '.' is any bit, "ss" is a size other than 3, and
// "eeeeee" and "dddddd" are a source-style and a MOVE-destination-style effective address.
struct Encoding {
  std::string_view pattern;
  void (*handler)(Cpu &);
  Modes modes = 0;

  // Calls `visit` with every opcode that has the pattern's fixed bits.
  void forEachCandidate(auto visit) const {
    unsigned fixed = 0, free = 0;
    for (char c : pattern) {
      fixed = fixed << 1 | (c == '1');
      free = free << 1 | (c != '0' && c != '1');
    }
    unsigned variable = 0;
    do
      visit(fixed | variable);
    while ((variable = (variable - free) & free) != 0);
  }

  bool permits(unsigned opcode) const {
    const bool sized = pattern[8] == 's';
    const unsigned size = opcode >> 6 & 3;
    if (sized && size == 3)
      return false;
    const Modes sources = sized && size == 0 ? modes & data : modes;
    if (pattern[15] == 'e' && !(sources & only(modeOf(opcode >> 3 & 7, opcode & 7))))
      return false;
    return pattern[4] != 'd' || (modes & alterable & only(modeOf(opcode >> 6 & 7, opcode >> 9 & 7)));
  }
};

template <void (Cpu::*instruction)()> void run(Cpu &cpu) { (cpu.*instruction)(); }

} // namespace

std::vector<Cpu::Handler> Cpu::buildDecoder() {
  using enum AluOp;
  const Encoding encodings[] = {
      {"00000000sseeeeee", run<&Cpu::immediate<Or>>, dataAlterable},
      {"00000010sseeeeee", run<&Cpu::immediate<And>>, dataAlterable},
      {"00000100sseeeeee", run<&Cpu::immediate<Sub>>, dataAlterable},
      {"00000110sseeeeee", run<&Cpu::immediate<Add>>, dataAlterable},
      {"00001010sseeeeee", run<&Cpu::immediate<Eor>>, dataAlterable},
      {"00001100sseeeeee", run<&Cpu::immediate<Cmp>>, dataAlterable},
      {"000000000.111100", run<&Cpu::logicToStatus<Or>>},
      {"000000100.111100", run<&Cpu::logicToStatus<And>>},
      {"000010100.111100", run<&Cpu::logicToStatus<Eor>>},
      {"0000...100eeeeee", run<&Cpu::bitOperation>, data},
      {"0000...1..eeeeee", run<&Cpu::bitOperation>, dataAlterable},
      {"0000100000eeeeee", run<&Cpu::bitOperation>, data & ~only(Immediate)},
      {"00001000..eeeeee", run<&Cpu::bitOperation>, dataAlterable},
      {"0000...1..001...", run<&Cpu::movePeripheral>},
      {"0001ddddddeeeeee", run<&Cpu::move<Byte>>, data},
      {"0010ddddddeeeeee", run<&Cpu::move<Long>>, all},
      {"0011ddddddeeeeee", run<&Cpu::move<Word>>, all},
      {"01000000sseeeeee", run<&Cpu::negate<SubExtended>>, dataAlterable},
      {"01000010sseeeeee", run<&Cpu::clear>, dataAlterable},
      {"01000100sseeeeee", run<&Cpu::negate<Sub>>, dataAlterable},
      {"01000110sseeeeee", run<&Cpu::complement>, dataAlterable},
      {"0100000011eeeeee", run<&Cpu::moveFromStatus>, dataAlterable},
      {"010001.011eeeeee", run<&Cpu::moveToStatus>, data},
      {"0100100000eeeeee", run<&Cpu::negate<SubDecimal>>, dataAlterable},
      {"0100100001000...", run<&Cpu::swapHalves>},
      {"0100100001eeeeee", run<&Cpu::pushAddress>, control},
      {"010010001.000...", run<&Cpu::extendSign>},
      {"010010001.eeeeee", run<&Cpu::storeMultiple>, (control & alterable) | only(PreDecrement)},
      {"010011001.eeeeee", run<&Cpu::loadMultiple>, control | only(PostIncrement)},
      {"01001010sseeeeee", run<&Cpu::test>, dataAlterable},
      {"0100101011eeeeee", run<&Cpu::testAndSet>, dataAlterable},
      {"010011100100....", run<&Cpu::trap>},
      {"0100111001010...", run<&Cpu::link>},
      {"0100111001011...", run<&Cpu::unlink>},
      {"010011100110....", run<&Cpu::moveUserStack>},
      {"0100111001110000", run<&Cpu::reset>},
      {"0100111001110001", run<&Cpu::noOperation>},
      {"0100111001110010", run<&Cpu::stop>},
      {"0100111001110.11", run<&Cpu::returnAndRestore>},
      {"0100111001110101", run<&Cpu::returnFromSubroutine>},
      {"0100111001110110", run<&Cpu::trapOnOverflow>},
      {"010011101.eeeeee", run<&Cpu::jump>, control},
      {"0100...110eeeeee", run<&Cpu::check>, data},
      {"0100...111eeeeee", run<&Cpu::loadAddress>, control},
      {"0101...0sseeeeee", run<&Cpu::quick<Add>>, alterable},
      {"0101...1sseeeeee", run<&Cpu::quick<Sub>>, alterable},
      {"0101....11eeeeee", run<&Cpu::setOnCondition>, dataAlterable},
      {"0101....11001...", run<&Cpu::decrementAndBranch>},
      {"0110............", run<&Cpu::branch>},
      {"0111...0........", run<&Cpu::moveQuick>},
      {"1000...0sseeeeee", run<&Cpu::toRegister<Or>>, data},
      {"1000...1sseeeeee", run<&Cpu::fromRegister<Or>>, memoryAlterable},
      {"1000....11eeeeee", run<&Cpu::divide>, data},
      {"1000...10000....", run<&Cpu::multiPrecision<SubDecimal>>},
      {"1001...0sseeeeee", run<&Cpu::toRegister<Sub>>, all},
      {"1001...1sseeeeee", run<&Cpu::fromRegister<Sub>>, memoryAlterable},
      {"1001....11eeeeee", run<&Cpu::toAddressRegister<Sub>>, all},
      {"1001...1ss00....", run<&Cpu::multiPrecision<SubExtended>>},
      {"1011...0sseeeeee", run<&Cpu::toRegister<Cmp>>, all},
      {"1011...1sseeeeee", run<&Cpu::fromRegister<Eor>>, dataAlterable},
      {"1011....11eeeeee", run<&Cpu::toAddressRegister<Cmp>>, all},
      {"1011...1ss001...", run<&Cpu::compareMemory>},
      {"1100...0sseeeeee", run<&Cpu::toRegister<And>>, data},
      {"1100...1sseeeeee", run<&Cpu::fromRegister<And>>, memoryAlterable},
      {"1100....11eeeeee", run<&Cpu::multiply>, data},
      {"1100...10000....", run<&Cpu::multiPrecision<AddDecimal>>},
      {"1100...10100....", run<&Cpu::exchange>},
      {"1100...110001...", run<&Cpu::exchange>},
      {"1101...0sseeeeee", run<&Cpu::toRegister<Add>>, all},
      {"1101...1sseeeeee", run<&Cpu::fromRegister<Add>>, memoryAlterable},
      {"1101....11eeeeee", run<&Cpu::toAddressRegister<Add>>, all},
      {"1101...1ss00....", run<&Cpu::multiPrecision<AddExtended>>},
      {"1110....ss......", run<&Cpu::shiftRegister>},
      {"11100...11eeeeee", run<&Cpu::shiftMemory>, memoryAlterable},
  };
  std::vector<Handler> decoder(0x10000, run<&Cpu::illegal>);
  for (const Encoding &encoding : encodings)
    encoding.forEachCandidate([&](unsigned opcode) {
      if (encoding.permits(opcode))
        decoder[opcode] = encoding.handler;
    });
  return decoder;
}

} // namespace segue::simulator::m68k
