// Encodes an instruction as its row in the table says.
//
// A branch has three forms: a byte, a word, and a JMP or JSR to an absolute address, around which the opposite branch
// goes if there is a condition.
#include <llvm/Support/MathExtras.h>

#include "targets/m68k/assembler/Coding.h"

namespace segue::m68k {
namespace {

using assembler::Encoding;
using assembler::Field;
using assembler::Mistake;

constexpr uint16_t jumpAbsolute = 0x4EF9, callAbsolute = 0x4EB9;

[[noreturn]] void refuse(const Instruction &instruction) {
  const auto mnemonic = Mnemonic(instruction.mnemonic);
  std::string sizes;
  for (const unsigned size : {1, 2, 4}) {
    Instruction resized = instruction;
    resized.size = size;
    if (findRow(resized))
      sizes += segue::format("{}'.{}'", sizes.empty() ? "" : " or ", "?bw?l"[size]);
  }
  Instruction unsized = instruction;
  unsized.size = 0;
  if (findRow(unsized) || !sizes.empty())
    throw Mistake(segue::format("'{}' cannot have this size with these operands", spelling(mnemonic)),
                  sizes.empty() ? "leave out the size" : "use " + sizes);
  const bool isQuick = mnemonic == Mnemonic::Addq || mnemonic == Mnemonic::Subq ||
                       (mnemonic >= Mnemonic::Asr && mnemonic <= Mnemonic::Rol);
  throw Mistake(segue::format("the 68000 has no '{}' with these operands", spelling(mnemonic)),
                mnemonic == Mnemonic::Moveq ? "it takes a constant from -128 to 127, and a data register"
                : isQuick                   ? "a constant in it must be from 1 to 8"
                                            : "go through a data register, or use another addressing mode");
}

class Statement {
public:
  Statement(const Instruction &instruction, const Row &row, unsigned form)
      : instruction_(instruction),
        row_(row),
        size_(instruction.size ? instruction.size : row.defaultSize()),
        form_(form),
        opcode_(row.opcode | sizeBits(row.sizing, size_)) {}

  Encoding encode() {
    addWord(0);
    const bool listIsLast = row_.operands[1].slot == Slot::Mask;
    for (const unsigned index : {unsigned(listIsLast), unsigned(!listIsLast)})
      add(row_.operands[index].slot, instruction_.slots[index]);
    result_.bytes[0] = char(opcode_ >> 8);
    result_.bytes[1] = char(opcode_);
    return std::move(result_);
  }

private:
  void addWord(uint16_t word) { result_.bytes.append({char(word >> 8), char(word)}); }
  /// The field takes the end of the words that are added for it.
  void addField(Field field, uint16_t firstWord = 0) {
    addWord(firstWord);
    if (field.size == 4)
      addWord(0);
    field.position = result_.bytes.size() - field.size;
    result_.fields.push_back(field);
  }
  void addValue(const Value &value, unsigned size) { addField({.value = value, .size = uint8_t(size)}); }

  /// A displacement, which is signed. With PC as its base, a label gives its distance from the extension word.
  void addDisplacement(const Operand &operand, uint8_t size, uint16_t word) {
    Value value = operand.value;
    if (value.isNumber()) {
      assembler::requireFit(value.addend, 4);
      value.addend = int32_t(value.addend);
      if (!llvm::isIntN(8 * size, value.addend))
        throw Mistake(
            segue::format("the CPU extends the sign of these {} bits, so they cannot hold {}", 8 * size, value.addend),
            "compute the address in a register");
    }
    const bool isRelative = Reg(operand.reg) == Reg::PC && !value.isNumber();
    addField({.value = value, .size = size, .isRelative = isRelative, .origin = int8_t(isRelative ? size - 2 : 0)},
             word);
  }

  static unsigned registerBits(const Operand &operand) { return numberOf(Reg(operand.reg)) & 7; }

  /// Adds any extension words, and gives the six bits of mode and register.
  unsigned addEffective(const Operand &operand) {
    const Mode mode = modeOf(operand);
    if (operand.index)
      addDisplacement(operand, 1, numberOf(Reg(operand.index)) << 12 | (operand.mode == LongSized ? 0x800 : 0));
    else if (mode == Mode::Displaced || mode == Mode::PcDisplaced || mode == Mode::AbsoluteWord)
      addDisplacement(operand, 2, 0);
    else if (mode == Mode::AbsoluteLong || mode == Mode::Immediate)
      addValue(operand.value, mode == Mode::Immediate ? size_ : 4);
    return mode < Mode::AbsoluteWord ? unsigned(mode) << 3 | registerBits(operand)
                                     : 070 + unsigned(mode) - unsigned(Mode::AbsoluteWord);
  }

  void addMask(const Operand &operand) {
    const auto bits = uint16_t(operand.isRegister() ? 1 << numberOf(Reg(operand.reg)) : operand.value.addend);
    addWord(modeOf(instruction_.slots[1]) == Mode::PreDecrement ? llvm::reverseBits(bits) : bits);
  }

  void addBranch(const Value &target) {
    const bool mayGrow = !instruction_.size;
    const unsigned form = instruction_.size == 2 ? 1 : form_;
    if (form == 0) {
      result_.fields.push_back({.value = target,
                                .position = 1,
                                .size = 1,
                                .isRelative = true,
                                .origin = 1,
                                .mustNotBeZero = true,
                                .hasLongerForm = mayGrow});
      return;
    }
    if (form == 1) {
      addField({.value = target, .size = 2, .isRelative = true, .hasLongerForm = mayGrow});
      return;
    }
    if (row_.mnemonic == Mnemonic::Bra || row_.mnemonic == Mnemonic::Bsr) {
      opcode_ = row_.mnemonic == Mnemonic::Bra ? jumpAbsolute : callAbsolute;
    } else {
      opcode_ = (opcode_ ^ 0x100) | 6;
      addWord(jumpAbsolute);
    }
    addValue(target, 4);
  }

  void addLoop(const Value &target) {
    if (!form_) {
      addField({.value = target, .size = 2, .isRelative = true, .hasLongerForm = true});
      return;
    }
    // To a JMP, which a BRA skips when the loop ends.
    for (const uint16_t word : {uint16_t(4), uint16_t(0x6006), jumpAbsolute})
      addWord(word);
    addValue(target, 4);
  }

  void add(Slot slot, const Operand &operand) {
    const int64_t number = operand.value.addend;
    switch (slot) {
    case Slot::Implied: break;
    case Slot::Effective: opcode_ |= addEffective(operand); break;
    case Slot::Destination: {
      const unsigned bits = addEffective(operand);
      opcode_ |= (bits & 7) << 9 | (bits >> 3) << 6;
      break;
    }
    case Slot::Low: opcode_ |= registerBits(operand); break;
    case Slot::High: opcode_ |= registerBits(operand) << 9; break;
    case Slot::Quick: opcode_ |= (number & 7) << 9; break;
    case Slot::SignedByte:
    case Slot::Vector: opcode_ |= number & 0xFF; break;
    case Slot::Sized: addValue(operand.value, size_); break;
    case Slot::Word: addValue(operand.value, 2); break;
    case Slot::Mask: addMask(operand); break;
    case Slot::Peripheral:
      opcode_ |= registerBits(operand);
      addDisplacement(operand, 2, 0);
      break;
    case Slot::Branch: addBranch(operand.value); break;
    case Slot::Loop: addLoop(operand.value); break;
    }
  }

  const Instruction &instruction_;
  const Row &row_;
  unsigned size_, form_;
  uint16_t opcode_;
  Encoding result_;
};

class Encoder final : public assembler::Encoder {
public:
  Encoder()
      : assembler::Encoder({.bigEndian = true, .addressBytes = 4, .instructionAlignment = 2, .padding = "\x4E\x71"}) {}

  Encoding encode(const Instruction &instruction, unsigned form, const Context &) override {
    const Row *row = findRow(instruction);
    if (!row)
      refuse(instruction);
    return Statement(instruction, *row, form).encode();
  }
};

} // namespace

std::unique_ptr<assembler::Encoder> makeEncoder() { return std::make_unique<Encoder>(); }

} // namespace segue::m68k
