// Control flow.
#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {

using ir::Opcode;

namespace {

/// A wider range of cases is tested by a comparison.
constexpr uint64_t widestListedRange = 256;

} // namespace

ir::Block *FunctionLowering::blockOf(const Label *label) {
  ir::Block *&block = labels_[label];
  return block ? block : block = emit_.newBlock();
}

/// Where `code` goes, if it is no more than a jump.
ir::Block *FunctionLowering::jumpTarget(const Stmt &code) {
  if (code.kind == StmtKind::Block && code.children.size() == 1)
    return jumpTarget(*code.children.front());
  return code.kind == StmtKind::Goto && code.guard == code.label->guard ? blockOf(code.label) : nullptr;
}

void FunctionLowering::unwind(const Guard *from, const Guard *to) {
  for (; from != to && emit_.isReachable(); from = from->outer) {
    if (from->cleanup)
      discard(*from->cleanup);
    if (!from->symbol || from->symbol->kind != SymbolKind::Automatic || !from->symbol->type->variableSize)
      continue;
    ir::Value *saved = emit_.load(abi_.pointer(ir::AddressSpace::Stack), local(*from->symbol).savedStack,
                                  {.alignment = uint16_t(globals_.types.sizeType()->alignment)});
    emit_.insert(Opcode::StackRestore, ir::Type::none(), saved);
  }
}

void FunctionLowering::statement(const Stmt &code) {
  if (!emit_.isReachable() && !code.hasLabel)
    return;
  if (code.kind != StmtKind::Block)
    emit_.location = code.location;
  switch (code.kind) {
  case StmtKind::Block: return block(code);
  case StmtKind::Expression: return discard(*code.value);
  case StmtKind::Declaration: return declare(*code.symbol);
  case StmtKind::If: return choice(code);
  case StmtKind::Loop:
  case StmtKind::DoLoop: return loop(code);
  case StmtKind::Switch: return selection(code);
  case StmtKind::Label:
    if (code.label->isUsed)
      emit_.enterOpen(blockOf(code.label), /*isLabelled=*/true);
    else if (ir::Block *target = labels_.lookup(code.label))
      emit_.enter(target);
    return;
  case StmtKind::Goto: unwind(code.guard, code.label->guard); return emit_.goTo(blockOf(code.label));
  case StmtKind::ComputedGoto: return computedJump(code);
  case StmtKind::Return: return returnFrom(code);
  }
}

void FunctionLowering::block(const Stmt &code) {
  for (const Stmt *child : code.children)
    statement(*child);
  unwind(code.guard, code.outerGuard);
}

void FunctionLowering::choice(const Stmt &code) {
  ir::Block *end = emit_.newBlock();
  const Stmt *rest = &code;
  for (; rest && rest->kind == StmtKind::If; rest = rest->otherwise) {
    ir::Block *otherwise = rest->otherwise ? emit_.newBlock() : end;
    ir::Block *shortcut = jumpTarget(*rest->body);
    ir::Block *body = shortcut ? shortcut : emit_.newBlock();
    branch(*rest->value, body, otherwise);
    if (!shortcut) {
      emit_.enter(body);
      statement(*rest->body);
    }
    if (rest->otherwise) {
      emit_.goTo(end);
      emit_.enter(otherwise);
    }
  }
  if (rest)
    statement(*rest);
  emit_.enter(end);
}

void FunctionLowering::loop(const Stmt &code) {
  const bool testsFirst = code.kind == StmtKind::Loop;
  const bool isKnown = !code.value || code.value->is(ExprKind::Integer);
  const bool repeats = testsFirst || !isKnown || code.value->integer;
  ir::Block *exit = blockOf(code.label), *top = repeats ? emit_.newBlock() : nullptr;
  if (repeats)
    emit_.enterOpen(top, code.hasLabel);
  if (testsFirst && !code.step)
    labels_[code.next] = top;
  if (testsFirst && code.value && !(isKnown && code.value->integer)) {
    ir::Block *body = emit_.newBlock();
    branch(*code.value, body, exit);
    emit_.enter(body);
  }
  statement(*code.body);
  if (ir::Block *next = labels_.lookup(code.next); next && next != top)
    emit_.enter(next);
  if (code.step)
    discard(*code.step);
  emit_.location = code.location;
  if (testsFirst)
    emit_.goTo(top);
  else if (repeats)
    branch(*code.value, top, exit);
  emit_.enter(exit);
}

void FunctionLowering::selection(const Stmt &code) {
  // Labels that stand together share a block.
  const Label *previous = nullptr;
  for (const Stmt *child : code.body->children) {
    const Label *label = child->kind == StmtKind::Label && !child->label->name ? child->label : nullptr;
    if (label && previous)
      sharedLabels_[label] = previous;
    else
      previous = label;
  }
  const auto targetOf = [&](const Label *label) { return blockOf(sharedLabels_.lookup_or(label, label)); };
  ir::Value *selector = value(*code.value);
  ir::Block *exit = blockOf(code.label);
  const auto *known = dyn_cast<ir::Constant>(selector);
  llvm::SmallVector<ir::Value *> operands{selector};
  llvm::SmallVector<ir::Block *> targets{code.next ? targetOf(code.next) : exit};
  for (const Case &range : code.cases) {
    const uint64_t span = range.high - range.low;
    if (span < widestListedRange && !known) {
      for (uint64_t i = 0; i <= span; ++i)
        operands.push_back(emit_.constant(selector->type(), int64_t(range.low + i)));
      targets.append(span + 1, targetOf(range.label));
      continue;
    }
    ir::Value *distance = emit_.binary(Opcode::Sub, selector, int64_t(range.low));
    ir::Value *isWithin = emit_.compare(ir::Predicate::Ule, distance, emit_.constant(selector->type(), int64_t(span)));
    if (isWithin == emit_.constant(ir::Type::boolean(), 0))
      continue;
    ir::Block *outside = emit_.newBlock();
    emit_.branchOn(isWithin, targetOf(range.label), outside);
    emit_.enter(outside);
  }
  if (targets.size() == 1)
    emit_.goTo(targets.front());
  else
    emit_.terminate(Opcode::Switch, operands, targets);
  statement(*code.body);
  emit_.enter(exit);
}

void FunctionLowering::computedJump(const Stmt &code) {
  const llvm::ArrayRef<Label *> labels = symbol_.body->addressedLabels;
  llvm::SmallVector<ir::Value *> operands{value(*code.value)};
  // A block that is never entered ends up as Unreachable.
  llvm::SmallVector<ir::Block *> targets{emit_.newBlock()};
  for (const Label *label : labels) {
    if (!entersNoGuard(code.guard, label->guard))
      continue;
    operands.push_back(emit_.constant(operands.front()->type(), label->address));
    targets.push_back(blockOf(label));
  }
  emit_.terminate(Opcode::Switch, operands, targets);
}

void FunctionLowering::returnFrom(const Stmt &code) {
  const QualType type = symbol_.type->base;
  ir::Value *result = nullptr;
  if (!code.value || type->isVoid()) {
    if (code.value)
      discard(*code.value);
    result = defaultResult();
  } else if (abi_.returnsInMemory(type)) {
    evaluateInto({.address = function_.arguments().front(),
                  .type = type,
                  .alignment = std::min(type->alignment, layout_.requiredAlignment)},
                 *code.value);
  } else if (type->livesInMemory()) {
    Place object = place(*code.value);
    object.isPunned = true;
    result = emit_.load(Abi::containerOf(type), object.address, accessTo(object));
  } else {
    result = value(*code.value);
  }
  if (result && result->type().isInteger())
    result = emit_.resize(result, function_.signature().result, type->isSigned);
  for (const Guard *guard = code.guard; guard; guard = guard->outer)
    if (guard->cleanup)
      discard(*guard->cleanup);
  emit_.location = code.location;
  emit_.terminate(Opcode::Return, result ? llvm::ArrayRef(result) : llvm::ArrayRef<ir::Value *>());
}

} // namespace segue::frontend
