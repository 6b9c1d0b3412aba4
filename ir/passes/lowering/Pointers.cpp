// Pointers that carry a segment become two plain integers: an offset, on which arithmetic is done, and the segment.
//
// Arithmetic on a huge pointer leaves it normalized, with the smallest offset that names its address. Whatever follows
// it, up to almost a whole segment, can then be reached without a carry.
#include "ir/Match.h"
#include "ir/analysis/Ranges.h"
#include "ir/passes/lowering/Lowerer.h"

namespace segue::ir::lowering {

namespace {

bool isHuge(const Value *pointer) { return pointer->type().space() == AddressSpace::Huge; }

/// Keeps constants together, so that the words of one value share a base.
Value *addToOffset(Lowerer &lowerer, Value *offset, Value *bytes) {
  using namespace pattern;
  Value *base = nullptr;
  Constant *earlier = nullptr;
  if (isa<Constant>(bytes) && match(offset, add(bind(base), bind(earlier))))
    return lowerer.binary(Opcode::Add, base, lowerer.binary(Opcode::Add, earlier, bytes));
  return lowerer.binary(Opcode::Add, offset, bytes);
}

/// Moves whole paragraphs from `offset`, a word or a signed double word, into the segment.
Words normalize(Lowerer &lowerer, Value *offset, Value *segment) {
  const unsigned shift = lowerer.layout().segmentShift;
  Value *paragraphs = lowerer.resize(lowerer.shift(Opcode::LShr, offset, shift), lowerer.word(), false);
  Value *rest = lowerer.binary(Opcode::And, lowerer.resize(offset, lowerer.word(), false), (1 << shift) - 1);
  return {rest, lowerer.binary(Opcode::Add, segment, paragraphs)};
}

Words addToHuge(Lowerer &lowerer, Words pointer, Value *bytes) {
  const unsigned shift = lowerer.layout().segmentShift;
  if (const auto *step = dyn_cast<Constant>(bytes)) {
    // Paragraphs go straight to the segment. What is left is so small that a word holds it, if the offset is low.
    const int64_t rest = step->signedValue() & ((1 << shift) - 1);
    if (llvm::isUIntN(lowerer.word().bits(), quickRange(pointer[0]).unsignedMax() + rest)) {
      Value *segment = lowerer.binary(Opcode::Add, pointer[1], step->signedValue() >> shift);
      return normalize(lowerer, lowerer.binary(Opcode::Add, pointer[0], rest), segment);
    }
  }
  return normalize(lowerer, lowerer.binary(Opcode::Add, lowerer.resize(pointer[0], bytes->type(), false), bytes),
                   pointer[1]);
}

Value *linearAddress(Lowerer &lowerer, Value *pointer) {
  const Words words = lowerer.words(pointer);
  const Type type = twiceOf(lowerer.word());
  Value *start = lowerer.shift(Opcode::Shl, lowerer.resize(words[1], type, false), lowerer.layout().segmentShift);
  return lowerer.binary(Opcode::Add, start, lowerer.resize(words[0], type, false));
}

Value *offsetOf(Lowerer &lowerer, Value *pointer) {
  return pointer->type().hasSegment() ? lowerer.words(pointer)[0]
                                      : lowerer.convert(Opcode::PtrToInt, pointer, lowerer.word());
}

} // namespace

Value *lowerReinterpretation(Lowerer &lowerer, Instruction &conversion) {
  if (!lowerer.isWide(conversion.type()) && !lowerer.isWide(conversion.operand(0)->type()))
    return nullptr;
  return lowerer.join(lowerer.words(conversion.operand(0)), conversion.type());
}

Value *lowerPointerCast(Lowerer &lowerer, Instruction &conversion) {
  Value *pointer = conversion.operand(0);
  const Type from = pointer->type(), to = conversion.type();
  if (!to.hasSegment())
    return from.hasSegment() ? lowerer.convert(Opcode::IntToPtr, offsetOf(lowerer, pointer), to) : nullptr;
  if (from.hasSegment())
    return lowerer.join(lowerer.words(pointer), to);
  return lowerer.join({offsetOf(lowerer, pointer), lowerer.segmentOf(from.space())}, to);
}

Value *lowerPointerAdd(Lowerer &lowerer, Instruction &add) {
  if (!add.type().hasSegment())
    return nullptr;
  const Words words = lowerer.words(add.operand(0));
  if (isHuge(&add))
    return lowerer.join(addToHuge(lowerer, words, add.operand(1)), add.type());
  return lowerer.join({addToOffset(lowerer, words[0], add.operand(1)), words[1]}, add.type());
}

Value *lowerPointerDifference(Lowerer &lowerer, Instruction &difference) {
  const auto position = [&](Value *pointer) {
    Value *number = isHuge(pointer) ? linearAddress(lowerer, pointer) : offsetOf(lowerer, pointer);
    return lowerer.resize(number, difference.type(), false);
  };
  Value *a = position(difference.operand(0));
  return lowerer.binary(Opcode::Sub, a, position(difference.operand(1)));
}

Value *lowerPointerCompare(Lowerer &lowerer, Instruction &compare) {
  const Predicate predicate = compare.attributes.predicate;
  const bool withNull = isZero(compare.operand(0)) || isZero(compare.operand(1));
  const auto number = [&](Value *pointer) {
    if (isHuge(pointer) && !(isEquality(predicate) && withNull))
      return linearAddress(lowerer, pointer);
    return isEquality(predicate) ? lowerer.join(lowerer.words(pointer), twiceOf(lowerer.word()))
                                 : offsetOf(lowerer, pointer);
  };
  Value *a = number(compare.operand(0));
  return lowerer.compare(asUnsigned(predicate), a, number(compare.operand(1)));
}

Value *accessibleAddress(Lowerer &lowerer, Value *address, uint64_t bytes) {
  if (!address->type().hasSegment())
    return address;
  Words words = lowerer.words(address);
  if (isHuge(address) && !llvm::isUIntN(lowerer.word().bits(), quickRange(words[0]).unsignedMax() + bytes - 1))
    words = normalize(lowerer, words[0], words[1]);
  if (const Instruction *segment = as(Opcode::Segment, words[1])) {
    const auto space = AddressSpace(segment->attributes.immediate);
    if (space == AddressSpace::Near || space == AddressSpace::Stack)
      return lowerer.convert(Opcode::IntToPtr, words[0], lowerer.layout().pointer(space));
  }
  const Type far = lowerer.layout().pointer(AddressSpace::Far);
  return address->type() == far ? address : lowerer.join(words, far);
}

} // namespace segue::ir::lowering
