// Calls, and variable arguments.
#include <llvm/ADT/SmallVectorExtras.h>

#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {

using enum ExprKind;

/// `memcpy` and `memset` of a known length are IR's own operations. Null for any other call.
ir::Value *FunctionLowering::blockOperation(const Expr &code, const Expr &callee) {
  const bool copies = callee.symbol->spelling() == "memcpy";
  if (!(copies || callee.symbol->spelling() == "memset") || !isStandardFunction(callee, globals_.language) ||
      !(globals_.optimizing || callee.isBuiltin) || code.operandCount != 4 || !code.type->isPointer())
    return nullptr;
  const Expr &to = *code.operand(1), &from = *code.operand(2), &length = *code.operand(3);
  if (!length.isIntegerConstant() || !to.type->isPointer() ||
      !(copies ? from.type->isPointer() : from.type->isInteger()))
    return nullptr;
  const auto bytesAt = [&](const Expr &pointer) {
    return Place{.address = address(pointer), .type = globals_.types.charType()};
  };
  const Place source =
      copies ? bytesAt(from) : Place{.address = emit_.resize(value(from), ir::Type::integer(8), false)};
  const Place target = bytesAt(to);
  emit_.location = code.location;
  if (copies)
    copy(target, source, length.integer);
  else
    fill(target, source.address, length.integer);
  return target.address;
}

ir::Value *FunctionLowering::call(const Expr &code, const Place *result) {
  const Expr &pointer = *code.operand(0);
  const Symbol *named = pointer.is(AddressOf) && pointer.operand()->is(Name) ? pointer.operand()->symbol : nullptr;
  if (ir::Value *target = named ? blockOperation(code, *pointer.operand()) : nullptr)
    return castTo(target, abi_.typeOf(code.type));

  const llvm::ArrayRef<Expr *> given = code.operands().drop_front();
  ir::Signature signature = abi_.signature(
      *pointer.type->base, llvm::map_to_vector<8>(given, [](const Expr *argument) { return argument->type; }));
  // A call that came before any declaration still follows the function's own convention and distance.
  if (named)
    signature.convention = named->type->convention;
  // Arguments are evaluated in the order in which they are pushed, as old compilers did.
  const bool leftFirst = signature.convention == ir::Convention::Pascal;
  llvm::SmallVector<ir::Value *, 8> arguments;
  for (size_t i = 0; i < given.size(); ++i) {
    const Expr &argument = *given[leftFirst ? i : given.size() - 1 - i];
    ir::Value *passed = argument.type->livesInMemory() ? argumentInMemory(argument) : value(argument);
    if (argument.type->isInteger())
      passed = emit_.resize(passed, abi_.widened(passed->type()), argument.type->isSigned);
    if (Abi::isPassed(argument.type))
      arguments.push_back(passed);
  }
  if (!leftFirst)
    std::ranges::reverse(arguments);

  std::optional<Place> written;
  if (abi_.returnsInMemory(code.type)) {
    const bool isReachable = result->address->type().bits() <= abi_.dataPointer().bits();
    written = isReachable && result->alignment >= code.type->alignment ? *result : temporary(code.type);
    arguments.insert(arguments.begin(), castTo(written->address, abi_.dataPointer()));
  }
  ir::Value *callee = named ? placeOf(*named).address : value(pointer);
  emit_.location = code.location;
  ir::Value *returned = emit_.call(callee, globals_.module.signature(std::move(signature)), arguments);

  if (named && named->properties.neverReturns)
    emit_.terminate(ir::Opcode::Unreachable);

  if (written && written->address != result->address) {
    copy(*result, *written);
  } else if (result && !written) {
    Place container = *result;
    container.isPunned = true;
    store(container, emit_.resize(returned, Abi::containerOf(code.type), false));
  }
  return code.type->isInteger() ? emit_.resize(returned, abi_.typeOf(code.type), false) : returned;
}

/// The callee's copy is made only at the call, so a value that an assignment gave is set aside until then.
ir::Value *FunctionLowering::argumentInMemory(const Expr &argument) {
  if (!argument.hasEffects || argument.is(Read))
    return place(argument).address;
  const Place kept = temporary(argument.type);
  evaluateInto(kept, argument);
  return kept.address;
}

/// A `va_list` points to the next argument on the stack.
FunctionLowering::Place FunctionLowering::nextArgument(const Expr &code) {
  const Place list = place(*code.operand());
  ir::Value *next = load(list);
  const bool isNarrow = code.type->isInteger() && code.type->size < globals_.types.intType()->size;
  const uint64_t slot = abi_.slotSize(isNarrow ? globals_.types.intType() : code.type);
  store(list, emit_.ptrAdd(next, int64_t(slot)));
  const Place whole{.address = next, .type = code.type, .alignment = layout_.requiredAlignment, .isPunned = true};
  return partOf(whole, abi_.paddingBefore(code.type, slot), code.type);
}

} // namespace segue::frontend
