// Turns an allocated function into assembly. This walks the blocks and places labels and jumps; a target derives from
// it to write the instructions.
#pragma once

#include "targets/codegen/Context.h"

namespace segue::codegen {

class Emitter {
public:
  Emitter(Context &context, Function &function)
      : context_(context), function_(function), piece_(*context.pieceOf(*function.source)) {}
  Emitter(const Emitter &) = delete;
  Emitter &operator=(const Emitter &) = delete;
  virtual ~Emitter() = default;

  void run();

protected:
  virtual void prologue() = 0;
  virtual void epilogue() = 0;
  /// Whether the epilogue is no longer than a jump to it.
  virtual bool hasShortEpilogue() const = 0;
  /// Emits the first of `rest`, which runs to the end of the block, and perhaps some that follow; returns how many.
  /// A value in memory has become a memory operand with a slot and no mode.
  virtual size_t instructions(std::span<const Instruction> rest) = 0;
  virtual void jump(assembler::SymbolId target) = 0;
  virtual void branch(Condition condition, assembler::SymbolId target) = 0;

  template <class Content> void add(Content content) { piece_.add(std::move(content), location_); }
  assembler::SymbolId labelOf(BlockId block) const { return labels_[block]; }
  /// Of the current block's jump table, which will follow the function's code.
  assembler::SymbolId tableLabel();
  /// Whether anything in `rest`, or the block's branch, reads the flags as they are before `rest`.
  bool flagsAreLive(std::span<const Instruction> rest) const;

  Context &context_;
  Function &function_;
  assembler::Piece &piece_;
  const Block *block_ = nullptr;

private:
  void leave(BlockId id);

  std::vector<assembler::SymbolId> labels_;
  std::vector<std::pair<const std::vector<BlockId> *, assembler::SymbolId>> tables_;
  assembler::SymbolId sharedEpilogue_ = assembler::SymbolId::None;
  SourceLocation location_;
};

} // namespace segue::codegen
