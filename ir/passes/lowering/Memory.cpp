// Loads, stores, copies and fills, cut into the pieces that the CPU can move.
#include "ir/edit/ControlFlow.h"
#include "ir/passes/lowering/Lowerer.h"
#include "ir/passes/lowering/Lowering.h"

namespace segue::ir::lowering {

namespace {

/// The most bytes that one access with this alignment can move.
unsigned widestAccess(const DataLayout &layout, unsigned alignment) {
  return alignment < layout.requiredAlignment ? alignment : layout.wordBits / 8;
}

Attributes attributesAt(const Instruction &access, uint64_t offset) {
  Attributes attributes = access.attributes;
  attributes.alignment = llvm::MinAlign(attributes.alignment, offset);
  return attributes;
}

/// Whether it changed the operand.
bool makeAccessible(Lowerer &lowerer, Instruction &access, unsigned index, uint64_t bytes) {
  Value *address = access.operand(index);
  access.setOperand(index, accessibleAddress(lowerer, address, bytes));
  return access.operand(index) != address;
}

/// Accesses `count` pieces in order of address. `stored` is empty for a load; either way the least significant is
/// first.
Words accessPieces(Lowerer &lowerer, const Instruction &access, Type piece, unsigned count, const Words &stored) {
  Words results(count);
  for (unsigned i = 0; i < count; ++i) {
    const unsigned index = lowerer.layout().bigEndian ? count - 1 - i : i, offset = i * piece.bytes();
    Value *address = lowerer.ptrAdd(access.operand(0), offset);
    results[index] = stored.empty() ? lowerer.load(piece, address, attributesAt(access, offset))
                                    : lowerer.store(address, stored[index], attributesAt(access, offset));
  }
  return results;
}

Value *accessByWords(Lowerer &lowerer, const Instruction &access, Type type) {
  const Type piece = Type::integer(std::min(type.bits(), lowerer.word().bits()));
  const unsigned count = type.bits() / piece.bits();
  if (access.is(Opcode::Load))
    return lowerer.join(accessPieces(lowerer, access, piece, count, {}), type);
  return accessPieces(lowerer, access, piece, count, lowerer.words(access.operand(1))).front();
}

Value *accessByHalves(Lowerer &lowerer, const Instruction &access, Type type) {
  if (access.is(Opcode::Load)) {
    const Words halves = accessPieces(lowerer, access, halfOf(type), 2, {});
    return lowerer.convert(Opcode::IntToPtr, lowerer.pair(halves[0], halves[1]), type);
  }
  Value *value = lowerer.convert(Opcode::PtrToInt, access.operand(1), Type::integer(type.bits()));
  return accessPieces(lowerer, access, halfOf(type), 2, {lowerer.low(value), lowerer.high(value)}).front();
}

/// Whether plain loads and stores are better than the block operation, or than a loop where the model has none.
bool isShort(const Instruction &operation, const MachineModel &model, bool forSize) {
  constexpr unsigned mostPieces = 8, mostPiecesForSize = 4;
  const auto *length = dyn_cast<Constant>(operation.operand(2));
  if (!length)
    return false;
  const unsigned unit = widestAccess(operation.function().module().layout(), operation.attributes.alignment);
  const uint64_t pieces = (length->unsignedValue() / unit) + std::popcount(length->unsignedValue() % unit);
  if (pieces > mostPieces || !model.selects(operationOf(operation)))
    return pieces <= (forSize ? mostPiecesForSize : mostPieces);
  Cost piece = model.cost({Opcode::Store, 8 * unit});
  if (operation.is(Opcode::MemCopy))
    piece += model.cost({Opcode::Load, 8 * unit});
  return (piece * pieces).weight(forSize) <= model.cost(operationOf(operation)).weight(forSize);
}

/// Does `bytes` of a copy or fill with one store. `source` is an address or a byte.
Value *movePiece(Builder &builder, const Instruction &operation, Value *to, Value *source, unsigned bytes,
                 uint64_t offset) {
  const Type type = Type::integer(8 * bytes);
  const Attributes attributes = attributesAt(operation, offset);
  if (operation.is(Opcode::MemCopy))
    return builder.store(to, builder.load(type, source, attributes), attributes);
  Value *ones = builder.module().constant(type, llvm::APInt::getSplat(type.bits(), llvm::APInt(8, 1)));
  return builder.store(to, builder.binary(Opcode::Mul, builder.resize(source, type, false), ones), attributes);
}

Value *advanced(Builder &builder, Value *operand, int64_t bytes) {
  return operand->type().isPointer() ? builder.ptrAdd(operand, bytes) : operand;
}

Value *spellOut(Lowerer &lowerer, const Instruction &operation, uint64_t length) {
  Value *last = lowerer.module().undefined(Type::none());
  unsigned unit = widestAccess(lowerer.layout(), operation.attributes.alignment);
  for (uint64_t offset = 0; offset < length; offset += unit) {
    unit = std::min<uint64_t>(unit, std::bit_floor(length - offset));
    Value *source = advanced(lowerer, operation.operand(1), offset);
    last = movePiece(lowerer, operation, lowerer.ptrAdd(operation.operand(0), offset), source, unit, offset);
  }
  return last;
}

/// Does the first `bytes` of the operation before it, and leaves it the rest.
void peel(Builder &builder, Instruction &operation, uint64_t bytes, uint64_t length) {
  for (const unsigned index : {0, 1})
    operation.setOperand(index, advanced(builder, operation.operand(index), bytes));
  operation.setOperand(2, builder.constant(operation.operand(2)->type(), length - bytes));
  operation.attributes = attributesAt(operation, bytes);
}

/// Moves `unit` bytes `count` times, before `operation`. The count may be zero.
void makeLoop(Instruction &operation, Value *count, unsigned unit, int countDownEnd) {
  Block *head = operation.block();
  Block *rest = splitBlock(&operation);
  Block *body = head->function().addBlock(head);
  head->terminator()->erase();
  Builder builder(head);
  builder.location = operation.location;
  const std::array starts{operation.operand(0), operation.operand(1), builder.binary(Opcode::Add, count, countDownEnd)};
  if (isa<Constant>(count))
    builder.jump(body);
  else
    builder.branch(builder.compare(Predicate::Ne, count, builder.constant(count->type(), 0)), body, rest);

  builder.moveTo(body);
  const std::array phis{builder.phi(starts[0]->type()), builder.phi(starts[1]->type()), builder.phi(count->type())};
  const bool copies = operation.is(Opcode::MemCopy);
  movePiece(builder, operation, phis[0], copies ? phis[1] : starts[1], unit, unit);
  const std::array nexts{advanced(builder, phis[0], unit), advanced(builder, phis[1], unit),
                         builder.binary(Opcode::Add, phis[2], -1)};
  builder.branch(builder.compare(Predicate::Ne, nexts[2], builder.constant(count->type(), countDownEnd)), body, rest);
  for (const auto [phi, start, next] : llvm::zip(phis, starts, nexts)) {
    phi->addIncoming(start, head);
    phi->addIncoming(next, body);
  }
}

void expandIntoLoop(Instruction &operation, const MachineModel &model) {
  const auto *length = dyn_cast<Constant>(operation.operand(2));
  if (!length) {
    makeLoop(operation, operation.operand(2), 1, model.countDownEnd);
    operation.erase();
    return;
  }
  Module &module = operation.function().module();
  const unsigned unit = widestAccess(module.layout(), operation.attributes.alignment);
  const uint64_t count = length->unsignedValue() / unit;
  const Type counter = llvm::isUIntN(model.fastestBits, count) ? Type::integer(model.fastestBits) : length->type();
  makeLoop(operation, module.constant(counter, count), unit, model.countDownEnd);
  Builder builder(&operation);
  peel(builder, operation, count * unit, length->unsignedValue());
}

} // namespace

Value *lowerAccess(Lowerer &lowerer, Instruction &access) {
  const Type type = access.is(Opcode::Load) ? access.type() : access.operand(1)->type();
  if (makeAccessible(lowerer, access, 0, type.bytes()))
    return &access;
  if (lowerer.isWide(type))
    return accessByWords(lowerer, access, type);
  if (type.bytes() > widestAccess(lowerer.layout(), access.attributes.alignment))
    return accessByHalves(lowerer, access, type);
  return nullptr;
}

Value *lowerBlockOperation(Lowerer &lowerer, Instruction &operation) {
  const auto *known = dyn_cast<Constant>(operation.operand(2));
  const uint64_t halfSegment = uint64_t(1) << (lowerer.word().bits() - 1);
  const uint64_t length = known ? known->unsignedValue() : halfSegment;
  const bool reachesHuge = llvm::any_of(
      operation.operands(), [](const Value *operand) { return operand->type().space() == AddressSpace::Huge; });
  if (reachesHuge && length > halfSegment) {
    Value *part = lowerer.constant(lowerer.word(), halfSegment);
    lowerer.insert(operation.opcode(), Type::none(), {operation.operand(0), operation.operand(1), part},
                   operation.attributes);
    peel(lowerer, operation, halfSegment, length);
    return &operation;
  }
  if (makeAccessible(lowerer, operation, 0, length) || makeAccessible(lowerer, operation, 1, length))
    return &operation;
  if (operation.operand(2)->type() != lowerer.word()) {
    operation.setOperand(2, lowerer.resize(operation.operand(2), lowerer.word(), false));
    return &operation;
  }
  return isShort(operation, lowerer.model, lowerer.forSize()) ? spellOut(lowerer, operation, length) : nullptr;
}

} // namespace segue::ir::lowering

namespace segue::ir {

bool expandBlockOperations(Function &function, const PassContext &context) {
  std::vector<Instruction *> operations;
  for (Block &block : function)
    for (Instruction &instruction : block)
      if ((instruction.is(Opcode::MemCopy) || instruction.is(Opcode::MemSet)) &&
          !context.model.selects(lowering::operationOf(instruction)) &&
          !lowering::isShort(instruction, context.model, context.forSize()))
        operations.push_back(&instruction);
  for (Instruction *operation : llvm::reverse(operations))
    lowering::expandIntoLoop(*operation, context.model);
  return !operations.empty();
}

} // namespace segue::ir
