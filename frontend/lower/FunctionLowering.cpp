// A function's entry and exit, and its frame.
#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {

using ir::Opcode;

FunctionLowering::FunctionLowering(Globals &globals, const Symbol &symbol, ir::Function &function)
    : globals_(globals),
      abi_(globals.abi),
      layout_(globals.types.layout()),
      symbol_(symbol),
      function_(function),
      emit_(function) {
  if (globals.warnings.enabled(Warning::Uninitialized))
    uninitialized_.emplace();
}

void FunctionLowering::run() {
  const Properties &properties = symbol_.properties;
  function_.inlining = properties.neverInline    ? ir::Inlining::Never
                       : properties.alwaysInline ? ir::Inlining::Always
                       : symbol_.isInline        ? ir::Inlining::Hinted
                                                 : ir::Inlining::Default;
  function_.resumable = symbol_.body->isResumable;
  emit_.location = symbol_.location;
  receiveParameters();
  statement(*symbol_.body->code);
  emit_.location = symbol_.body->end;
  const ir::Block *last = emit_.isReachable() ? emit_.block() : nullptr;
  ir::Value *result = defaultResult();
  emit_.terminate(Opcode::Return, result ? llvm::ArrayRef(result) : llvm::ArrayRef<ir::Value *>());
  emit_.finish();

  const bool fallsOff = last && !last->empty();
  if (fallsOff && !symbol_.type->base->isVoid() && !isMain(symbol_))
    globals_.warnings.warn(Warning::ReturnType, symbol_.body->end, "'{}' can reach its end without returning a value",
                           symbol_.spelling());
  if (uninitialized_ && !function_.resumable)
    uninitialized_->report(function_, globals_.warnings);
}

/// What is returned when the source gives no value.
ir::Value *FunctionLowering::defaultResult() {
  const ir::Type type = function_.signature().result;
  if (type.isVoid())
    return nullptr;
  return isMain(symbol_) ? static_cast<ir::Value *>(emit_.constant(type, 0)) : globals_.module.undefined(type);
}

void FunctionLowering::receiveParameters() {
  llvm::ArrayRef<ir::Argument *> arguments = function_.arguments().drop_front(abi_.returnsInMemory(symbol_.type->base));
  for (const auto [parameter, passed] : llvm::zip_equal(symbol_.body->parameters, symbol_.body->passedTypes)) {
    ir::Argument *argument = Abi::isPassed(passed) ? arguments.consume_front() : nullptr;
    if (argument && parameter->isReferenced)
      receive(*parameter, passed, argument);
  }
}

void FunctionLowering::receive(const Symbol &parameter, QualType passed, ir::Argument *argument) {
  const QualType type = parameter.type;
  if (type->livesInMemory()) {
    locals_[&parameter].address = argument;
    return;
  }
  // Old code walks from one parameter's address to the next, and a handler's parameters are the saved registers.
  const ir::Convention convention = symbol_.type->convention;
  const bool staysPut =
      convention == ir::Convention::Interrupt || (parameter.isAddressTaken && convention != ir::Convention::Register);
  const bool hasSameBits = type->isInteger() ? !type->isBool() || passed->isBool() : type->size == passed->size;
  if (staysPut && hasSameBits) {
    ir::Value *slot = emit_.insert(Opcode::ArgumentAddress, abi_.pointer(ir::AddressSpace::Stack), {},
                                   {.immediate = argument->index()});
    locals_[&parameter].address = emit_.ptrAdd(slot, int64_t(abi_.paddingBefore(type, argument->type().bytes())));
    return;
  }
  ir::Value *value = passed->isInteger() ? emit_.resize(argument, abi_.typeOf(passed), false) : argument;
  value = converted(value, passed, type);
  if (parameter.isAssigned || parameter.isAddressTaken || type.isVolatile() || function_.resumable)
    store(placeOf(parameter), value);
  else
    locals_[&parameter].value = value;
}

ir::Value *FunctionLowering::alignedUp(ir::Builder &at, ir::Value *address, uint32_t alignment) const {
  ir::Value *number = at.convert(Opcode::PtrToInt, address, layout_.word());
  ir::Value *negated = at.binary(Opcode::Sub, at.constant(layout_.word(), 0), number);
  return at.ptrAdd(address, at.binary(Opcode::And, negated, alignment - 1));
}

/// The frame is only as aligned as the platform's scalars. Whatever needs more finds its place in a larger slot.
ir::Value *FunctionLowering::allocate(uint64_t size, uint32_t alignment) {
  const uint32_t granted = std::min(alignment, globals_.types.platform().maxAlignment);
  ir::Instruction *slot = emit_.allocate(std::max<uint64_t>(size, 1) + alignment - granted, granted);
  if (granted == alignment)
    return slot;
  ir::Builder entry(slot);
  entry.moveTo(slot->block(), slot->next());
  return alignedUp(entry, slot, alignment);
}

FunctionLowering::Place FunctionLowering::temporary(QualType type) {
  if (type->variableSize)
    return {.address = emit_.insert(Opcode::StackAllocate, abi_.pointer(ir::AddressSpace::Stack), sizeOf(type)),
            .type = type};
  return {.address = allocate(type->size, type->alignment), .type = type, .alignment = type->alignment};
}

FunctionLowering::Local &FunctionLowering::local(const Symbol &symbol) {
  Local &known = locals_[symbol.aliased ? symbol.aliased : &symbol];
  if (known.address || known.value)
    return known;
  if (symbol.type->variableSize) {
    known.address = temporary(globals_.types.sizeType()).address;
    known.savedStack = temporary(globals_.types.sizeType()).address;
  } else {
    known.address = allocate(symbol.size(), symbol.alignment());
  }
  return known;
}

void FunctionLowering::declare(const Symbol &symbol) {
  if (!symbol.type->variableSize)
    return initialize(symbol);
  const ir::Type pointer = abi_.pointer(ir::AddressSpace::Stack);
  const ir::Attributes word{.alignment = uint16_t(globals_.types.sizeType()->alignment)};
  const Local slots = local(symbol);
  emit_.store(slots.savedStack, emit_.insert(Opcode::StackSave, pointer, {}), word);
  ir::Value *size = sizeOf(symbol.type);
  const uint32_t slack = symbol.alignment() - std::min(symbol.alignment(), globals_.types.platform().maxAlignment);
  ir::Value *array = emit_.insert(Opcode::StackAllocate, pointer, emit_.binary(Opcode::Add, size, slack));
  if (slack)
    array = alignedUp(emit_, array, symbol.alignment());
  emit_.store(slots.address, array, word);
  if (symbol.initializer)
    emit_.insert(Opcode::MemSet, ir::Type::none(), {array, emit_.constant(ir::Type::integer(8), 0), size});
}

void FunctionLowering::noteAccess(const Expr &object, bool writes) {
  if (!uninitialized_)
    return;
  const Expr *root = &object;
  while (root->is(ExprKind::MemberOf))
    root = root->operand();
  if (root->is(ExprKind::Name))
    uninitialized_->note(emit_.block(), *root->symbol, writes, root->location);
}

} // namespace segue::frontend
