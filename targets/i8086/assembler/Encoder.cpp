// Chooses the shortest form of each instruction and has LLVM's MC layer encode it.
//
// MC knows no 8086, so the operands are checked here. Branches are encoded here too, since MC would relax them to the
// 80386's forms. A symbol's place is kept by a stand-in too large for any short form.
#include "targets/i8086/assembler/Encoder.h"

#include "targets/assembler/MachineCode.h"
#include "targets/i8086/assembler/Table.h"

extern "C" void LLVMInitializeX86TargetInfo();
extern "C" void LLVMInitializeX86TargetMC();

namespace segue::i8086 {
namespace {

using assembler::Encoding;
using assembler::Field;
using assembler::MachineCode;
using assembler::Mistake;

constexpr int64_t standIn = 0x1234;

std::string_view registeredTriple() {
  static const std::string_view triple = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86TargetMC();
    return "i386-unknown-unknown-code16";
  }();
  return triple;
}

bool is(const Operand &operand, Reg name) { return operand.isRegister() && Reg(operand.reg) == name; }
bool isSegment(const Operand &operand) { return operand.isRegister() && isSegmentRegister(Reg(operand.reg)); }
bool isGeneral(const Operand &operand) { return operand.isRegister() && !isSegment(operand); }
bool isLocation(const Operand &operand) { return isGeneral(operand) || operand.isMemory(); }
bool isAccumulator(const Operand &operand) { return is(operand, Reg::AL) || is(operand, Reg::AX); }
bool isDirect(const Operand &operand) { return operand.isMemory() && !operand.reg && !operand.index; }
/// Whether a word can be stored as a byte that the CPU extends.
bool isShort(const Operand &operand) {
  return operand.value.isNumber() && int16_t(operand.value.addend) == int8_t(operand.value.addend);
}
/// How LLVM's names spell the kind of an operand.
std::string_view letter(const Operand &operand) {
  if (operand.isRegister())
    return isSegment(operand) ? "s" : "r";
  return operand.isMemory() ? "m" : "i";
}

struct Llvm {
  Llvm() {
    for (auto reg = uint8_t(Reg::AX); reg <= uint8_t(Reg::DS); ++reg)
      registers[reg] = code.findRegister(llvm::StringRef(spelling(Reg(reg))).upper());
  }

  MachineCode code{registeredTriple()};
  std::array<unsigned, size_t(Reg::DS) + 1> registers{};
};

/// The encoding of one instruction.
class Statement {
public:
  Statement(Llvm &llvm, const Instruction &instruction, unsigned form, const assembler::Encoder::Context &context)
      : llvm_(llvm),
        context_(context),
        row_(rowOf(instruction)),
        mnemonic_(Mnemonic(instruction.mnemonic)),
        a_(instruction.slots[0]),
        b_(instruction.slots[1]),
        c_(instruction.slots[2]),
        count_(instruction.operands().size()),
        size_(instruction.size),
        form_(form) {}

  Encoding encode() {
    // In the order of Pattern.
    static constexpr std::array encoders{
        &Statement::plain,      &Statement::plain,       &Statement::string,    &Statement::arithmetic,
        &Statement::test,       &Statement::move,        &Statement::exchange,  &Statement::loadAddress,
        &Statement::stack,      &Statement::unary,       &Statement::shift,     &Statement::branch,
        &Statement::transfer,   &Statement::returnFrom,  &Statement::interrupt, &Statement::port,
        &Statement::adjust,     &Statement::enter,       &Statement::table,     &Statement::system,
        &Statement::loadRights, &Statement::adjustRights};
    (this->*encoders[std::to_underlying(row_.pattern)])();
    return std::move(result_);
  }

private:
  void require(bool isValid, std::string_view forms) const {
    if (!isValid)
      throw Mistake(segue::format("'{}' cannot take these operands", spelling(mnemonic_)),
                    segue::format("it takes {}", forms));
  }

  /// Makes the size agree with a register, which an operand may be.
  void takeSizeFrom(const Operand &operand) {
    if (!operand.isRegister())
      return;
    const unsigned size = sizeOf(Reg(operand.reg));
    if (size_ && size_ != size)
      throw Mistake(segue::format("'{}' has {} bits, but the other operand has {}", spelling(Reg(operand.reg)),
                                  8 * size, 8 * size_),
                    "use a register of the same size, or 'byte ptr' or 'word ptr'");
    size_ = size;
  }
  /// The operand size as LLVM's names spell it.
  std::string_view bits(const Operand &first, const Operand &second = {}) {
    takeSizeFrom(first);
    takeSizeFrom(second);
    if (size_ != 1 && size_ != 2)
      throw Mistake(size_ ? segue::format("'{}' cannot work on {} bits", spelling(mnemonic_), 8 * size_)
                          : segue::format("nothing shows whether '{}' works on a byte or a word", spelling(mnemonic_)),
                    "write 'byte ptr' or 'word ptr' before the address");
    return size_ == 1 ? "8" : "16";
  }
  bool isWord(const Operand &operand) const {
    return operand.isRegister() ? sizeOf(Reg(operand.reg)) == 2 : !size_ || size_ == 2;
  }

  void addRegister(uint8_t reg) { arguments_.push_back({true, llvm_.registers[reg]}); }
  void addNumber(int64_t number) { arguments_.push_back({false, number}); }
  void addValue(const Value &value, unsigned size, bool isImmediate) {
    if (value.isNumber()) {
      assembler::requireFit(value.addend, size);
      addNumber(size == 1 ? int8_t(value.addend) : int16_t(value.addend));
      return;
    }
    addNumber(size == 1 ? 0 : standIn);
    // Until the length is known, positions count back from the start of the immediates.
    result_.fields.push_back({.value = value, .position = isImmediate ? immediateBytes_ : -2U, .size = uint8_t(size)});
  }
  void addImmediate(const Operand &operand, unsigned size) {
    addValue(operand.value, size, true);
    immediateBytes_ += size;
  }
  void addShortImmediate(const Operand &operand) {
    assembler::requireFit(operand.value.addend, 2);
    addImmediate(imm(int8_t(operand.value.addend)), 1);
  }
  void addDisplacement(const Operand &address) {
    addValue(address.value, 2, false);
    addRegister(Reg(address.segment) == defaultSegment(address) ? 0 : address.segment);
  }
  void add(const Operand &operand) {
    if (operand.isImmediate()) {
      addImmediate(operand, size_);
    } else if (operand.isRegister()) {
      addRegister(operand.reg);
    } else {
      const auto [low, high] = std::minmax(operand.reg, operand.index);
      const auto isBase = [](uint8_t reg) { return Reg(reg) == Reg::BX || Reg(reg) == Reg::BP; };
      const bool hasIndex = Reg(high) == Reg::SI || Reg(high) == Reg::DI;
      if (low ? !isBase(low) || !hasIndex : high && !isBase(high) && !hasIndex)
        throw Mistake("these registers cannot make an address", "use BX or BP, SI or DI, or one of each pair");
      addRegister(low ? low : high);
      addNumber(1);
      addRegister(low ? high : 0);
      addDisplacement(operand);
    }
  }

  /// Encodes the instruction whose name is the parts put together, with the operands that have been added.
  void finish(const auto &...parts) {
    llvm::SmallString<24> name;
    (name.append(llvm::StringRef(parts)), ...);
    llvm_.code.encode(name, arguments_, result_.bytes);
    for (Field &field : result_.fields)
      field.position += result_.bytes.size() - immediateBytes_;
  }
  void finishWithBoth(const Operand &first, const Operand &second) {
    const std::string_view width = bits(first, second);
    add(first);
    add(second);
    finish(row_.stem, width, letter(first), letter(second));
  }
  void emit(std::initializer_list<uint8_t> bytes) { result_.bytes.append(bytes.begin(), bytes.end()); }
  void emitField(Field field) {
    field.position = result_.bytes.size();
    result_.fields.push_back(field);
    result_.bytes.append(field.size, 0);
  }
  void emitRelative(uint8_t opcode, uint8_t size, bool hasLongerForm) {
    emit({opcode});
    emitField(
        {.value = a_.value, .size = size, .isRelative = true, .origin = int8_t(size), .hasLongerForm = hasLongerForm});
  }

  void plain() {
    require(!count_, "none");
    if (row_.opcode)
      emit({row_.opcode});
    else
      finish(row_.stem);
  }

  void string() {
    require(!count_ || (count_ == 1 && isSegment(a_)), "none, or a segment register to read through");
    if (count_ && !is(a_, Reg::DS))
      emit({uint8_t(0x26 + 8 * (a_.reg - uint8_t(Reg::ES)))});
    emit({row_.opcode});
  }

  void requireTwoOperands() const {
    require(count_ == 2 && isLocation(a_) && !isSegment(b_) && !(a_.isMemory() && b_.isMemory()),
            "a general register or memory, and then another or a constant, but not memory twice");
  }
  void finishWithAccumulator() {
    const std::string_view width = bits(a_);
    add(b_);
    finish(row_.stem, width, "i", width);
  }

  void arithmetic() {
    requireTwoOperands();
    if (b_.isImmediate() && bits(a_) == "16" && isShort(b_)) {
      add(a_);
      addShortImmediate(b_);
      finish(row_.stem, "16", letter(a_), "i8");
    } else if (b_.isImmediate() && isAccumulator(a_)) {
      finishWithAccumulator();
    } else {
      finishWithBoth(a_, b_);
    }
  }

  void test() {
    requireTwoOperands();
    if (b_.isImmediate() && isAccumulator(a_))
      finishWithAccumulator();
    else if (b_.isMemory())
      finishWithBoth(b_, a_);
    else
      finishWithBoth(a_, b_);
  }

  void move() {
    if (isSegment(a_) || isSegment(b_))
      require(count_ == 2 && isLocation(isSegment(a_) ? b_ : a_) && !is(a_, Reg::CS),
              "a segment register only with a general register or memory, and cannot load CS");
    else
      requireTwoOperands();
    if ((isAccumulator(a_) && isDirect(b_)) || (isDirect(a_) && isAccumulator(b_))) {
      addDisplacement(a_.isMemory() ? a_ : b_);
      finish("MOV", bits(a_, b_), a_.isMemory() ? "o16a" : "ao16");
    } else {
      finishWithBoth(a_, b_);
    }
  }

  void exchange() {
    require(count_ == 2 && isLocation(a_) && isLocation(b_) && !(a_.isMemory() && b_.isMemory()),
            "a general register, and another or memory");
    if (a_.isRegister() && b_.isRegister() && bits(a_, b_) == "16" && (isAccumulator(a_) || isAccumulator(b_))) {
      add(isAccumulator(a_) ? b_ : a_);
      finish("XCHG16ar");
    } else if (a_.isMemory()) {
      finishWithBoth(b_, a_);
    } else {
      finishWithBoth(a_, b_);
    }
  }

  void loadAddress() {
    require(count_ == 2 && isGeneral(a_) && isWord(a_) && b_.isMemory(), "a word register and an address");
    Operand address = b_;
    if (mnemonic_ == Mnemonic::Lea)
      address.segment = 0;
    add(a_);
    add(address);
    finish(row_.stem);
  }

  void stack() {
    const bool pushes = mnemonic_ == Mnemonic::Push;
    require(count_ == 1 && isWord(a_) && (pushes || (!a_.isImmediate() && !is(a_, Reg::CS))),
            pushes ? "one word" : "a word of memory, or a word register other than CS");
    size_ = 2;
    if (isSegment(a_)) {
      finish(row_.stem, llvm::StringRef(spelling(Reg(a_.reg))).upper(), "16");
    } else if (a_.isImmediate() && isShort(a_)) {
      addShortImmediate(a_);
      finish("PUSH16i8");
    } else {
      add(a_);
      finish(row_.stem, "16", a_.isMemory() ? "rmm" : letter(a_));
    }
  }

  void unary() {
    if (mnemonic_ == Mnemonic::Imul && count_ > 1) {
      multiplyByConstant(count_ == 2 ? a_ : b_, count_ == 2 ? b_ : c_);
      return;
    }
    require(count_ == 1 && isLocation(a_), "one general register or memory operand");
    const bool hasOneByte = (mnemonic_ == Mnemonic::Inc || mnemonic_ == Mnemonic::Dec) && a_.isRegister() && isWord(a_);
    add(a_);
    finish(row_.stem, bits(a_), letter(a_), hasOneByte ? "_alt" : "");
  }

  void multiplyByConstant(const Operand &source, const Operand &factor) {
    require(isGeneral(a_) && isLocation(source) && factor.isImmediate() && bits(a_, source) == "16",
            "one operand, or a word register, an optional source and a constant");
    add(a_);
    add(source);
    if (isShort(factor))
      addShortImmediate(factor);
    else
      add(factor);
    finish("IMUL16r", letter(source), isShort(factor) ? "i8" : "i");
  }

  void shift() {
    require(count_ == 2 && isLocation(a_) && (is(b_, Reg::CL) || b_.isImmediate()),
            "a general register or memory, and then CL or a constant");
    std::string_view count = b_.isRegister() ? "CL" : "1";
    add(a_);
    if (b_.isImmediate() && b_ != imm(1)) {
      addImmediate(b_, 1);
      count = "i";
    }
    finish(row_.stem, bits(a_), letter(a_), count);
  }

  bool hasLabel() const { return a_.isImmediate() && !a_.value.isNumber() && a_.value.part != Value::Part::Segment; }

  void branch() {
    require(count_ == 1 && hasLabel() && size_ != distance::Far, "a label in the same segment");
    if (!form_) {
      emitRelative(row_.opcode, 1, size_ != distance::Short);
      return;
    }
    if (mnemonic_ <= Mnemonic::Jg)
      emit({rowOf(inverse(mnemonic_)).opcode, 3});
    else
      emit({row_.opcode, 2, shortJump, 3}); // LOOP and JCXZ have no inverse.
    emitRelative(rowOf(Mnemonic::Jmp).opcode, 2, false);
  }

  void transfer() {
    const bool isFar = size_ == distance::Far;
    const bool isCall = mnemonic_ == Mnemonic::Call;
    require(count_ == 1 && (a_.isImmediate() ? hasLabel() || (isFar && a_.value.isNumber())
                                             : isLocation(a_) && (isFar ? a_.isMemory() : isWord(a_))),
            "a label, a word register, or a word or doubleword of memory");
    if (!a_.isImmediate()) {
      add(a_);
      finish(isFar ? "FAR" : "", row_.stem, "16", letter(a_));
    } else if (isFar && isCall && context_.isInSameSegment(a_.value.symbol) && !context_.unit[a_.value.symbol].isWeak) {
      emit({0x0E}); // PUSH CS: with a near call it is a byte shorter, and needs no relocation.
      emitRelative(row_.opcode, 2, false);
    } else if (isFar) {
      Value destination = a_.value;
      destination.part = Value::Part::Far;
      emit({uint8_t(isCall ? 0x9A : 0xEA)});
      emitField({.value = destination, .size = 4});
    } else if (isCall || form_ || a_.mode == keepsNearForm) {
      emitRelative(row_.opcode, 2, false);
    } else {
      emitRelative(shortJump, 1, size_ != distance::Short);
    }
  }

  void returnFrom() {
    require(!count_ || (count_ == 1 && a_.isImmediate()), "an optional count of bytes");
    const bool pops = count_ && a_ != imm(0);
    if (pops)
      addImmediate(a_, 2);
    finish(row_.stem, pops ? "I16" : "16");
  }

  void interrupt() {
    require(count_ == 1 && a_.isImmediate(), "a constant");
    if (a_ != imm(3))
      addImmediate(a_, 1);
    finish(a_ == imm(3) ? "INT3" : "INT");
  }

  void port() {
    const bool reads = mnemonic_ == Mnemonic::In;
    const Operand &data = reads ? a_ : b_;
    const Operand &number = reads ? b_ : a_;
    require(count_ == 2 && isAccumulator(data) && (is(number, Reg::DX) || number.isImmediate()),
            "AL or AX for the data, and DX or a constant byte for the port");
    if (number.isImmediate())
      addImmediate(number, 1);
    finish(row_.stem, bits(data), letter(a_), letter(b_));
  }

  void adjust() {
    require(!count_ || (count_ == 1 && a_.isImmediate()), "an optional base");
    addImmediate(count_ ? a_ : imm(10), 1);
    finish(row_.stem);
  }

  void enter() {
    require(count_ == 2 && a_.isImmediate() && b_.isImmediate(), "a size and a level");
    addImmediate(a_, 2);
    addImmediate(b_, 1);
    finish(row_.stem);
  }

  void table() {
    require(count_ == 1 && a_.isMemory(), "an address");
    add(a_);
    finish(row_.stem);
  }

  void system() {
    require(count_ == 1 && isLocation(a_) && isWord(a_), "a word register or memory operand");
    add(a_);
    finish(row_.stem, mnemonic_ == Mnemonic::Str && a_.isRegister() ? "16" : "", letter(a_));
  }

  void loadRights() {
    require(count_ == 2 && isGeneral(a_) && isLocation(b_) && bits(a_, b_) == "16", "a word register and a word");
    add(a_);
    add(b_);
    finish(row_.stem, "r", letter(b_));
  }

  void adjustRights() {
    require(count_ == 2 && isLocation(a_) && isGeneral(b_) && bits(a_, b_) == "16", "a word and a word register");
    add(a_);
    add(b_);
    finish(row_.stem, letter(a_), "r");
  }

  static constexpr uint8_t shortJump = 0xEB;

  Llvm &llvm_;
  const assembler::Encoder::Context &context_;
  const Row &row_;
  Mnemonic mnemonic_;
  const Operand &a_, &b_, &c_;
  size_t count_;
  unsigned size_, form_;
  llvm::SmallVector<MachineCode::Argument, 8> arguments_;
  uint32_t immediateBytes_ = 0;
  Encoding result_;
};

class Encoder final : public assembler::Encoder {
public:
  explicit Encoder(Cpu cpu)
      : assembler::Encoder({.bigEndian = false, .addressBytes = 2, .instructionAlignment = 1, .padding = "\x90"}),
        cpu_(cpu) {}

  Encoding encode(const Instruction &instruction, unsigned form, const Context &context) override {
    requireCpu(instruction, cpu_);
    if (!llvm_)
      llvm_.emplace();
    return Statement(*llvm_, instruction, form, context).encode();
  }

private:
  Cpu cpu_;
  std::optional<Llvm> llvm_;
};

} // namespace

std::unique_ptr<assembler::Encoder> makeEncoder(Cpu cpu) { return std::make_unique<Encoder>(cpu); }

} // namespace segue::i8086
