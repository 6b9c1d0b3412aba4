// Finding objects, and reading and writing them.
#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {

using enum ExprKind;
using ir::Opcode;

namespace {

/// C23 6.5.1. Integers of one size share a class whatever they are called, as do all pointers. The numbers mean the
/// same in every module.
uint16_t aliasClassOf(const Type &type) {
  if (type.size == 1 || type.mayAlias || type.livesInMemory())
    return 0;
  const unsigned order = std::bit_width(type.size);
  return type.isPointerLike() ? 1 : (2 * order) + type.isFloating();
}

bool isCast(const Expr &pointer) {
  const Expr *origin = &pointer;
  while (origin->is(PointerAdd) || origin->is(PostUpdate) || origin->is(Update))
    origin = origin->operand();
  if (origin->is(AddressOf) && !origin->operand()->is(Name))
    origin = origin->operand();
  while (origin->is(MemberOf)) {
    if (origin->operand()->type->is(TypeKind::Union) || origin->operand()->type->mayAlias)
      return true;
    origin = origin->operand();
  }
  return origin->is(Convert) || origin->is(Integer) || (origin->is(Deref) && isCast(*origin->operand()));
}

} // namespace

FunctionLowering::Place FunctionLowering::placeOf(const Symbol &symbol) {
  Place object{.type = symbol.type, .alignment = symbol.alignment()};
  if (!symbol.isLocal()) {
    // What only dead code refers to is not needed.
    const ir::Type type = abi_.pointer(globals_.types.spaceOfStatic(symbol.type));
    object.address =
        emit_.isReachable() ? globals_.addressOf(symbol) : static_cast<ir::Value *>(globals_.module.undefined(type));
    return object;
  }
  object.address = local(symbol).address;
  if (symbol.kind == SymbolKind::Parameter)
    object.alignment = std::min(object.alignment, layout_.stackSlotBytes);
  if (symbol.type->variableSize)
    object.address = emit_.load(abi_.pointer(ir::AddressSpace::Stack), object.address,
                                {.alignment = uint16_t(globals_.types.sizeType()->alignment)});
  return object;
}

/// Programs keep pointers to packed members, so no more alignment is assumed than the CPU demands.
FunctionLowering::Place FunctionLowering::pointee(const Expr &pointer, QualType type) {
  uint32_t alignment = std::min(type->alignment, layout_.requiredAlignment);
  const Expr *origin = &pointer;
  while (origin->is(PointerAdd))
    origin = origin->operand();
  if (!origin->is(AddressOf) || !origin->operand()->type->isArray())
    return {.address = address(pointer), .type = type, .alignment = alignment, .isPunned = isCast(pointer)};
  for (origin = origin->operand(); origin->is(MemberOf); origin = origin->operand())
    alignment = llvm::MinAlign(std::min(alignment, origin->operand()->type->alignment), origin->member->offset);
  return {.address = address(pointer), .type = type, .alignment = alignment, .isPunned = isCast(pointer)};
}

FunctionLowering::Place FunctionLowering::partOf(const Place &whole, uint64_t offset, QualType type,
                                                 const Member *bitField) {
  return {.address = emit_.ptrAdd(whole.address, int64_t(offset)),
          .type = type.with(whole.type.qualifiers()),
          .bitField = bitField,
          .alignment = uint32_t(llvm::MinAlign(whole.alignment, offset)),
          .isPunned = whole.isPunned || bitField || whole.type->is(TypeKind::Union) || whole.type->mayAlias};
}

FunctionLowering::Place FunctionLowering::memberOf(const Expr &code) {
  Place whole = place(*code.operand());
  if (const Symbol *displacement = code.member->displacement)
    whole.address = emit_.ptrAdd(
        whole.address, emit_.resize(load(placeOf(*displacement)), layout_.offsetType(whole.address->type()), false));
  return partOf(whole, code.member->offset, code.type, code.bitField());
}

/// Takes an lvalue, or a value that lives in memory.
FunctionLowering::Place FunctionLowering::place(const Expr &object) {
  switch (object.kind) {
  case Name: return placeOf(*object.symbol);
  case String:
    return {.address = globals_.addressOfString(object), .type = object.type, .alignment = object.type->alignment};
  case CompoundLiteral: initialize(*object.symbol); return placeOf(*object.symbol);
  case Deref: return pointee(*object.operand(), object.type);
  case MemberOf: return memberOf(object);
  case Read: noteAccess(*object.operand(), /*writes=*/false); return place(*object.operand());
  case Bound: return boundPlaces_.at(&object);
  case NextArgument: return nextArgument(object);
  case Comma:
  case Let: prepare(object); return place(*object.operands().back());
  case Assign: {
    const Place source = place(*object.operand(1)), target = place(*object.operand(0));
    emit_.location = object.location;
    copy(target, source);
    noteAccess(*object.operand(0), /*writes=*/true);
    return target.type.isVolatile() ? source : target;
  }
  case Update:
  case PostUpdate: {
    const Place target = place(*object.operand(0)), old = temporary(object.type);
    copy(old, target);
    boundPlaces_[object.operand(1)] = old;
    evaluateInto(target, *object.operand(2));
    return object.is(Update) ? target : old;
  }
  default: {
    const Place result = temporary(object.type);
    evaluateInto(result, object);
    return result;
  }
  }
}

void FunctionLowering::evaluateInto(const Place &to, const Expr &source) {
  if (!source.type->livesInMemory()) {
    store(to, value(source));
    return;
  }
  switch (source.kind) {
  case Call: call(source, &to); return;
  case Comma:
  case Let: prepare(source); return evaluateInto(to, *source.operands().back());
  case Statements:
    prepare(source);
    evaluateInto(to, *source.operand());
    return unwind(source.statements->guard, source.statements->outerGuard);
  case Conditional:
    return either(*source.operand(0), [&](bool truth) { evaluateInto(to, *source.operand(truth ? 1 : 2)); });
  case MakeComplex: {
    const std::array parts{value(*source.operand(0)), value(*source.operand(1))};
    for (const auto [part, member] : llvm::zip_equal(parts, source.type->tag->members))
      store(partOf(to, member.offset, member.type), part);
    return;
  }
  default: return copy(to, place(source));
  }
}

ir::Attributes FunctionLowering::accessTo(const Place &place) const {
  const Type &type = *place.type;
  const bool isClassed = globals_.language.strictAliasing && !symbol_.properties.aliasesFreely && !place.isPunned;
  return {.isVolatile = place.type.isVolatile() || (type.isRecord() && type.tag->hasVolatileMember),
          .mayReachDevice = place.type.distance() >= Distance::Far,
          .alignment = uint16_t(place.alignment),
          .aliasClass = isClassed ? aliasClassOf(type) : uint16_t(0)};
}

ir::Value *FunctionLowering::load(const Place &from) {
  return from.bitField ? loadBits(from) : emit_.load(abi_.typeOf(from.type), from.address, accessTo(from));
}

ir::Value *FunctionLowering::store(const Place &to, ir::Value *value, bool isUsed) {
  if (!to.bitField) {
    emit_.store(to.address, value, accessTo(to));
    return value;
  }
  storeBits(to, value);
  return isUsed ? normalized(value, to.bitField->bitWidth, to.type->isSigned) : nullptr;
}

ir::Value *FunctionLowering::loadBits(const Place &from) {
  const ir::Type type = abi_.typeOf(from.type);
  ir::Value *result = nullptr;
  for (const BitRun &run : runsOf(*from.bitField, layout_.bigEndian)) {
    const Place unit = partOf(from, run.byteOffset, from.type);
    const unsigned bits = 8 * run.bytes, above = bits - run.lowBit - run.width;
    const bool holdsSign = from.type->isSigned && run.place + run.width == from.bitField->bitWidth;
    ir::Value *part = emit_.load(ir::Type::integer(bits), unit.address, accessTo(unit));
    if (holdsSign) {
      part = emit_.binary(Opcode::AShr, emit_.binary(Opcode::Shl, part, above), bits - run.width);
    } else {
      part = emit_.binary(Opcode::LShr, part, run.lowBit);
      part = above ? emit_.binary(Opcode::And, part, int64_t(llvm::maxUIntN(run.width))) : part;
    }
    part = emit_.binary(Opcode::Shl, emit_.resize(part, type, holdsSign), run.place);
    result = result ? emit_.binary(Opcode::Or, result, part) : part;
  }
  return result;
}

void FunctionLowering::storeBits(const Place &to, ir::Value *value) {
  for (const BitRun &run : runsOf(*to.bitField, layout_.bigEndian)) {
    const Place unit = partOf(to, run.byteOffset, to.type);
    const ir::Type type = ir::Type::integer(8 * run.bytes);
    const auto mask = int64_t(llvm::maxUIntN(run.width) << run.lowBit);
    ir::Value *part = emit_.resize(emit_.binary(Opcode::LShr, value, run.place), type, false);
    part = emit_.binary(Opcode::Shl, part, run.lowBit);
    if (run.lowBit + run.width < type.bits())
      part = emit_.binary(Opcode::And, part, mask);
    if (run.width < type.bits()) {
      ir::Value *old = emit_.load(type, unit.address, accessTo(unit));
      const bool setsAll = part == emit_.constant(type, mask);
      part = emit_.binary(Opcode::Or, setsAll ? old : emit_.binary(Opcode::And, old, ~mask), part);
    }
    emit_.store(unit.address, part, accessTo(unit));
  }
}

/// Only a huge object needs more than a word.
ir::Value *FunctionLowering::byteCount(uint64_t size) const {
  const unsigned bits = layout_.wordBits;
  return emit_.constant(ir::Type::integer(llvm::isUIntN(bits, size) ? bits : 2 * bits), int64_t(size));
}

ir::Value *FunctionLowering::sizeOf(QualType type) {
  return type->variableSize ? load(placeOf(*type->variableSize)) : byteCount(type->size);
}

void FunctionLowering::copy(const Place &to, const Place &from, ir::Value *size) {
  if (size == byteCount(0))
    return;
  const ir::Attributes source = accessTo(from), target = accessTo(to);
  emit_.insert(Opcode::MemCopy, ir::Type::none(), {to.address, from.address, size},
               {.isVolatile = source.isVolatile || target.isVolatile,
                .mayReachDevice = source.mayReachDevice || target.mayReachDevice,
                .alignment = std::min(source.alignment, target.alignment)});
}

void FunctionLowering::fill(const Place &to, ir::Value *byte, uint64_t size) {
  ir::Attributes attributes = accessTo(to);
  attributes.aliasClass = 0;
  if (size)
    emit_.insert(Opcode::MemSet, ir::Type::none(), {to.address, byte, byteCount(size)}, attributes);
}

} // namespace segue::frontend
