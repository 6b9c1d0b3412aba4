// The simplifier's rewrite rules. Each only ever moves towards the canonical form of docs/ir.md, so rewriting ends.
#pragma once

#include <span>

#include "ir/Builder.h"
#include "ir/Match.h"
#include "ir/analysis/Ranges.h"

namespace segue::ir::rules {

using namespace pattern;
using llvm::APInt;

/// Inserts before the instruction that is being rewritten.
class Rewriter : public Builder {
public:
  Rewriter(Instruction *position, bool legal, llvm::SmallVectorImpl<Value *> &released)
      : Builder(position), isLegal(legal), released_(released) {}

  using Builder::binary;
  using Builder::constant;
  Constant *constant(Type type, const APInt &bits) const { return module().constant(type, bits); }
  Value *binary(Opcode opcode, Value *a, const APInt &b, const Attributes &attributes = {}) {
    return binary(opcode, a, constant(a->type(), b), attributes);
  }
  Value *negate(Value *value) { return binary(Opcode::Sub, constant(value->type(), 0), value); }
  /// The opposite of an i1, or null if legal IR cannot say it.
  Value *invert(Value *condition);

  /// Changes an operand in place, and returns its user.
  Instruction *replace(Use &use, Value *value) {
    released_.push_back(use.get());
    use.set(value);
    return use.user();
  }
  /// What a rule returns to erase an instruction that has no result.
  Value *nothing() const { return module().undefined(Type::none()); }

  bool isLegal;

private:
  llvm::SmallVectorImpl<Value *> &released_;
};

struct Rule {
  enum class Stage : uint8_t { Any, BeforeLegalization };

  uint64_t opcodes;
  /// Returns the replacement, the instruction itself if it was changed in place, or null if the rule does not fit.
  Value *(*apply)(Rewriter &, Instruction &);
  Stage stage = Stage::Any;
};

inline constexpr Rule::Stage early = Rule::Stage::BeforeLegalization;
constexpr uint64_t on(auto... opcodes) { return ((uint64_t(1) << std::to_underlying(opcodes)) | ...); }

std::span<const Rule> arithmeticRules();
std::span<const Rule> bitRules();
std::span<const Rule> castRules();
std::span<const Rule> choiceRules();
std::span<const Rule> comparisonRules();
std::span<const Rule> memoryRules();

/// The second operand, if it is a constant.
inline const APInt *constantOperand(const Instruction &instruction) {
  const auto *constant = dyn_cast<Constant>(instruction.operand(1));
  return constant ? &constant->bits() : nullptr;
}

/// Whether `next` is what the phi `current` becomes. Reaching past it to `current` would keep both alive.
inline bool isStepOf(const Value *next, Value *current) {
  const Instruction *phi = as(Opcode::Phi, current);
  return phi && llvm::is_contained(phi->operands(), next);
}

/// A shift count that is constant and less than `width`.
inline auto count(unsigned &amount, unsigned width) {
  return [&amount, width](Value *value) {
    const auto *constant = dyn_cast<Constant>(value);
    amount = constant ? constant->bits().getLimitedValue(width) : width;
    return amount < width;
  };
}

} // namespace segue::ir::rules
