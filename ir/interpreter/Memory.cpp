#include "ir/interpreter/Memory.h"

namespace segue::ir::interpreter {
namespace {

constexpr uint64_t segmentSize = 0x10000, segmentedSize = 0x110000, flatSize = 0x1000000;
constexpr uint64_t codeSegment = 0x0100, dataSegment = 0x1000, stackSegment = 0x2000, firstFarSegment = 0x3000;
/// Nothing lies this near to a null pointer.
constexpr uint64_t nullGuard = 16;
constexpr uint8_t rubbish = 0xA5;

} // namespace

Memory::Memory(Module &module, bool separateStack)
    : layout_(module.layout()),
      separateStack_(separateStack && layout_.isSegmented()),
      bytes_(layout_.isSegmented() ? segmentedSize : flatSize),
      nearEnd_(nullGuard),
      farEnd_(firstFarSegment << layout_.segmentShift) {
  const uint64_t top = layout_.wordBits == 16 ? segmentSize : flatSize;
  stackPointer = pointerTo(layout_.pointer(AddressSpace::Stack), 0, top - nullGuard);
  for (Function &function : module.functions()) {
    functions_.push_back(&function);
    addresses_[&function] = pointerTo(function.type(), codeSegment, functions_.size()).bits;
  }
  for (const Variable &variable : module.variables()) {
    const TypedBits address = allocate(variable.type(), variable.size, variable.alignment);
    if (address.bits.isZero())
      throw Trap{format("there is no room for '{}'", variable.name())};
    addresses_[&variable] = address.bits;
  }
  for (const Variable &variable : module.variables())
    initialize(variable);
}

void Memory::initialize(const Variable &variable) {
  const TypedBits start = addressOf(variable);
  for (auto [offset, value] : llvm::enumerate(variable.bytes))
    byte(start, offset) = value;
  for (const Reference &reference : variable.references) {
    const TypedBits target =
        convert(advance(addressOf(*reference.target), reference.addend), layout_.pointer(AddressSpace::Far));
    const bool wantsSegment = reference.part == Reference::Part::Segment && layout_.isSegmented();
    store(advance(start, reference.position),
          target.bits.extractBits(layout_.wordBits, wantsSegment ? layout_.wordBits : 0));
  }
}

TypedBits Memory::pointerTo(Type type, uint64_t segment, uint64_t offset) const {
  return {type, llvm::APInt(type.bits(), type.hasSegment() ? segment << layout_.wordBits | offset : offset)};
}

uint64_t Memory::offsetOf(const TypedBits &pointer) const {
  return pointer.bits.getZExtValue() & llvm::maxUIntN(layout_.wordBits);
}

TypedBits Memory::addressOf(const Global &global) const { return {global.type(), addresses_.at(&global)}; }

Function *Memory::functionAt(const TypedBits &address) const {
  const uint64_t index = offsetOf(address) - 1;
  const bool inCode = !address.type.hasSegment() || address.bits.lshr(layout_.wordBits) == codeSegment;
  return inCode && index < functions_.size() ? functions_[index] : nullptr;
}

uint64_t Memory::segmentOf(AddressSpace space) const {
  if (!layout_.isSegmented())
    return 0;
  if (space == AddressSpace::NearCode)
    return codeSegment;
  return space == AddressSpace::Stack && separateStack_ ? stackSegment : dataSegment;
}

TypedBits Memory::convert(const TypedBits &pointer, Type type) const {
  if (pointer.type.hasSegment() && type.hasSegment())
    return {type, pointer.bits};
  return pointerTo(type, segmentOf(pointer.type.space()), offsetOf(pointer));
}

TypedBits Memory::advance(TypedBits pointer, int64_t bytes) const {
  const Type offsetType = layout_.offsetType(pointer.type);
  const TypedBits offset{offsetType, llvm::APInt(offsetType.bits(), bytes, true, true)};
  pointer.bits = evaluate(layout_, Opcode::PtrAdd, pointer.type, {pointer, offset}).value_or(pointer.bits);
  return pointer;
}

uint8_t &Memory::byte(const TypedBits &address, uint64_t offset) {
  const uint64_t segment =
      address.type.hasSegment() ? address.bits.getZExtValue() >> layout_.wordBits : segmentOf(address.type.space());
  offset += offsetOf(address);
  if (address.type.space() != AddressSpace::Huge)
    offset &= llvm::maxUIntN(layout_.wordBits);
  const uint64_t linear = (segment << layout_.segmentShift) + offset;
  if (linear >= bytes_.size() || (!layout_.isSegmented() && linear < nullGuard))
    throw Trap{format("there is no memory at {:#x}", linear)};
  return bytes_[linear];
}

TypedBits Memory::load(Type type, const TypedBits &address) {
  llvm::APInt bits(type.bytes() * 8, 0);
  for (unsigned i = 0; i < type.bytes(); ++i)
    bits.insertBits(byte(address, layout_.bigEndian ? type.bytes() - 1 - i : i), 8 * i, 8);
  return {type, bits.trunc(type.bits())};
}

void Memory::store(const TypedBits &address, const llvm::APInt &bits) {
  const unsigned size = llvm::divideCeil(bits.getBitWidth(), 8);
  const llvm::APInt whole = bits.zext(8 * size);
  for (unsigned i = 0; i < size; ++i)
    byte(address, layout_.bigEndian ? size - 1 - i : i) = whole.extractBitsAsZExtValue(8, 8 * i);
}

void Memory::copy(const TypedBits &to, const TypedBits &from, uint64_t size) {
  llvm::SmallVector<uint8_t, 64> buffer;
  for (uint64_t i = 0; i < size; ++i)
    buffer.push_back(byte(from, i));
  for (uint64_t i = 0; i < size; ++i)
    byte(to, i) = buffer[i];
}

void Memory::fill(const TypedBits &to, uint8_t value, uint64_t size) {
  for (uint64_t i = 0; i < size; ++i)
    byte(to, i) = value;
}

std::string Memory::string(const TypedBits &address, uint64_t limit) {
  std::string text;
  while (text.size() < std::min<uint64_t>(limit, bytes_.size()) && byte(address, text.size()) != 0)
    text += char(byte(address, text.size()));
  return text;
}

TypedBits Memory::push(uint64_t size, uint64_t alignment) {
  const uint64_t top = offsetOf(stackPointer), floor = separateStack_ ? nullGuard : nearEnd_;
  if (top < floor + alignment || size > top - floor - alignment)
    throw Trap{"the stack overflowed"};
  stackPointer.bits = llvm::alignDown(top - size, alignment);
  fill(stackPointer, rubbish, size);
  return stackPointer;
}

TypedBits Memory::allocate(Type pointer, uint64_t size, uint64_t alignment) {
  const bool isFar = pointer.hasSegment();
  uint64_t &end = isFar ? farEnd_ : nearEnd_;
  const uint64_t start = llvm::alignTo(end, isFar ? 1U << layout_.segmentShift : alignment);
  const uint64_t limit = isFar ? segmentedSize - segmentSize : offsetOf(stackPointer);
  if (start > limit || size > limit - start)
    return pointerTo(pointer, 0, 0);
  end = start + std::max<uint64_t>(size, 1);
  return isFar ? pointerTo(pointer, start >> layout_.segmentShift, 0) : pointerTo(pointer, 0, start);
}

} // namespace segue::ir::interpreter
