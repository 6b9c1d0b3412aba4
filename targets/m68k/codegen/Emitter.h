// Writes an allocated function as 68000 instructions.
//
// From the top down, a frame holds the arguments, the return address, the saved registers, the old frame pointer if
// there is one, and the locals. Most functions have none, and reach their slots through the stack pointer.
#pragma once

#include <map>

#include "targets/codegen/Emitter.h"
#include "targets/m68k/Options.h"
#include "targets/m68k/codegen/Families.h"

namespace segue::m68k {

class Emitter final : public codegen::Emitter {
public:
  Emitter(codegen::Context &context, codegen::Function &function, const Options &options);

private:
  using Machine = codegen::Instruction;

  // Frames.cpp
  void prologue() override;
  void epilogue() override;
  bool hasShortEpilogue() const override;
  void findStackDepths();
  int64_t stackEffect(const Machine &instruction) const;
  void checkStack();
  void moveStack(int64_t bytes);
  void moveRegisters(bool saves);
  /// May first load one of the frame's scratch registers.
  Operand slotAddress(const codegen::Operand &operand);

  // Emitter.cpp
  size_t instructions(std::span<const Machine> rest) override;
  void jump(SymbolId target) override;
  void branch(codegen::Condition condition, SymbolId target) override;
  void put(Mnemonic mnemonic, unsigned size, const Operand &source = {}, const Operand &destination = {});
  void putLabel(SymbolId symbol);
  void flush();
  /// The last instruction of the piece, unless a label follows it.
  Instruction *lastWritten();
  Operand convert(const codegen::Operand &operand);
  void write(const Machine &instruction);
  void foldBase(size_t position, const Machine &user);
  void simple(const Machine &instruction);
  void comparison(const Machine &instruction);
  void wide(const Machine &instruction);
  void zeroExtend(const Machine &instruction);
  void extendWord(const Machine &instruction);
  void spreadSign(const Machine &instruction);
  void twice(const Machine &instruction);
  void push(const Machine &instruction);
  void pushBlock(const Machine &instruction);
  void call(const Machine &instruction);
  void jumpThroughTable(const Machine &instruction);
  void changeStack(const Machine &instruction);

  /// Layout may copy a jump through a table. All copies of a larger one share the first's code.
  static constexpr size_t largestCopiedTable = 32;

  const Options &options_;
  std::map<std::pair<std::vector<codegen::BlockId>, uint8_t>, SymbolId> dispatches_; ///< By table and register.
  bool hasFramePointer_;
  bool isHandler_;
  uint16_t saved_;
  /// How many bytes of arguments have been pushed: now, and at the start of each block.
  int64_t depth_ = 0;
  std::vector<int64_t> depths_;
  unsigned scratchUsed_ = 0;
  /// Whether a distance within the function may pass 16 bits.
  bool isLong_ = false;
  SourceLocation where_;
  std::vector<assembler::Item> pending_;
};

} // namespace segue::m68k
