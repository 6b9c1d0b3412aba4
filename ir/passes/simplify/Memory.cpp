// Rules for addresses and accesses. An address becomes cast (ptradd (ptradd base, index), constant), and an access then
// drops the cast: that is how a far access to a near or stack object becomes near.
#include "ir/analysis/Aliases.h"
#include "ir/passes/simplify/Rules.h"

namespace segue::ir::rules {
namespace {

using enum Opcode;

/// (p + c1) + c2  ->  p + (c1 + c2);  (p + c) + x  ->  (p + x) + c
Value *offsetGoesOut(Rewriter &r, Instruction &i) {
  Value *p = nullptr, *x = i.operand(1);
  Constant *c = nullptr;
  if (!match(i.operand(0), ptrAdd(bind(p), bind(c))))
    return nullptr;
  if (isa<Constant>(x)) {
    Value *total = r.binary(Add, c, x);
    return isStepOf(i.operand(0), p) && !match(total, number(0)) ? nullptr : r.ptrAdd(p, total);
  }
  return isHuge(p) || isStepOf(i.operand(0), p) ? nullptr : r.ptrAdd(r.ptrAdd(p, x), c);
}

/// p + (x + c)  ->  (p + x) + c
Value *splitIndex(Rewriter &r, Instruction &i) {
  Value *x = nullptr;
  Constant *c = nullptr;
  if (isHuge(&i) || !match(i.operand(1), add(bind(x), bind(c))) || isStepOf(i.operand(1), x))
    return nullptr;
  return r.ptrAdd(r.ptrAdd(i.operand(0), x), c);
}

/// cast p + x  ->  cast (p + x)
Value *castGoesOut(Rewriter &r, Instruction &i) {
  Value *p = uncast(i.operand(0));
  if (!p || isHuge(&i) || p->type().hasSegment())
    return nullptr;
  return r.convert(PointerCast, r.ptrAdd(p, i.operand(1)), i.type());
}

/// (p + x) - p  ->  x;  (p + x) - (p + y)  ->  x - y
Value *subtractOffsets(Rewriter &r, Instruction &i) {
  Value *p = nullptr, *x = nullptr, *y = nullptr, *q = i.operand(1);
  if (!match(i.operand(0), ptrAdd(bind(p), bind(x))) || x->type() != i.type())
    return nullptr;
  if (p == q)
    return x;
  return match(q, ptrAdd(is(p), bind(y))) ? r.binary(Sub, x, y) : nullptr;
}

/// Within an object of less than half a segment, a difference of pointers fits a signed word.
Value *narrowDifference(Rewriter &r, Instruction &i) {
  const Type word = r.layout().word();
  const auto isInSmallObject = [&](Value *pointer) {
    const uint64_t size = sizeOf(AddressParts(pointer).base);
    return size != 0 && llvm::isUIntN(word.bits() - 1, size);
  };
  if (i.type().bits() <= word.bits() || isHuge(i.operand(0)) || llvm::none_of(i.operands(), isInSmallObject))
    return nullptr;
  return r.convert(SExt, r.compute(PtrDiff, word, {i.operand(0), i.operand(1)}), i.type());
}

Value *accessUncast(Rewriter &r, Instruction &i) {
  for (Use &use : i.operandUses().first(i.is(MemCopy) ? 2 : 1))
    if (Value *p = uncast(use.get()); p && !p->type().hasSegment())
      return r.replace(use, p);
  return nullptr;
}

/// The pointer that `references` make up, if a load of `type` at `offset` reads just that.
Value *referencedAddress(Rewriter &r, llvm::ArrayRef<Reference> references, uint64_t offset, Type type) {
  const Reference &first = references.front();
  if (!type.isPointer() || first.position != offset || first.part != Reference::Part::Offset ||
      references.size() != (type.hasSegment() ? 2 : 1))
    return nullptr;
  if (type.hasSegment() && (references[1].part != Reference::Part::Segment || references[1].target != first.target ||
                            references[1].addend != first.addend))
    return nullptr;
  const auto isCode = [](Type each) { return each.space() >= AddressSpace::NearCode; };
  if (first.target->type() != type && (r.isLegal || isCode(type) != isCode(first.target->type())))
    return nullptr;
  return r.convert(PointerCast, r.ptrAdd(first.target, first.addend), type);
}

/// A load from a known place in a constant is its initial value.
Value *loadConstant(Rewriter &r, Instruction &i) {
  const AddressParts parts(i.operand(0));
  const auto *variable = dyn_cast<Variable>(parts.base);
  if (i.attributes.isVolatile || !variable || !variable->readOnly || !variable->isFinal() || variable->tentative ||
      !parts.indices.empty() || parts.segment || !isDereferenceable(i.operand(0), i.type().bytes()))
    return nullptr;
  const uint64_t start = parts.offset & llvm::maxUIntN(parts.offsetBits), size = i.type().bytes();
  const unsigned word = r.layout().word().bytes();
  const auto overlapping =
      llvm::ArrayRef(std::to_address(llvm::partition_point(
                         variable->references, [&](const Reference &each) { return each.position + word <= start; })),
                     std::to_address(variable->references.end()))
          .take_while([&](const Reference &each) { return each.position < start + size; });
  if (!overlapping.empty())
    return referencedAddress(r, overlapping, start, i.type());
  APInt bits(i.type().bits(), 0);
  for (uint64_t byte = 0; byte < size && start + byte < variable->bytes.size(); ++byte)
    bits.insertBits(variable->bytes[start + byte], 8 * (r.layout().bigEndian ? size - 1 - byte : byte), 8);
  return r.constant(i.type(), bits);
}

/// A write of nothing, of a value that was never set, or of a block onto itself.
Value *dropIdleWrite(Rewriter &r, Instruction &i) {
  const bool idle =
      i.is(Store) ? isa<Undefined>(i.operand(1)) : match(i.operand(2), number(0)) || i.operand(0) == i.operand(1);
  return idle && !i.attributes.isVolatile ? r.nothing() : nullptr;
}

constexpr auto rules = std::to_array<Rule>({
    {on(PtrAdd), castGoesOut},
    {on(PtrAdd), offsetGoesOut},
    {on(PtrAdd), splitIndex},
    {on(PtrDiff), subtractOffsets},
    {on(PtrDiff), narrowDifference},
    {on(Load, Store, MemCopy, MemSet), accessUncast},
    {on(Load), loadConstant},
    {on(Store, MemCopy, MemSet), dropIdleWrite},
});

} // namespace

std::span<const Rule> memoryRules() { return rules; }

} // namespace segue::ir::rules
