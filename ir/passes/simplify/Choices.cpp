// Rules for phis, selects and branches, and for values that were never set.
#include "ir/Fold.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/simplify/Rules.h"

namespace segue::ir::rules {
namespace {

using enum Opcode;

/// An operand that was never set may as well be zero, which folds.
Value *undefinedIsZero(Rewriter &r, Instruction &i) {
  for (Use &use : i.operandUses())
    if (isa<Undefined>(use.get()))
      return r.replace(use, r.constant(use.get()->type(), 0));
  return nullptr;
}

/// A phi of one value is that value. Undefined ones count as equal to it if it is available everywhere.
Value *trivialPhi(Rewriter &r, Instruction &i) {
  if (Value *only = onlyIncoming(i))
    return only;
  Value *only = r.module().undefined(i.type());
  for (Value *incoming : i.operands()) {
    if (incoming == &i || incoming == only || isa<Undefined>(incoming))
      continue;
    if (!isa<Undefined>(only) || isa<Instruction>(incoming))
      return nullptr;
    only = incoming;
  }
  return only;
}

/// Whether `i` takes one variable, which comes first.
bool hasOneVariable(const Instruction &i) { return i.operandCount() == 1 || isa<Constant>(i.operand(1)); }

/// What `i` folds to if its first operand is `value`, or null.
Value *foldFor(const Rewriter &r, const Instruction &i, Value *value) {
  llvm::SmallVector<Value *, 2> operands(i.operands());
  operands[0] = value;
  return isa<Constant>(value) ? fold(r.module(), i.opcode(), i.type(), operands, i.attributes) : nullptr;
}

/// op (select c, k1, k2)  ->  select c, op k1, op k2
Value *foldIntoSelect(Rewriter &r, Instruction &i) {
  const Instruction *choice = as(Select, i.operand(0));
  if (!choice || !hasOneVariable(i) || !(choice->hasOneUse() || i.is(Compare)) ||
      (i.type().bits() > choice->type().bits() && i.type().bits() > r.layout().wordBits))
    return nullptr;
  Value *a = foldFor(r, i, choice->operand(1)), *b = foldFor(r, i, choice->operand(2));
  return a && b ? r.select(choice->operand(0), a, b) : nullptr;
}

/// op (phi k1, k2...)  ->  phi op k1, op k2...  A test for zero also folds into extended truth values.
Value *foldIntoPhi(Rewriter &r, Instruction &i) {
  const Instruction *phi = as(Phi, i.operand(0));
  if (!phi || !phi->hasOneUse() || !hasOneVariable(i) || i.type().bits() > phi->type().bits() ||
      (i.is(Compare) && phi->block() != i.block()))
    return nullptr;
  const bool testsZero = i.is(Compare) && isEquality(i.attributes.predicate) && match(i.operand(1), number(0));
  const auto isTruth = [&](Value *value) { return testsZero && match(value, oneUse(zext(operation(Compare, any())))); };
  if (!llvm::all_of(phi->operands(), [&](Value *value) { return foldFor(r, i, value) || isTruth(value); }))
    return nullptr;
  Instruction *folded = Builder(phi->block()).phi(i.type());
  for (auto [incoming, from] : llvm::zip(phi->operands(), phi->blocks())) {
    Value *value = foldFor(r, i, incoming);
    if (!value)
      value = Builder(cast<Instruction>(incoming)).compare(i.attributes.predicate, incoming, i.operand(1));
    folded->addIncoming(value, from);
  }
  return folded;
}

/// select c, 1, 0  ->  zext c, and the like
Value *selectTruth(Rewriter &r, Instruction &i) {
  const bool inverted = match(i.operand(1), number(0));
  Value *nonzero = i.operand(inverted ? 2 : 1);
  if (!i.type().isInteger() || !match(i.operand(inverted ? 1 : 2), number(0)) ||
      !match(nonzero, either(number(1), number(-1))))
    return nullptr;
  return r.resize(inverted ? r.invert(i.operand(0)) : i.operand(0), i.type(), !match(nonzero, number(1)));
}

/// select (a == b), a, b  ->  b
Value *selectEqual(Rewriter &, Instruction &i) {
  Predicate predicate{};
  Value *a = i.operand(1), *b = i.operand(2);
  if (isa<Undefined>(a) || isa<Undefined>(b))
    return isa<Undefined>(a) ? b : a;
  if (!i.type().isInteger() ||
      !match(i.operand(0), either(compare(predicate, is(a), is(b)), compare(predicate, is(b), is(a)))) ||
      !isEquality(predicate))
    return nullptr;
  return predicate == Predicate::Eq ? b : a;
}

/// Choosing on !c is choosing the other way on c.
Value *chooseOnOpposite(Rewriter &r, Instruction &i) {
  Value *condition = nullptr;
  if (!match(i.operand(0), bitNot(bind(condition))))
    return nullptr;
  if (i.is(Select))
    return r.select(condition, i.operand(2), i.operand(1));
  Block *ifTrue = i.blocks()[0];
  i.setBlock(0, i.blocks()[1]);
  i.setBlock(1, ifTrue);
  return r.replace(i.operandUses()[0], condition);
}

constexpr uint64_t integerOperations =
    on(Add, Sub, Mul, And, Or, Xor, Shl, LShr, AShr, SDiv, UDiv, SRem, URem, Compare, Trunc, ZExt, SExt);

constexpr auto rules = std::to_array<Rule>({
    {integerOperations | on(Bitcast, PtrToInt, IntToPtr, Branch, Switch), undefinedIsZero},
    {on(Phi), trivialPhi},
    {integerOperations, foldIntoSelect, early},
    {integerOperations, foldIntoPhi},
    {on(Select), selectTruth, early},
    {on(Select), selectEqual},
    {on(Select, Branch), chooseOnOpposite},
});

} // namespace

std::span<const Rule> choiceRules() { return rules; }

} // namespace segue::ir::rules
