// Comparisons, and the operators that choose what to evaluate.
#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {

using enum ExprKind;
using ir::Predicate;

namespace {

Predicate predicateOf(Operator op, const Type &operands) {
  using enum Predicate;
  const size_t index = size_t(op) - size_t(Operator::Less);
  if (operands.isFloating())
    return std::array{FLt, FGt, FLe, FGe, FEq, FNe}[index];
  return operands.isSigned ? std::array{Slt, Sgt, Sle, Sge, Eq, Ne}[index]
                           : std::array{Ult, Ugt, Ule, Uge, Eq, Ne}[index];
}

/// What `code` was converted from, if that is zero exactly when `code` is.
const Expr *unwidened(const Expr *code) {
  while (code->is(Convert) && code->operand()->type->isFloating() == code->type->isFloating() &&
         (code->type->isBool() || code->type->bits >= code->operand()->type->bits))
    code = code->operand();
  return code;
}

bool testsForZero(const Expr &code) {
  return code.is(Compare) && isEquality(code.op) && code.operand(1)->is(Integer) && !code.operand(1)->integer;
}

} // namespace

ir::Value *FunctionLowering::isNonzero(ir::Value *scalar, bool wanted) {
  // A huge pointer need not be normalized to be tested for null.
  if (scalar->type().space() == ir::AddressSpace::Huge)
    scalar = castTo(scalar, abi_.pointer(ir::AddressSpace::Far));
  const Predicate predicate = scalar->type().isFloat() ? Predicate::FNe : Predicate::Ne;
  return emit_.compare(wanted ? predicate : ir::inverse(predicate), scalar, emit_.constant(scalar->type(), 0));
}

ir::Value *FunctionLowering::comparison(const Expr &code) {
  if (testsForZero(code))
    return isNonzero(value(*unwidened(code.operand(0))), code.op == Operator::NotEqual);
  ir::Value *a = value(*code.operand(0)), *b = value(*code.operand(1));
  emit_.location = code.location;
  const Predicate predicate = predicateOf(code.op, *code.operand(0)->type);
  return isa<ir::Constant>(a) ? emit_.compare(ir::swapped(predicate), b, a) : emit_.compare(predicate, a, b);
}

void FunctionLowering::branch(const Expr &condition, ir::Block *ifTrue, ir::Block *ifFalse) {
  const Expr &code = *unwidened(&condition);
  if (testsForZero(code)) {
    if (code.op == Operator::Equal)
      std::swap(ifTrue, ifFalse);
    return branch(*code.operand(0), ifTrue, ifFalse);
  }
  switch (code.kind) {
  case LogicalAnd:
  case LogicalOr: {
    ir::Block *second = emit_.newBlock();
    branch(*code.operand(0), code.is(LogicalAnd) ? second : ifTrue, code.is(LogicalAnd) ? ifFalse : second);
    emit_.enter(second);
    return branch(*code.operand(1), ifTrue, ifFalse);
  }
  case Conditional:
    return either(*code.operand(0), [&](bool truth) { branch(*code.operand(truth ? 1 : 2), ifTrue, ifFalse); });
  case Comma:
  case Let: prepare(code); return branch(*code.operands().back(), ifTrue, ifFalse);
  case Compare: return emit_.branchOn(comparison(code), ifTrue, ifFalse);
  default: return emit_.branchOn(isNonzero(value(code)), ifTrue, ifFalse);
  }
}

/// Builds each arm where `condition` has that truth.
void FunctionLowering::either(const Expr &condition, llvm::function_ref<void(bool)> arm) {
  ir::Block *ifTrue = emit_.newBlock(), *ifFalse = emit_.newBlock(), *end = emit_.newBlock();
  branch(condition, ifTrue, ifFalse);
  for (const bool truth : {true, false}) {
    emit_.enter(truth ? ifTrue : ifFalse);
    arm(truth);
    emit_.goTo(end);
  }
  emit_.enter(end);
}

ir::Value *FunctionLowering::chosenValue(const Expr &code) {
  const ir::Type type = abi_.typeOf(code.type);
  llvm::SmallVector<std::pair<ir::Value *, ir::Block *>, 2> arrivals;
  either(code.is(Conditional) ? *code.operand(0) : code, [&](bool truth) {
    ir::Value *result = code.is(Conditional) ? value(*code.operand(truth ? 1 : 2)) : emit_.constant(type, truth);
    if (emit_.isReachable())
      arrivals.emplace_back(result, emit_.block());
  });
  if (arrivals.size() < 2)
    return arrivals.empty() ? globals_.module.undefined(type) : arrivals.front().first;
  ir::Instruction *merged = emit_.phi(type);
  for (const auto &[result, from] : arrivals)
    merged->addIncoming(result, from);
  return merged;
}

} // namespace segue::frontend
