// Addresses, segments, loads and stores.
#include "ir/analysis/Aliases.h"
#include "targets/i8086/codegen/Selector.h"

namespace segue::i8086 {

using namespace codegen;
using ir::AddressSpace;
using ir::Opcode;

namespace {

constexpr Constraint bases{setOf(BX, BP)}, indices{setOf(SI, DI)};

constexpr std::array<AddressMode, 3> inEachSegment(AddressMode mode) {
  return {{{mode.parts, mode.symmetric, DataSegment},
           {mode.parts, mode.symmetric, StackSegment},
           {mode.parts, mode.symmetric, CodeSegment}}};
}
constexpr auto oneRegister = inEachSegment({{family::p, {}, family::through}});
constexpr auto twoRegisters = inEachSegment({{bases, indices, family::through}, true});
constexpr AddressMode inFrame{{indices}, false, StackSegment};

ImpliedSegment impliedBy(AddressSpace space) {
  return space == AddressSpace::Stack ? StackSegment : space == AddressSpace::NearCode ? CodeSegment : DataSegment;
}

/// Whether some access takes its segment from `value`, directly or after it has gone round a loop.
bool isUsedAsSegment(ir::Value *value, unsigned depth = 3) {
  return llvm::any_of(value->uses(), [&](const ir::Use &use) {
    ir::Instruction &user = *use.user();
    if (user.is(Opcode::Join))
      return use.index() == 1 && user.type().hasSegment();
    return depth && user.is(Opcode::Phi) && isUsedAsSegment(&user, depth - 1);
  });
}

} // namespace

bool Selector::accepts(const Address &address) const {
  return address.terms.size() + (address.slot != noSlot) <= 2 &&
         (address.slot == noSlot || address.displacement.isNumber());
}

codegen::Operand Selector::memory(const Address &address) {
  Operand operand{.kind = Operand::Kind::Memory, .slot = address.slot, .constant = address.displacement};
  for (const auto [index, term] : llvm::enumerate(address.terms))
    operand.reads[index] = Ref(inRegister(term));
  const ImpliedSegment segment = impliedBy(address.space);
  operand.mode = address.slot != noSlot ? &inFrame : &(address.terms.size() == 2 ? twoRegisters : oneRegister)[segment];
  if (address.segment)
    operand.reads[Operand::segment] = Ref(segmentValue(address.segment));
  else if (operand.mode->code == DataSegment)
    operand.reads[Operand::segment] = Ref(dataSegment_);
  return operand;
}

void Selector::loadAddress(Virtual result, const Address &address) {
  emit(family::loadAddress, 2, {write(result), memory(address)});
}

void Selector::loadSegment(Virtual result, AddressSpace space) {
  static constexpr std::array registers{Reg::DS, Reg::SS, Reg::CS};
  if (impliedBy(space) == DataSegment && dataSegment_)
    copy(result, dataSegment_);
  else
    emit(family::readSegment, 2, {write(result), fixed(registers[impliedBy(space)])});
}

Virtual Selector::segmentValue(ir::Value *segment) {
  const std::optional<Operand> constant = asImmediate(segment);
  return constant ? shared(constant->constant) : inRegister(segment);
}

Virtual Selector::segmentOf(ir::Value *pointer) {
  const AddressSpace space = pointer->type().space();
  if (pointer->type().hasSegment())
    return segmentValue(wordOf(pointer, 1));
  if (dataSegment_ && (space == AddressSpace::Near || (space == AddressSpace::Stack && frame_.stackIsData)))
    return dataSegment_;
  const Virtual segment = temporary();
  loadSegment(segment, space);
  return segment;
}

/// Selects the loads of a far pointer's offset and segment together, as LES or LDS.
bool Selector::selectFarLoad(ir::Instruction &load) {
  constexpr unsigned reach = 6;
  ir::Instruction *other = load.previous();
  for (unsigned steps = 0; other && !other->is(Opcode::Load) && !other->hasSideEffects() && steps < reach; ++steps)
    other = other->previous();
  if (!other || !other->is(Opcode::Load) || other->type().bytes() != 2 || !isWanted(*other) ||
      other->attributes.isVolatile)
    return false;
  const std::optional<int64_t> distance =
      ir::AddressParts(other->operand(0)).distanceTo(ir::AddressParts(load.operand(0)));
  ir::Instruction &offset = distance == 2 ? *other : load, &segment = distance == 2 ? load : *other;
  if (std::abs(distance.value_or(0)) != 2 || !isUsedAsSegment(&segment))
    return false;
  for (ir::Instruction *between = other->next(); between != load.next(); between = between->next())
    if (llvm::is_contained(between->operands(), other))
      return false;
  emit(family::loadFar, 2,
       {write(resultOf(offset)), write(resultOf(segment)), memoryAt(other->operand(0), distance == 2 ? 0 : -2)});
  absorb(*other);
  return true;
}

/// Selects the step of a pointer together with the access through it that comes just before.
bool Selector::selectAccessAndStep(ir::Instruction &step) {
  ir::Instruction *access = step.previous();
  if (!context_.optimizes() || !access || !(access->is(Opcode::Load) || access->is(Opcode::Store)))
    return false;
  ir::Value *pointer = access->operand(0), *value = access->is(Opcode::Load) ? access : access->operand(1);
  const unsigned size = sizeOf(value->type());
  const bool isFar = pointer->type().hasSegment(), loads = value == access;
  if (strip(wordOf(pointer, 0)) != strip(step.operand(0)) || numberOf(step.operand(1)) != size || !feedsPhi(step) ||
      access->attributes.isVolatile || !(isFar || pointer->type().space() == AddressSpace::Near) ||
      (loads ? !isWanted(*access) : !isFar || matchUpdate(*access)))
    return false;
  const Virtual segment = isFar || dataSegment_ ? segmentOf(pointer) : 0;
  auto &made = emit(loads ? family::loadAndStep : family::storeAndStep, size,
                    {loads ? write(resultOf(*access)) : read(inRegister(value)),
                     modify(inRegister(step.operand(0)), resultOf(step))});
  if (segment)
    made.operands.push_back(read(segment));
  absorb(*access);
  return true;
}

void Selector::selectLoad(ir::Instruction &load) {
  const unsigned size = sizeOf(load.type());
  if (size == 1 || load.attributes.isVolatile || !selectFarLoad(load))
    emit(size == 1 ? family::moveByte : family::move, size, {write(resultOf(load)), memoryAt(load.operand(0))});
}

void Selector::selectStore(ir::Instruction &store) {
  if (selectUpdate(store))
    return;
  ir::Value *value = store.operand(1);
  const unsigned size = sizeOf(value->type());
  const Operand source = secondOperand(value, size, false);
  emit(source.isImmediate() ? family::loadImmediate
       : size == 1          ? family::moveByte
                            : family::move,
       size, {memoryAt(store.operand(0)), source});
}

codegen::Operand Selector::blockLength(const Operand &length) {
  return length.isImmediate() && !length.isNumber() ? read(inRegister(length)).in(setOf(CX))
         : length.isValue()                         ? length.in(setOf(CX))
                                                    : immediate(uint16_t(length.constant.addend));
}

/// A short constant length is unrolled, and so needs no CX.
static void clobberCounter(codegen::Instruction &block, bool forSize) {
  const codegen::Operand &length = block.operands[3];
  if (length.isValue() || length.constant.addend > (forSize ? 10 : 12))
    block.clobbers |= setOf(CX);
}

void Selector::copyBlock(Virtual offset, Virtual segment, ir::Value *source, const Operand &length) {
  const Virtual sourceSegment = dataSegment_ ? segmentOf(source) : 0;
  auto &made =
      emit(family::copy, 2, {read(offset), read(segment), read(inRegister(wordOf(source, 0))), blockLength(length)});
  if (sourceSegment)
    made.operands.push_back(read(sourceSegment).in(setOf(DS)));
  clobberCounter(made, context_.forSize());
}

void Selector::selectFill(ir::Instruction &fill) {
  ir::Value *to = fill.operand(0), *byte = fill.operand(1);
  const std::optional<int64_t> number = numberOf(byte);
  const Virtual low = number ? 0 : inRegister(byte);
  const Virtual pattern =
      number ? inRegister(immediate(int16_t(uint8_t(*number) * 0x101))) : joinBytes(read(low), read(low), false);
  clobberCounter(emit(family::fill, 2,
                      {read(inRegister(wordOf(to, 0))), read(segmentOf(to)), read(pattern),
                       blockLength(registerOrImmediate(fill.operand(2)))}),
                 context_.forSize());
}

void Selector::selectStackOperation(ir::Instruction &instruction) {
  function_.hasDynamicStack = true;
  if (instruction.is(Opcode::StackRestore)) {
    emit(family::setStackPointer, 2, {fixed(Reg::SP), registerOrMemory(instruction.operand(0))});
    return;
  }
  if (instruction.is(Opcode::StackAllocate)) {
    const Virtual rounded = change(family::step, 2, fetch(instruction.operand(0)), immediate(1));
    emit(family::lowerStackPointer, 2, {fixed(Reg::SP), read(change(family::bitAnd, 2, rounded, immediate(-2)))});
  }
  emit(family::readStackPointer, 2, {write(resultOf(instruction)), fixed(Reg::SP)});
}

} // namespace segue::i8086
