// Writes allocated 8086 code as assembly.
#pragma once

#include "targets/codegen/Emitter.h"
#include "targets/i8086/codegen/Families.h"
#include "targets/i8086/codegen/Frame.h"

namespace segue::i8086 {

class Emitter final : public codegen::Emitter {
public:
  Emitter(codegen::Context &context, codegen::Function &function, const Options &options);

private:
  using Code = std::span<const codegen::Instruction>;

  // Prologue.cpp
  void prologue() override;
  void epilogue() override;
  bool hasShortEpilogue() const override;
  void enterHandler();
  void checkStack();
  void callRuntime(Mnemonic how, llvm::StringRef name);
  llvm::SmallVector<Reg, 9> savedRegisters() const;
  bool savesEverything() const;
  bool hasFrame() const { return function_.usesSlots || function_.hasDynamicStack; }
  int argumentsFromBp() const;

  // Emitter.cpp
  size_t instructions(Code rest) override;
  void jump(SymbolId target) override { put(Mnemonic::Jmp, 0, label(target)); }
  void branch(codegen::Condition condition, SymbolId target) override;
  bool combinePair(Code rest);
  void plain(const codegen::Instruction &instruction, bool flagsLive);
  void pseudo(const codegen::Instruction &instruction, bool flagsLive);
  void move(unsigned size, const Operand &to, const Operand &from);
  void clear(unsigned size, const Operand &target, bool flagsLive);
  void step(const codegen::Instruction &instruction);
  void loadFar(const codegen::Instruction &instruction);
  void setIf(const codegen::Instruction &instruction);
  void shiftLoop(const codegen::Instruction &instruction);
  void accessAndStep(const codegen::Instruction &instruction);
  void blockOperation(const codegen::Instruction &instruction, Mnemonic byByte, Mnemonic byWord);
  void call(const codegen::Instruction &instruction);

  Operand operand(const codegen::Operand &source, unsigned size) const;
  Operand operand(const codegen::Instruction &instruction, unsigned index) const {
    return operand(instruction.operands[index], instruction.size);
  }
  static Reg registerAt(codegen::Place place);
  void put(Mnemonic mnemonic, unsigned size = 0, Operand a = {}, Operand b = {}, Operand c = {}) {
    add(i8086::instruction(mnemonic, size, a, b, c));
  }

  const Options &options_;
  const Frame frame_;
  const bool isFar_;
  /// The block's last instruction, if it is held back because LOOP or JCXZ may do its work.
  const codegen::Instruction *counterTest_ = nullptr;
};

} // namespace segue::i8086
