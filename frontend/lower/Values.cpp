// Expressions whose values fit in IR values.
#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {

using enum ExprKind;
using ir::Opcode;

namespace {

struct Opcodes {
  Opcode forSigned, forUnsigned, forFloat;
};

/// In the order of Operator, from Multiply.
constexpr std::array<Opcodes, 10> opcodes{{
    {Opcode::Mul, Opcode::Mul, Opcode::FMul},
    {Opcode::SDiv, Opcode::UDiv, Opcode::FDiv},
    {Opcode::SRem, Opcode::URem},
    {Opcode::Add, Opcode::Add, Opcode::FAdd},
    {Opcode::Sub, Opcode::Sub, Opcode::FSub},
    {Opcode::Shl, Opcode::Shl},
    {Opcode::AShr, Opcode::LShr},
    {Opcode::And, Opcode::And},
    {Opcode::Xor, Opcode::Xor},
    {Opcode::Or, Opcode::Or},
}};

bool isCode(ir::Type pointer) { return pointer.space() >= ir::AddressSpace::NearCode; }

bool mayBeNull(const Expr &pointer) {
  if (const Expr *object = pointedObject(pointer))
    return object->is(Name) && object->symbol->properties.isWeak;
  const bool isStepped = pointer.is(PointerAdd) && pointer.operand(1)->is(Integer);
  return !pointer.is(AddressOf) && !isStepped && !pointer.is(StackAllocate);
}

} // namespace

/// Does all of a Comma, Let or Statements but its last operand.
void FunctionLowering::prepare(const Expr &code) {
  if (code.is(Comma)) {
    discard(*code.operand(0));
  } else if (code.is(Statements)) {
    for (const Stmt *child : code.statements->children)
      statement(*child);
  } else if (const Expr &shared = *code.operand(1); shared.type->livesInMemory()) {
    const Place found = place(shared);
    boundPlaces_[code.operand(0)] = found;
  } else {
    ir::Value *computed = value(shared);
    boundValues_[code.operand(0)] = computed;
  }
}

void FunctionLowering::discard(const Expr &code) {
  if (!code.hasEffects)
    return;
  switch (code.kind) {
  case Comma:
  case Let: prepare(code); return discard(*code.operands().back());
  case Statements:
    prepare(code);
    if (code.operandCount)
      discard(*code.operand());
    return unwind(code.statements->guard, code.statements->outerGuard);
  case Conditional: return either(*code.operand(0), [&](bool truth) { discard(*code.operand(truth ? 1 : 2)); });
  case LogicalAnd:
  case LogicalOr:
    return either(*code.operand(0), [&](bool truth) {
      if (truth == code.is(LogicalAnd))
        discard(*code.operand(1));
    });
  case Convert:
  case Arithmetic:
  case Compare:
    for (const Expr *operand : code.operands())
      discard(*operand);
    return;
  default: break;
  }
  if (code.type->livesInMemory())
    place(code);
  else if (code.is(Assign) || code.is(Update) || code.is(PostUpdate))
    update(code, /*isUsed=*/false);
  else
    value(code);
}

ir::Value *FunctionLowering::read(const Expr &object) {
  if (object.is(Name) && object.symbol->kind == SymbolKind::Parameter)
    if (ir::Value *unchanging = local(*object.symbol).value)
      return unchanging;
  const Place from = place(object);
  noteAccess(object, /*writes=*/false);
  emit_.location = object.location;
  return load(from);
}

ir::Value *FunctionLowering::update(const Expr &code, bool isUsed) {
  const Expr &object = *code.operand(0);
  ir::Value *result = code.is(Assign) ? value(*code.operand(1)) : nullptr;
  const Place target = place(object);
  noteAccess(object, code.is(Assign));
  emit_.location = code.location;
  if (code.is(Assign))
    return store(target, result, isUsed);
  ir::Value *old = load(target);
  boundValues_[code.operand(1)] = old;
  result = store(target, value(*code.operand(2)), isUsed && code.is(Update));
  return code.is(Update) ? result : old;
}

/// Extends the low `bits` of an integer over the rest.
ir::Value *FunctionLowering::normalized(ir::Value *integer, unsigned bits, bool isSigned) {
  const unsigned spare = integer->type().bits() - bits;
  if (!spare)
    return integer;
  if (isSigned)
    return emit_.binary(Opcode::AShr, emit_.binary(Opcode::Shl, integer, spare), spare);
  return emit_.binary(Opcode::And, integer, int64_t(llvm::maxUIntN(bits)));
}

ir::Value *FunctionLowering::arithmetic(const Expr &code) {
  const Type &type = *code.type;
  const Opcodes &row = opcodes[size_t(code.op) - size_t(Operator::Multiply)];
  Opcode opcode = type.isFloating() ? row.forFloat : type.isSigned ? row.forSigned : row.forUnsigned;
  ir::Value *a = value(*code.operand(0)), *b = value(*code.operand(1));
  emit_.location = code.location;
  if (ir::has(opcode, ir::trait::Commutative) && isa<ir::Constant>(a))
    std::swap(a, b);
  ir::Attributes attributes;
  attributes.exact = code.isExact && opcode == Opcode::SDiv;
  attributes.noSignedWrap = type.isSigned && type.kind >= TypeKind::Int && !globals_.language.signedOverflowWraps &&
                            !symbol_.properties.wrapsOnOverflow &&
                            (opcode == Opcode::Add || opcode == Opcode::Sub || opcode == Opcode::Mul);
  const auto *constant = dyn_cast<ir::Constant>(b);
  if ((opcode == Opcode::Mul || attributes.exact) && constant && constant->bits().isPowerOf2() &&
      !constant->bits().isNegative()) {
    opcode = opcode == Opcode::Mul ? Opcode::Shl : Opcode::AShr;
    b = emit_.constant(b->type(), constant->bits().logBase2());
  } else if (isShift(code.op) && b->type().bits() > layout_.wordBits && !constant) {
    b = emit_.resize(b, layout_.word(), false);
  }
  ir::Value *result = emit_.binary(opcode, a, b, attributes);
  return type.is(TypeKind::BitInt) ? normalized(result, type.bits, type.isSigned) : result;
}

ir::Value *FunctionLowering::converted(ir::Value *operand, QualType from, QualType to) {
  const ir::Type type = abi_.typeOf(to);
  if (to->isBool() && !from->isBool())
    return emit_.resize(isNonzero(operand), type, false);
  if (from->isPointerLike() && to->isPointerLike())
    return from->isPointer() ? castTo(operand, type) : emit_.constant(type, 0);
  if (to->isFloating() && from->isFloating())
    return emit_.convert(Opcode::FloatCast, operand, type);
  if (to->isFloating())
    return emit_.convert(from->isSigned ? Opcode::SIntToFloat : Opcode::UIntToFloat,
                         emit_.resize(operand, abi_.widened(operand->type()), from->isSigned), type);
  if (to->isPointerLike())
    return emit_.convert(Opcode::IntToPtr, emit_.resize(operand, ir::Type::integer(type.bits()), from->isSigned), type);
  if (from->isFloating()) {
    const bool fitsSigned = to->isSigned || abi_.widened(type) != type;
    operand = emit_.convert(fitsSigned ? Opcode::FloatToSInt : Opcode::FloatToUInt, operand, abi_.widened(type));
  } else if (from->isPointerLike()) {
    operand = emit_.convert(Opcode::PtrToInt, operand, ir::Type::integer(operand->type().bits()));
  }
  ir::Value *result = emit_.resize(operand, type, from->isSigned);
  return to->is(TypeKind::BitInt) ? normalized(result, to->bits, to->isSigned) : result;
}

ir::Value *FunctionLowering::convertedAddress(const Expr &conversion) {
  const Expr &operand = *conversion.operand();
  const ir::Type from = abi_.typeOf(operand.type), to = abi_.typeOf(conversion.type);
  if (to.bits() < from.bits())
    return castTo(address(operand), to);
  if (to.bits() > from.bits() && mayBeNull(operand)) {
    ir::Value *narrow = value(operand);
    return emit_.select(isNonzero(narrow), castTo(narrow, to), emit_.constant(to, 0));
  }
  ir::Value *found = address(operand);
  return found->type().hasSegment() || isCode(from) || isCode(to) ? castTo(found, to) : found;
}

/// The value of a pointer, but left in the space of its object where that is known: so a local is reached through the
/// stack segment in every model, and a static object in DGROUP without a segment.
ir::Value *FunctionLowering::address(const Expr &pointer) {
  switch (pointer.kind) {
  case AddressOf: return place(*pointer.operand()).address;
  case PointerAdd: {
    ir::Value *base = address(*pointer.operand(0));
    if (const ir::Type type = abi_.typeOf(pointer.type);
        base->type().hasSegment() || type.space() == ir::AddressSpace::Huge)
      base = castTo(base, type);
    ir::Value *bytes = value(*pointer.operand(1));
    emit_.location = pointer.location;
    return emit_.ptrAdd(base, bytes);
  }
  case VariadicArguments:
    return emit_.insert(Opcode::ArgumentAddress, abi_.pointer(ir::AddressSpace::Stack), {},
                        {.immediate = uint32_t(function_.arguments().size())});
  case StackAllocate:
    return emit_.insert(Opcode::StackAllocate, abi_.pointer(ir::AddressSpace::Stack), value(*pointer.operand()));
  case Convert: return pointer.operand()->type->isPointer() ? convertedAddress(pointer) : value(pointer);
  default: return value(pointer);
  }
}

ir::Value *FunctionLowering::value(const Expr &code) {
  const ir::Type type = abi_.typeOf(code.type);
  if (type.isVoid() && !code.is(Call) && !code.is(Unreachable)) {
    discard(code);
    return nullptr;
  }
  switch (code.kind) {
  case Integer: return emit_.constant(type, int64_t(code.integer));
  case Float: return globals_.module.constant(type, code.floatValue().bitcastToAPInt());
  case Read: return read(*code.operand());
  case MemberOf: return read(code);
  case NextArgument: return load(nextArgument(code));
  case Bound: return boundValues_.at(&code);
  case Convert:
    if (!code.type->isPointer() || !code.operand()->type->isPointer())
      return converted(value(*code.operand()), code.operand()->type, code.type);
    [[fallthrough]];
  case AddressOf:
  case PointerAdd:
  case VariadicArguments:
  case StackAllocate: return castTo(address(code), type);
  case PointerDiff: {
    ir::Value *a = value(*code.operand(0)), *b = value(*code.operand(1));
    return emit_.compute(Opcode::PtrDiff, type, {a, b});
  }
  case Negate: return emit_.compute(Opcode::FNeg, type, value(*code.operand()));
  case Reinterpret: return emit_.convert(Opcode::Bitcast, value(*code.operand()), type);
  case Arithmetic: return arithmetic(code);
  case Compare: return emit_.resize(comparison(code), type, false);
  case LogicalAnd:
  case LogicalOr:
  case Conditional: return chosenValue(code);
  case Comma:
  case Let: prepare(code); return value(*code.operands().back());
  case Statements: {
    prepare(code);
    ir::Value *result = value(*code.operand());
    unwind(code.statements->guard, code.statements->outerGuard);
    return result;
  }
  case Assign:
  case Update:
  case PostUpdate: return update(code, /*isUsed=*/true);
  case Call: return call(code, nullptr);
  case Unreachable: emit_.terminate(Opcode::Unreachable); return nullptr;
  default: llvm_unreachable("an object is only ever the operand of something that reads it or takes its address");
  }
}

} // namespace segue::frontend
