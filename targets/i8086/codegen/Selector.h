// Instruction selection for the 8086.
#pragma once

#include "targets/codegen/select/Selector.h"
#include "targets/i8086/codegen/Families.h"
#include "targets/i8086/codegen/Frame.h"

namespace segue::i8086 {

class Selector final : public codegen::Selector {
public:
  Selector(codegen::Context &context, codegen::Function &function, const Options &options);

private:
  using Address = codegen::Address;
  using Condition = codegen::Condition;
  using Family = codegen::Family;
  using Operand = codegen::Operand;
  using Virtual = codegen::Virtual;
  using Words = llvm::SmallVector<Virtual, 3>; ///< The least significant first.

  // Selector.cpp
  void select(ir::Instruction &instruction) override;
  void loadImmediate(Virtual result, const Operand &constant, unsigned bytes) override;
  void selectExtension(ir::Instruction &extension);
  /// Emits an instruction whose first operand changes `value`, and returns the result: `result`, or a new name.
  Virtual change(const Family &family, unsigned size, Virtual value, std::optional<Operand> second = {},
                 Virtual result = 0);
  /// Like inRegister, but does a load here rather than where it stood.
  Virtual fetch(ir::Value *value);
  /// The low byte of `value`, wherever it can be had without computing `value` itself.
  Operand lowByteOf(ir::Value *value, bool mayBeMemory = true);
  Operand secondOperand(ir::Value *value, unsigned size, bool mayBeMemory = true);
  static Operand highByte(Operand word);
  static Operand fixed(Reg reg);

  // Arithmetic.cpp
  void selectArithmetic(ir::Instruction &instruction);
  void selectWideArithmetic(ir::Instruction &instruction);
  bool selectOnOneByte(ir::Instruction &instruction, ir::Value *a, ir::Value *b);
  void operate(ir::Opcode opcode, unsigned size, const Operand &target, const Operand &source);
  bool selectUpdate(ir::Instruction &store);
  void selectMultiply(ir::Instruction &instruction);
  void selectDivide(ir::Instruction &instruction);

  // Shifts.cpp
  void selectShift(ir::Instruction &shift);
  Virtual shiftBy(ir::Opcode opcode, unsigned size, ir::Value *value, unsigned count);
  Virtual repeatShift(const Family &family, unsigned size, Virtual value, unsigned count);
  Virtual signOf(Virtual value);
  Words shiftWide(ir::Instruction &shift, Words words, unsigned count);
  Words rotateWide(Words words, unsigned count);
  void shiftThrough(std::span<Virtual> words, const Family &first, unsigned count);
  Virtual joinBytes(const Operand &low, const Operand &high, bool highFirst);
  Virtual widenByte(const Operand &byte, bool isSigned);
  Virtual inByteRegister(const Operand &byte);
  Virtual inHighByte(const Operand &byte);

  // Comparisons.cpp
  Condition compare(ir::Predicate predicate, ir::Value *a, ir::Value *b) override;
  Condition compareWide(ir::Predicate predicate, ir::Value *a, ir::Value *b);
  bool testBits(ir::Value *value);
  void setIf(Virtual result, ir::Instruction &comparison, int truth);
  void jumpThroughTable(ir::Value *index) override;

  // Memory.cpp
  bool accepts(const Address &address) const override;
  Operand memory(const Address &address) override;
  void loadAddress(Virtual result, const Address &address) override;
  void loadSegment(Virtual result, ir::AddressSpace space) override;
  bool hasOneSegment() const override { return options_.model == MemoryModel::Tiny; }
  Virtual segmentValue(ir::Value *segment);
  Virtual segmentOf(ir::Value *pointer);
  void selectLoad(ir::Instruction &load);
  bool selectFarLoad(ir::Instruction &load);
  bool selectAccessAndStep(ir::Instruction &step);
  void selectStore(ir::Instruction &store);
  void selectFill(ir::Instruction &fill);
  void copyBlock(Virtual offset, Virtual segment, ir::Value *source, const Operand &length);
  Operand blockLength(const Operand &length);
  void selectStackOperation(ir::Instruction &instruction);

  // Calls.cpp
  void push(ir::Value *word, unsigned bytes) override;
  void pushCopy(ir::Value *address, unsigned bytes) override;
  codegen::Instruction &call(ir::Instruction &call, const codegen::Interface &interface) override;
  Operand farPointerInMemory(ir::Value *pointer);

  const Options &options_;
  const Frame frame_;
  Virtual dataSegment_ = 0; ///< DGROUP, if DS is being allocated.
  codegen::SlotId calleeSlot_ = codegen::noSlot;
};

} // namespace segue::i8086
