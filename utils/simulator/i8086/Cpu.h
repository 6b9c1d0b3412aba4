// A strict 8086, optionally with the 80186's instructions and an 8087.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "utils/simulator/i8086/Alu.h"
#include "utils/simulator/i8086/Coprocessor.h"
#include "utils/simulator/i8086/Timing.h"

namespace segue::simulator::i8086 {

// All in encoding order.
enum WordRegister { AX, CX, DX, BX, SP, BP, SI, DI };
enum ByteRegister { AL, CL, DL, BL, AH, CH, DH, BH };
enum SegmentRegister { ES, CS, SS, DS };

constexpr u16 floatingBus = 0xFFFF; // What every port reads as.
constexpr const char *undefined = "undefined instruction";

enum class Model { I8086, I80186 };

class Cpu {
public:
  Cpu(Memory &memory, Model model) : memory_(memory), model_(model) {}

  // Executes one instruction with its prefixes and repetitions. Throws Stop for a forbidden one.
  void step();

  // Does what IRET does, at no cost.
  void leaveService();

  // Whether a hardware interrupt may come before the next instruction.
  bool interruptible() const;
  void takeInterrupt(u8 vector);
  u32 linearAddress() const { return seg[CS] * 16u + ip; }

  u8 byteRegister(unsigned index) const { return u8(reg[index & 3] >> (index & 4) * 2); }
  void setByteRegister(unsigned index, u8 value) {
    u16 &word = reg[index & 3];
    word = u16(index & 4 ? (word & 0x00FF) | value << 8 : (word & 0xFF00) | value);
  }

  // CS:IP of the instruction executed last, for messages.
  std::string location() const { return hex(startCs_, 4) + ":" + hex(startIp_, 4); }

  std::array<u16, 8> reg{};
  std::array<u16, 4> seg{};
  u16 ip = 0;
  Flags flags;
  Timing timing;
  std::optional<Coprocessor> coprocessor;
  std::function<void(u16 port, u8 value)> onOutput;
  std::function<bool()> onHalt; // Waits for an interrupt, and returns whether there will be one.
  u64 instructions = 0;

private:
  // Instruction stream.
  u8 fetchByte() { return memory_.byte(seg[CS], ip++); }
  inline u16 fetchWord();
  inline u16 fetchImmediate(bool word);
  inline void fetchModRm();
  inline void fetchMemoryModRm();
  unsigned regField() const { return operands_.modRm >> 3 & 7; }
  bool inMemory() const { return operands_.modRm < 0xC0; }

  // Operands, at the current instruction's width unless the name says otherwise.
  u16 dataSegment(SegmentRegister usual = DS) const { return seg[override_.value_or(usual)]; }
  inline u16 loadWord(u16 segment, u16 offset);
  inline void storeWord(u16 segment, u16 offset, u16 value);
  inline u16 load(u16 segment, u16 offset);
  inline void store(u16 segment, u16 offset, u16 value);
  inline u16 readRegister(unsigned index) const;
  inline void writeRegister(unsigned index, u16 value);
  inline u16 readOperand();
  inline void writeOperand(u16 value);
  inline void push(u16 value);
  inline u16 pop();
  Alu alu() { return Alu(flags, operands_.word); }
  Form byOperand(Form registerForm) const { return variantIf(inMemory(), registerForm); }

  // Instructions. Each returns the form to be charged.
  Form execute(u8 opcode);
  Form execute186(u8 opcode);
  Form arithmetic(u8 opcode);
  Form arithmeticImmediate(u8 opcode);
  Form unaryGroup();
  Form incrementGroup();
  Form shift(unsigned count, Form form);
  Form multiply(bool isSigned);
  Form divide(bool isSigned);
  Form decimalAdjust(bool subtract);
  Form asciiAdjust(bool subtract);
  Form asciiMultiply();
  Form asciiDivide();
  Form moveSegment(bool toSegment);
  Form loadFarPointer(SegmentRegister target);
  Form exchange();
  Form branchIf(bool condition, Form form);
  Form returnFrom(bool far, u16 argumentBytes, Form form);
  Form string(u8 opcode, Form single, Form repeated);
  Form enter();
  Form escape(u8 opcode);
  Form output(u16 port, Form form);
  void stringElement(u8 opcode);
  void jumpFar(u16 segment, u16 offset);
  void callFar(u16 segment, u16 offset);
  void interrupt(u8 vector);
  Form raise(u8 vector, Form interrupted);
  [[noreturn]] void reject(const std::string &reason) const;

  enum class Repeat : u8 { No, WhileNotZero, WhileZero };

  Memory &memory_;
  Model model_;
  u16 startCs_ = 0, startIp_ = 0;
  u8 opcode_ = 0;
  u64 coprocessorDone_ = 0; // The cycle at which it finishes its instruction.
  std::optional<SegmentRegister> override_;
  Repeat repeat_ = Repeat::No;
  Operands operands_;
  u16 operandSegment_ = 0, operandOffset_ = 0;
};

} // namespace segue::simulator::i8086
