// Floating point in software: everything but negation calls a helper.
#include "ir/passes/lowering/Lowerer.h"

namespace segue::ir::lowering {

namespace {

/// A helper's result stands to zero as its operands do to each other, and fails the test if they are unordered.
struct Comparison {
  Predicate asked;
  const char *helper;
  Predicate test;
};

constexpr Predicate unordered = Predicate(uint8_t(Predicate::Float) | uint8_t(Predicate::Unordered));
constexpr std::array comparisons{
    Comparison{Predicate::FEq, "eq", Predicate::Eq},  Comparison{Predicate::FLt, "lt", Predicate::Slt},
    Comparison{Predicate::FLe, "le", Predicate::Sle}, Comparison{Predicate::FGt, "gt", Predicate::Sgt},
    Comparison{Predicate::FGe, "ge", Predicate::Sge}, Comparison{unordered, "unord", Predicate::Ne},
};

/// Helpers take and give integers of 32 bits or more.
Type helperInteger(Type type) { return Type::integer(std::max(32U, type.bits())); }

} // namespace

Value *lowerFloatArithmetic(Lowerer &lowerer, Instruction &arithmetic) {
  const Type type = arithmetic.type();
  if (arithmetic.is(Opcode::FNeg)) {
    Words words = lowerer.words(arithmetic.operand(0));
    words.back() = lowerer.binary(Opcode::Xor, words.back(), llvm::minIntN(words.back()->type().bits()));
    return lowerer.join(words, type);
  }
  if (!lowerer.isFinal)
    return nullptr;
  const std::string name(spelling(arithmetic.opcode()).substr(1));
  return lowerer.callHelper(name + Lowerer::modeOf(type) + "3", type, {arithmetic.operand(0), arithmetic.operand(1)});
}

Value *lowerFloatCompare(Lowerer &lowerer, Instruction &compare) {
  if (!lowerer.isFinal)
    return nullptr;
  const Predicate predicate = compare.attributes.predicate;
  Value *a = compare.operand(0), *b = compare.operand(1);
  for (const auto &[asked, helper, test] : comparisons) {
    if (predicate != asked && predicate != inverse(asked))
      continue;
    const Type type = Type::integer(lowerer.model.helperIntBits);
    Value *order = lowerer.callHelper(helper + Lowerer::modeOf(a->type()) + "2", type, {a, b});
    return lowerer.compare(predicate == asked ? test : inverse(test), order, lowerer.constant(type, 0));
  }
  Value *result = lowerer.constant(Type::boolean(), 0);
  for (const Predicate outcome : {Predicate::FLt, Predicate::FEq, Predicate::FGt, unordered})
    if ((uint8_t(predicate) & uint8_t(outcome)) == uint8_t(outcome))
      result = lowerer.binary(Opcode::Or, result, lowerer.compare(outcome, a, b));
  return result;
}

Value *lowerFloatConversion(Lowerer &lowerer, Instruction &conversion) {
  if (!lowerer.isFinal)
    return nullptr;
  Value *value = conversion.operand(0);
  const Type from = value->type(), to = conversion.type();
  if (conversion.is(Opcode::FloatCast)) {
    const std::string name = from.bits() < to.bits() ? "extend" : "trunc";
    return lowerer.callHelper(name + Lowerer::modeOf(from) + Lowerer::modeOf(to) + "2", to, value);
  }
  const bool isSigned = conversion.is(Opcode::SIntToFloat) || conversion.is(Opcode::FloatToSInt);
  const Type integer = helperInteger(from.isFloat() ? to : from);
  // A short unsigned number fits the signed helper, which the program probably links anyway.
  const bool needsUnsigned = !isSigned && (integer == from || integer == to);
  if (to.isFloat()) {
    const std::string name = needsUnsigned ? "floatun" : "float";
    return lowerer.callHelper(name + Lowerer::modeOf(integer) + Lowerer::modeOf(to), to,
                              lowerer.resize(value, integer, isSigned));
  }
  const std::string name = needsUnsigned ? "fixuns" : "fix";
  return lowerer.resize(lowerer.callHelper(name + Lowerer::modeOf(from) + Lowerer::modeOf(integer), integer, value), to,
                        false);
}

} // namespace segue::ir::lowering
