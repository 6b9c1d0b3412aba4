// Cheaper forms of multiplication and division for operands of known range, and of some common formulas.
#include "ir/Builder.h"
#include "ir/MachineModel.h"
#include "ir/Match.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/lowering/Division.h"
#include "ir/passes/lowering/Lowerer.h"
#include "ir/passes/lowering/MultiplyPlan.h"
#include "ir/passes/narrowing/Narrowing.h"

namespace segue::ir {

namespace {

using namespace pattern;
using enum Opcode;

/// An instruction with two operands, and what is known of them.
struct Subject : Builder {
  Subject(Instruction &instruction, const Ranges &ranges, const PassContext &context)
      : Builder(&instruction),
        instruction(instruction),
        context(context),
        half(lowering::halfOf(instruction.type())),
        a(instruction.operand(0)),
        b(instruction.operand(1)),
        rangeA(ranges.at(a, block())),
        rangeB(ranges.at(b, block())) {}

  bool fitsHalf(const Range &range, bool isSigned) const {
    return isSigned ? range.fitsSigned(half.bits()) : range.fitsUnsigned(half.bits());
  }
  /// Whether only its form for half the width is selected.
  bool prefers(Opcode wide) const {
    return !context.model.selects({instruction.opcode(), instruction.type().bits()}) &&
           context.model.selects({wide, half.bits()});
  }
  Value *cut(Value *value) { return resize(value, half, false); }
  /// Spells out that an operand is short, since legalization looks only at instructions.
  void expose(unsigned index, const Range &range) {
    for (const bool isSigned : {false, true})
      if (fitsHalf(range, isSigned)) {
        if (!fitsHalf(quickRange(instruction.operand(index), 1), isSigned))
          instruction.setOperand(index, resize(cut(instruction.operand(index)), instruction.type(), isSigned));
        return;
      }
  }

  Instruction &instruction;
  const PassContext &context;
  Type half;
  Value *a, *b;
  Range rangeA, rangeB;
};

/// Whether it multiplies a word by a constant that will become shifts, and may meanwhile be stepped or narrowed.
bool isCheapChain(const Subject &s) {
  const auto *factor = dyn_cast<Constant>(s.b);
  if (!factor || factor->isZero() || s.instruction.type().bits() > s.layout().wordBits)
    return false;
  const bool forSize = s.context.forSize();
  const Cost chain =
      MultiplyPlan(s.context.model, s.instruction.type().bits(), forSize).chainCost(factor->signedValue());
  return chain.weight(forSize) < s.context.model.cost({UMulWide, s.half.bits(), factor->signedValue()}).weight(forSize);
}

/// mul (ext a), (ext b)  ->  mulwide a, b
Value *multiplyHalves(Subject &s) {
  if (!s.prefers(UMulWide) || isCheapChain(s))
    return nullptr;
  for (const bool isSigned : {false, true})
    if (s.fitsHalf(s.rangeA, isSigned) && s.fitsHalf(s.rangeB, isSigned))
      return s.compute(isSigned ? SMulWide : UMulWide, s.instruction.type(), {s.cut(s.a), s.cut(s.b)});
  s.expose(0, s.rangeA);
  s.expose(1, s.rangeB);
  return nullptr;
}

uint64_t magnitude(int64_t value) { return value < 0 ? -uint64_t(value) : value; }

/// div a, (ext b)  ->  ext (divwide a, b), if the quotient fits as well.
Value *divideByHalf(Subject &s) {
  Division kind = Division::of(s.instruction);
  kind.isSigned &= !s.rangeA.isNonNegative() || !s.rangeB.isNonNegative();
  kind.isWide = true;
  if (!s.prefers(kind.opcode()) || (isa<Constant>(s.b) && cast<Constant>(s.b)->bits().abs().isPowerOf2()))
    return nullptr;
  uint64_t dividend = s.rangeA.unsignedMax(), divisor = s.rangeB.unsignedMin();
  if (kind.isSigned) {
    dividend = std::max(magnitude(s.rangeA.signedMin()), magnitude(s.rangeA.signedMax()));
    divisor = std::min(s.rangeB.unsignedMin(), s.rangeB.mask() - s.rangeB.unsignedMax() + 1);
  }
  if (!s.fitsHalf(s.rangeB, kind.isSigned) ||
      !llvm::isUIntN(s.half.bits() - unsigned(kind.isSigned), dividend / std::max<uint64_t>(divisor, 1))) {
    s.expose(1, s.rangeB);
    return nullptr;
  }
  return s.resize(s.compute(kind.opcode(), s.half, {s.a, s.cut(s.b)}), s.instruction.type(), kind.isSigned);
}

/// urem a, b  ->  a < b ? a : a - b, if the quotient is at most 1.
Value *divideBySubtracting(Subject &s) {
  const bool isPower = isa<Constant>(s.b) && cast<Constant>(s.b)->bits().isPowerOf2();
  if (Division::of(s.instruction).isSigned || isPower || s.rangeA.unsignedMax() / 2 >= s.rangeB.unsignedMin())
    return nullptr;
  Value *exceeds = s.compare(Predicate::Uge, s.a, s.b);
  return s.instruction.is(UDiv) ? s.resize(exceeds, s.a->type(), false)
                                : s.select(exceeds, s.binary(Sub, s.a, s.b), s.a);
}

/// Whether shifting left by `left` and right by `right` moves every bit one way or the other.
bool complete(Value *left, Value *right, unsigned bits) {
  const auto *a = dyn_cast<Constant>(left), *b = dyn_cast<Constant>(right);
  if (a && b)
    return a->bits().ult(bits) && b->bits().ult(bits) && a->unsignedValue() + b->unsignedValue() == bits;
  Value *count = nullptr;
  return match(right, sub(number(bits), is(left))) ||
         (match(left, bitAnd(bind(count), number(bits - 1))) &&
          match(right, bitAnd(sub(either(number(0), number(bits)), either(is(count), is(left))), number(bits - 1))));
}

/// (x << n) | (x >> (width - n))  ->  rotl x, n
Value *findRotation(Instruction &merge, const MachineModel &model) {
  Value *x = nullptr, *left = nullptr, *right = nullptr;
  const unsigned bits = merge.type().bits();
  if (!match(&merge, operation(merge.opcode(), oneUse(shl(bind(x), bind(left))), oneUse(lshr(is(x), bind(right))))) ||
      !complete(left, right, bits) || lowering::isOdd(merge.type()))
    return nullptr;
  // By a count of zero, the two sides are equal and not disjoint.
  const bool isConstant = isa<Constant>(left);
  if (!isConstant && (!merge.is(Or) || !model.selects({RotateLeft, bits})))
    return nullptr;
  return Builder(&merge).binary(RotateLeft, x, left);
}

/// (x & a) | (~x & b)  ->  b ^ (x & (a ^ b))
Value *chooseBits(Instruction &merge) {
  Value *x = nullptr, *a = nullptr, *b = nullptr;
  if (!match(&merge, operation(merge.opcode(), oneUse(bitAnd(oneUse(bitNot(bind(x))), bind(b))),
                               oneUse(bitAnd(is(x), bind(a))))))
    return nullptr;
  Builder builder(&merge);
  return builder.binary(Xor, builder.binary(And, builder.binary(Xor, a, b), x), b);
}

/// a * (2^n - f) + b * f  ->  (a << n) + (b - a) * f
Value *interpolate(Instruction &sum) {
  Value *a = nullptr, *b = nullptr, *f = nullptr;
  Constant *whole = nullptr;
  if (!match(&sum, add(oneUse(mul(oneUse(sub(bind(whole), bind(f))), bind(a))), oneUse(mul(is(f), bind(b))))) ||
      !whole->bits().isPowerOf2() || sum.type().bits() > sum.function().module().layout().wordBits)
    return nullptr;
  Builder builder(&sum);
  Value *change = builder.binary(Mul, builder.binary(Sub, b, a), f);
  return builder.binary(Add, builder.binary(Shl, a, whole->bits().logBase2()), change);
}

/// (x << a) op (y << b)  ->  ((x << (a - b)) op y) << b, where each bit of a shift takes time.
Value *shareShift(Instruction &merge, const MachineModel &model) {
  Value *x = nullptr, *y = nullptr;
  Constant *a = nullptr, *b = nullptr;
  const unsigned bits = merge.type().bits();
  if (!match(&merge, operation(merge.opcode(), oneUse(shl(bind(x), bind(a))), oneUse(shl(bind(y), bind(b))))) ||
      !model.selects({Shl, bits}) || bits > model.fastestBits || a->bits().uge(bits) || b->bits().uge(bits))
    return nullptr;
  if (a->unsignedValue() < b->unsignedValue()) {
    std::swap(x, y);
    std::swap(a, b);
  }
  const auto extra = int64_t(a->unsignedValue() - b->unsignedValue());
  if (extra != 0 && model.cost({Shl, bits, extra}).cycles >= model.cost({Shl, bits, a->signedValue()}).cycles)
    return nullptr;
  Builder builder(&merge);
  return builder.binary(Shl, builder.binary(merge.opcode(), builder.binary(Shl, x, extra), y), b);
}

Value *simplifyMerge(Instruction &merge, const MachineModel &model) {
  Value *result = findRotation(merge, model);
  result = result ? result : chooseBits(merge);
  result = result ? result : shareShift(merge, model);
  return result ? result : interpolate(merge);
}

bool isCostly(const Instruction &instruction) {
  return instruction.has(trait::Binary) && (instruction.is(Mul) || instruction.has(trait::MayTrap)) &&
         instruction.type().bits() <= 64 && !lowering::isOdd(instruction.type());
}

Value *cheapen(Subject subject) {
  if (subject.instruction.is(Mul))
    return multiplyHalves(subject);
  Value *result = divideBySubtracting(subject);
  return result ? result : divideByHalf(subject);
}

} // namespace

bool cheapenArithmetic(Function &function, const PassContext &context) {
  std::vector<Instruction *> costly, merges;
  for (Block &block : function)
    for (Instruction &instruction : block) {
      if (isCostly(instruction))
        costly.push_back(&instruction);
      else if (instruction.is(Or) || instruction.is(Xor) || instruction.is(Add))
        merges.push_back(&instruction);
    }
  const unsigned limit = function.instructionLimit();
  if (!costly.empty()) {
    const Dominators dominators(function);
    const Ranges ranges(function, dominators);
    for (Instruction *instruction : costly)
      if (Value *result = cheapen({*instruction, ranges, context}))
        instruction->replaceAndErase(result);
  }
  for (Instruction *merge : merges)
    if (Value *result = simplifyMerge(*merge, context.model))
      merge->replaceAndErase(result);
  return function.instructionLimit() != limit;
}

} // namespace segue::ir
