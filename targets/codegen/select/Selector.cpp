#include "targets/codegen/select/Selector.h"

#include <llvm/Support/ErrorHandling.h>

#include "ir/analysis/Loops.h"
#include "ir/analysis/Order.h"

namespace segue::codegen {

using ir::Opcode;

ir::Value *strip(ir::Value *value) {
  while (auto *instruction = ir::dyn_cast<ir::Instruction>(value)) {
    switch (instruction->opcode()) {
    case Opcode::Trunc:
    case Opcode::Bitcast:
    case Opcode::PtrToInt:
    case Opcode::IntToPtr:
    case Opcode::PointerCast: value = instruction->operand(0); continue;
    case Opcode::Part:
      if (const ir::Instruction *join = ir::as(Opcode::Join, instruction->operand(0))) {
        value = join->operand(instruction->attributes.immediate);
        continue;
      }
      return value;
    default: return value;
    }
  }
  return value;
}

ir::Value *wordOf(ir::Value *value, unsigned index) {
  const ir::Instruction *join = ir::as(Opcode::Join, value);
  return join ? join->operand(index) : value;
}

std::optional<int64_t> numberOf(ir::Value *value) {
  const auto *constant = ir::dyn_cast<ir::Constant>(strip(value));
  if (!constant)
    return std::nullopt;
  if (value->type().isBoolean())
    return constant->unsignedValue() & 1;
  return llvm::SignExtend64(constant->unsignedValue(), value->type().bits());
}

bool feedsPhi(const ir::Instruction &instruction) {
  return llvm::any_of(instruction.users(), [](const ir::Instruction *user) { return user->is(Opcode::Phi); });
}

Selector::Selector(Context &context, Function &function)
    : context_(context),
      function_(function),
      wordBytes_(context.module.layout().wordBits / 8),
      source_(*function.source),
      names_(source_.instructionLimit()),
      argumentNames_(source_.arguments().size()),
      absorbed_(source_.instructionLimit()),
      epochs_(source_.instructionLimit()) {}

void Selector::run() {
  std::optional<ir::Dominators> dominators;
  std::optional<ir::Loops> loops;
  if (context_.optimizes()) {
    dominators_ = &dominators.emplace(source_);
    loops_ = &loops.emplace(source_, *dominators);
  }
  order_ = dominators_ ? dominators_->order().vec() : ir::reversePostOrder(source_);
  buildBlocks();
  for (ir::Block *block : llvm::reverse(order_))
    selectBlock(*block);
  selectEntry();
  for (Block &block : function_.blocks)
    std::ranges::reverse(block.instructions);
  defineSharedConstants();
}

/// A load that was folded into a user below such a step would keep the old pointer alive.
static bool stepsPastLoad(const ir::Instruction &step) {
  const ir::Instruction *load = step.is(Opcode::Add) || step.is(Opcode::PtrAdd) ? step.previous() : nullptr;
  return load && load->is(Opcode::Load) && feedsPhi(step) && !step.operand(1)->tracksUses() &&
         strip(wordOf(load->operand(0), 0)) == step.operand(0);
}

void Selector::selectBlock(ir::Block &block) {
  unsigned epoch = 0;
  for (const ir::Instruction &instruction : block) {
    epochs_[instruction.id()] = epoch;
    epoch += instruction.hasSideEffects() || stepsPastLoad(instruction);
  }
  for (ir::Instruction &instruction : llvm::reverse(block)) {
    current_ = &instruction;
    if (instruction.isTerminator())
      selectTerminator(instruction);
    else if (instruction.is(Opcode::Call))
      selectCall(instruction);
    else if (instruction.is(Opcode::Phi))
      break;
    else if (!absorbed_[instruction.id()] && (instruction.hasSideEffects() || names_[instruction.id()]))
      select(instruction);
    flush(blockOf_[block.id()]);
  }
}

void Selector::flush(BlockId block) {
  std::ranges::move(llvm::reverse(emitted_), std::back_inserter(function_.blocks[block].instructions));
  emitted_.clear();
}

Instruction &Selector::emit(const Family &family, unsigned size, std::initializer_list<Operand> operands) {
  return emitted_.emplace_back(&family, size, Condition(), family.clobbers, current_->location, operands);
}

void Selector::copy(Virtual to, Virtual from) {
  const RegisterFile &registers = context_.backend.registers();
  emit(*registers.move, std::max(function_.virtuals[to].bytes, registers.smallestSlot), {write(to), read(from)});
}

void Selector::loadSegment(Virtual /*result*/, ir::AddressSpace /*space*/) {
  llvm::reportFatalInternalError("a target without segments was asked for one");
}

/// The words of one value have consecutive names.
Virtual Selector::nameOf(ir::Value *value, unsigned index) {
  const auto *argument = ir::dyn_cast<ir::Argument>(value);
  Virtual &first = argument ? argumentNames_[argument->index()] : names_[ir::cast<ir::Instruction>(value)->id()];
  if (!first) {
    first = function_.virtuals.size();
    for (unsigned word = 0; word < wordCount(value->type()); ++word)
      temporary(sizeOf(value->type()));
  }
  return first + index;
}

Virtual Selector::resultOf(ir::Instruction &instruction, unsigned index) { return nameOf(&instruction, index); }

bool Selector::isWanted(const ir::Instruction &instruction, unsigned index) const {
  const Virtual first = names_[instruction.id()];
  return first && first + index < wanted_.size() && wanted_[first + index];
}

ir::Instruction *Selector::otherHalfOfDivision(ir::Instruction &division) const {
  static constexpr std::array<std::array<Opcode, 2>, 4> pairs{{{Opcode::SDiv, Opcode::SRem},
                                                               {Opcode::UDiv, Opcode::URem},
                                                               {Opcode::SDivWide, Opcode::SRemWide},
                                                               {Opcode::UDivWide, Opcode::URemWide}}};
  constexpr unsigned reach = 12;
  ir::Instruction *other = division.previous();
  // Nothing in between may need the earlier half, which moves down to here.
  for (unsigned steps = 0; other && steps < reach && !other->hasSideEffects(); ++steps, other = other->previous())
    for (const auto &pair : pairs)
      if (other->opcode() != division.opcode() && llvm::is_contained(pair, other->opcode()) &&
          llvm::is_contained(pair, division.opcode()) && llvm::equal(other->operands(), division.operands())) {
        for (const ir::Instruction *between = other->next(); between != &division; between = between->next())
          if (llvm::is_contained(between->operands(), other))
            return nullptr;
        return isWanted(*other) ? other : nullptr;
      }
  return nullptr;
}

} // namespace segue::codegen
