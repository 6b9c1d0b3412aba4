// A strict 68000.
#pragma once

#include <array>

#include "utils/simulator/m68k/Alu.h"
#include "utils/simulator/m68k/Memory.h"

namespace segue::simulator::m68k {

enum Register { D0 = 0, A0 = 8, SP = 15 };
enum Vector : unsigned { ZeroDivide = 5, CheckFailed, OverflowTrap, PrivilegeViolation, Trace, Trap0 = 32 };

class Cpu {
public:
  static constexpr u16 supervisorBit = 0x2000, traceBit = 0x8000;

  explicit Cpu(Memory &memory) : memory_(memory), decoder_(buildDecoder()) {}

  // Executes one instruction. Throws Stop for a forbidden one and AccessFault for a bad access.
  void step();

  // Does what RTE does, at no cost.
  void leaveService();

  u16 status() const { return system_ | alu_.pack(); }
  void setStatus(u16 value); // Swaps the stack pointers if the mode changes.
  bool supervisor() const { return system_ & supervisorBit; }

  // The address of the instruction executed last, for messages.
  std::string location() const { return "PC=" + hex(startPc_, 6); }

  std::array<u32, 16> reg{}; // D0-D7, then A0-A7.
  u32 inactiveStack = 0;
  u32 pc = 0;
  u64 cycles = 0;
  u64 instructions = 0;

private:
  using Handler = void (*)(Cpu &);
  static std::vector<Handler> buildDecoder();

  // Fields of the opcode.
  bool bit(unsigned n) const { return opcode_ >> n & 1; }
  unsigned lowRegister() const { return opcode_ & 7; }
  unsigned highRegister() const { return opcode_ >> 9 & 7; }
  unsigned quickValue() const { return highRegister() ? highRegister() : 8; }
  Size sizeField() const { return Size(1 << (opcode_ >> 6 & 3)); }
  Mode modeField() const { return modeOf(opcode_ >> 3 & 7, lowRegister()); }
  bool conditionHolds() const { return alu_.satisfies(opcode_ >> 8 & 15); }

  // Bus accesses and operands. These count their own cycles.
  inline u32 fetch(Size size);
  inline u32 load(u32 address, Size size);
  inline void store(u32 address, Size size, u32 value);
  inline void push(u32 value, Size size);
  inline u32 pop(Size size);
  inline u32 indexed(u32 base);
  inline Operand resolve(Mode mode, unsigned number, Size size);
  inline Operand effectiveAddress(Size size);
  Operand dataRegister(Size size) const { return {DataRegister, size, highRegister()}; }
  inline u32 read(const Operand &operand);
  inline void write(const Operand &operand, u32 value);
  void combine(AluOp op, const Operand &target, const Operand &source);

  // Instructions.
  template <AluOp op> void toRegister();
  template <AluOp op> void fromRegister();
  template <AluOp op> void immediate();
  template <AluOp op> void quick();
  template <AluOp op> void toAddressRegister();
  template <AluOp op> void multiPrecision();
  template <AluOp op> void negate();
  template <AluOp op> void logicToStatus();
  void compareMemory();
  void clear();
  void complement();
  void test();
  void testAndSet();
  void extendSign();
  void swapHalves();
  void multiply();
  void divide();
  void shiftRegister();
  void shiftMemory();
  void bitOperation();
  template <Size size> void move();
  void moveQuick();
  void loadMultiple();
  void storeMultiple();
  void movePeripheral();
  void moveFromStatus();
  void moveToStatus();
  void moveUserStack();
  void exchange();
  void loadAddress();
  void pushAddress();
  void link();
  void unlink();
  void setOnCondition();
  void branch();
  void decrementAndBranch();
  void jump();
  void returnFromSubroutine();
  void returnAndRestore();
  void trap();
  void trapOnOverflow();
  void check();
  void reset();
  void noOperation() {}
  void stop() { reject("STOP instruction"); }
  void illegal() { reject("not a 68000 instruction"); }

  void raise(unsigned vector);
  bool privileged(); // Raises the exception if not.
  void writeStatus(u16 value, bool whole);
  [[noreturn]] void reject(const std::string &reason) const;

  Memory &memory_;
  std::vector<Handler> decoder_; // Indexed by opcode.
  Alu alu_;
  u16 system_ = supervisorBit; // The upper byte of the status register.
  u16 opcode_ = 0;
  u32 startPc_ = 0;
};

} // namespace segue::simulator::m68k
