// Instruction selection for the 68000. Its parts are in the files named beside them.
#pragma once

#include "targets/codegen/select/Selector.h"
#include "targets/m68k/codegen/Families.h"

namespace segue::m68k {

class Selector final : public codegen::Selector {
public:
  using codegen::Selector::Selector;

private:
  using Operand = codegen::Operand;
  using Virtual = codegen::Virtual;
  using Address = codegen::Address;

  // Selector.cpp: operands, memory and calls.
  void select(ir::Instruction &instruction) override;
  bool accepts(const Address &address) const override;
  Operand memory(const Address &address) override;
  void loadAddress(Virtual result, const Address &address) override;
  void loadImmediate(Virtual result, const Operand &constant, unsigned bytes) override;
  void push(ir::Value *word, unsigned bytes) override;
  void pushCopy(ir::Value *address, unsigned bytes) override;
  codegen::Instruction &call(ir::Instruction &call, const codegen::Interface &interface) override;
  void jumpThroughTable(ir::Value *index) override;
  /// The word that `value` extends with its sign, if it is such a long.
  static ir::Value *extendedWord(ir::Value *value);
  /// What to choose by in place of `index`: the word that it extends, if it does.
  static ir::Value *switchIndex(ir::Value *index);
  /// Whether constants are best loaded before the loop: not if there are too many here for the registers.
  bool sharesConstants();
  /// `operand`, or a register that holds it if it is a constant that is cheaper so.
  Operand economical(const Operand &operand, unsigned size);
  void selectStore(ir::Instruction &store);
  bool selectUpdate(ir::Instruction &store);

  // Arithmetic.cpp
  /// Emits `family` on a copy of `value`, and gives the copy.
  Virtual change(const Family &family, unsigned size, Virtual value, std::optional<Operand> source = {});
  void finish(ir::Instruction &instruction, Virtual value) { copy(resultOf(instruction), value); }
  /// How many of its low bytes its users look at.
  static unsigned neededBytes(const ir::Instruction &instruction);
  std::pair<ir::Value *, ir::Value *> ordered(ir::Instruction &instruction);
  void selectSum(ir::Instruction &sum);
  void emitSum(bool subtracts, unsigned size, const Operand &destination, const Operand &source);
  void selectWideSum(ir::Instruction &sum);
  void selectBitwise(ir::Instruction &operation);
  void emitBitwise(ir::Opcode opcode, unsigned size, const Operand &destination, const Operand &source);
  bool selectPair(ir::Instruction &operation);
  void selectExtension(ir::Instruction &extension);
  Virtual zeroExtended(const Operand &source, unsigned from, unsigned to);
  Virtual signExtended(ir::Value *value, unsigned to);
  void selectShift(ir::Instruction &shift);
  Virtual shiftedBy(const Family &family, unsigned size, Virtual value, unsigned count);
  Virtual shiftedLeft(Virtual value, unsigned size, unsigned count);
  Virtual shiftedRight(Virtual value, unsigned size, unsigned count, bool isSigned, unsigned needed);
  Virtual rotatedLeft(Virtual value, unsigned size, unsigned count);
  void selectProduct(ir::Instruction &product);
  void selectDivision(ir::Instruction &division);

  // Comparisons.cpp
  codegen::Condition compare(ir::Predicate predicate, ir::Value *a, ir::Value *b) override;
  /// Emits a comparison, with the condition that it leaves in the flags.
  codegen::Instruction &emitComparison(ir::Predicate predicate, ir::Value *a, ir::Value *b);
  codegen::Instruction &emitTest(ir::Predicate predicate, ir::Value *value);
  codegen::Instruction *emitBitTest(ir::Value *value);
  std::optional<codegen::Condition> countDown(ir::Predicate predicate, ir::Value *a, ir::Value *b);
  void selectTruth(ir::Instruction &comparison, Virtual result, unsigned bytes, uint8_t view);

  ir::Block *countedBlock_ = nullptr;
  bool hasFewConstants_ = false;
};

} // namespace segue::m68k
