// Statements, labels and jumps.
#include "frontend/sema/Statements.h"

namespace segue::frontend {

Statements::Statements(Expressions &expressions, Symbol &function)
    : expressions_(expressions), context_(expressions.context()), function_(function) {}

void Statements::finish(Stmt *code, SourceLocation end) {
  for (const Label *label : namedLabels_) {
    if (!label->isDefined)
      context_.error(label->location, "there is no label '{}' in this function", label->name->name);
    else if (!label->isUsed && !label->maybeUnused)
      context_.warn(Warning::UnusedLabel, label->location, "label '{}' is never used", label->name->name);
  }
  for (const Stmt *jump : jumps_)
    if (jump->label->isDefined)
      checkEntry(jump->location, jump->guard, jump->label->guard);
  Body &body = *function_.body;
  body.code = code;
  body.end = end;
  body.addressedLabels = context_.arena.copy<Label *>(addressedLabels_);
}

/// C23 6.8.7.2.
void Statements::checkEntry(SourceLocation where, const Guard *from, const Guard *to) {
  if (entersNoGuard(from, to))
    return;
  if (!to->symbol)
    context_.error(where, "this jumps into a statement expression");
  else
    context_
        .error(where, "this jumps into the scope of '{}', which has a {}", to->symbol->spelling(),
               to->cleanup ? "clean-up" : "variable size")
        .note(to->symbol->location, "it is declared here");
}

Statements::BlockStart Statements::beginBlock() {
  return {guard_, localLabels_.size(), largeObjects_.size(), std::exchange(reusable_, deadObjects_.size())};
}

/// Stacks are small, so blocks that follow each other share the space of like objects. Sharing small ones would only
/// keep them out of registers.
void Statements::reuseStorage(Symbol &object) {
  constexpr size_t smallestShared = 32, mostSearched = 64;
  if (object.type->size < smallestShared)
    return;
  largeObjects_.push_back(&object);
  for (Symbol *&dead : llvm::MutableArrayRef(deadObjects_).take_front(reusable_).take_back(mostSearched)) {
    if (!dead || dead->alignment() != object.alignment() || !context_.types.compatible(dead->type, object.type))
      continue;
    object.aliased = dead->aliased ? dead->aliased : dead;
    dead = nullptr;
    return;
  }
}

Stmt *Statements::endBlock(const BlockStart &start, SourceLocation where, llvm::ArrayRef<Stmt *> children) {
  llvm::append_range(deadObjects_, llvm::drop_begin(largeObjects_, start.largeObjects));
  largeObjects_.resize(start.largeObjects);
  reusable_ = start.reusable;
  for (; localLabels_.size() > start.localLabels; localLabels_.pop_back())
    labelsByName_[localLabels_.back().first] = localLabels_.back().second;
  return make({.hasLabel = llvm::any_of(children, [](const Stmt *child) { return child->hasLabel; }),
               .location = where,
               .children = context_.arena.copy(children),
               .guard = std::exchange(guard_, start.guard),
               .outerGuard = start.guard});
}

Stmt *Statements::evaluate(Expr *value) {
  return make({.kind = StmtKind::Expression, .location = value->location, .value = value});
}

Stmt *Statements::declaration(Symbol &symbol) {
  const bool isAutomatic = symbol.kind == SymbolKind::Automatic;
  if (isAutomatic)
    reuseStorage(symbol);
  Expr *cleanup = nullptr;
  if (Symbol *function = symbol.properties.cleanup; function && isAutomatic) {
    function->isReferenced = true;
    Expr *address = expressions_.addressOf(symbol.location, context_.trees.name(&symbol));
    cleanup = expressions_.call(symbol.location, context_.trees.name(function), address);
  }
  if (cleanup || symbol.type->isVariablyModified)
    guard_ = context_.arena.make(Guard{guard_, &symbol, cleanup});
  if (!isAutomatic || !(symbol.initializer || symbol.type->variableSize))
    return nullptr;
  return make({.kind = StmtKind::Declaration, .location = symbol.location, .symbol = &symbol});
}

Expr *Statements::endExpression(Stmt *block) {
  guard_ = guard_->outer;
  Expr *value = nullptr;
  if (!block->children.empty() && block->children.back()->kind == StmtKind::Expression)
    value = block->children.consume_back()->value;
  context_.trees.location = block->location;
  Expr *made = value ? context_.trees.node(ExprKind::Statements, value->type, value)
                     : context_.trees.node(ExprKind::Statements, context_.types.voidType());
  made->statements = block;
  return made;
}

Expr *Statements::condition(Expr *operand) {
  if (operand->is(ExprKind::Assign) && !operand->isParenthesized)
    context_.warn(Warning::Parentheses, operand->location, "this condition is an assignment")
        .note("write '==' to compare, or add parentheses if it is meant");
  return expressions_.condition(operand);
}

Stmt *Statements::choice(SourceLocation where, Expr *test, Stmt *body, Stmt *otherwise) {
  return make({.kind = StmtKind::If,
               .hasLabel = body->hasLabel || (otherwise && otherwise->hasLabel),
               .location = where,
               .value = test,
               .body = body,
               .otherwise = otherwise});
}

Label *Statements::makeLabel(SourceLocation where, Identifier *name) {
  Label *label = context_.arena.make(Label{.name = name, .location = where, .guard = guard_});
  if (name)
    namedLabels_.push_back(label);
  return label;
}

Stmt *Statements::beginLoop(StmtKind kind, SourceLocation where) {
  constructs_.push_back({make({.kind = kind, .location = where, .label = makeLabel(where), .next = makeLabel(where)})});
  return constructs_.back().statement;
}

/// C23 6.8.5.3.
Stmt *Statements::beginSwitch(SourceLocation where, Expr *operand) {
  operand = expressions_.promoted(operand);
  if (!operand->type->isInteger() && !operand->isInvalid())
    operand = context_.reject(operand->location, "'switch' needs an integer, not '{}'", operand->type);
  constructs_.push_back(
      {make({.kind = StmtKind::Switch, .location = where, .value = operand, .label = makeLabel(where)})});
  return constructs_.back().statement;
}

void Statements::sortCases(Construct &selection) {
  const bool isSigned = selection.statement->value->type->isSigned;
  const auto order = [bias = isSigned ? uint64_t{1} << 63 : 0](uint64_t value) { return value ^ bias; };
  std::vector<Case> &cases = selection.cases;
  std::erase_if(cases, [&](const Case &range) { return order(range.low) > order(range.high); });
  llvm::stable_sort(cases, [&](const Case &a, const Case &b) { return order(a.low) < order(b.low); });
  for (size_t i = 1; i < cases.size(); ++i)
    if (order(cases[i].low) <= order(cases[i - 1].high))
      context_
          .error(cases[i].label->location, "there are two cases for {}",
                 isSigned ? std::to_string(int64_t(cases[i].low)) : std::to_string(cases[i].low))
          .note(cases[i - 1].label->location, "the other is here");
  selection.statement->cases = context_.arena.copy<Case>(cases);
}

Stmt *Statements::end(Stmt *body) {
  Stmt *statement = constructs_.back().statement;
  if (statement->kind == StmtKind::Switch)
    sortCases(constructs_.back());
  constructs_.pop_back();
  statement->body = body;
  statement->hasLabel = body->hasLabel;
  return statement;
}

Stmt *Statements::label(SourceLocation where, Identifier *name) {
  Label *&label = labelsByName_[name];
  if (!label)
    label = makeLabel(where, name);
  else if (label->isDefined)
    context_.error(where, "there are two labels named '{}'", name->name).note(label->location, "the first is here");
  label->isDefined = true;
  label->location = where;
  label->guard = guard_;
  return make({.kind = StmtKind::Label, .hasLabel = true, .location = where, .label = label});
}

std::optional<Case> Statements::caseRange(const Stmt &selection, Expr *low, Expr *high) {
  low = expressions_.integerConstant(low, "the value of a case");
  high = high ? expressions_.integerConstant(high, "the value of a case") : low;
  if (!low || !high || selection.value->isInvalid())
    return std::nullopt;
  const auto converted = [&](Expr *bound) {
    return expressions_.assignable(bound, selection.value->type, {})->integer;
  };
  const uint64_t first = converted(low);
  return Case{first, high == low ? first : converted(high)};
}

/// C23 6.8.2.
Stmt *Statements::caseLabel(SourceLocation where, Expr *low, Expr *high) {
  Label *label = makeLabel(where);
  const auto selection = llvm::find_if(llvm::reverse(constructs_), [](const Construct &construct) {
    return construct.statement->kind == StmtKind::Switch;
  });
  if (selection == constructs_.rend()) {
    context_.error(where, "'{}' must be inside a switch", low ? "case" : "default");
  } else {
    Stmt &statement = *selection->statement;
    checkEntry(where, statement.label->guard, guard_);
    if (!low && statement.next)
      context_.error(where, "this switch has two defaults").note(statement.next->location, "the first is here");
    else if (!low)
      statement.next = label;
    else if (const std::optional<Case> range = caseRange(statement, low, high))
      selection->cases.push_back({range->low, range->high, label});
  }
  return make({.kind = StmtKind::Label, .hasLabel = true, .location = where, .label = label});
}

void Statements::declareLocalLabel(Identifier *name) {
  localLabels_.emplace_back(name, std::exchange(labelsByName_[name], nullptr));
}

Label *Statements::useLabel(SourceLocation where, Identifier *name) {
  Label *&label = labelsByName_[name];
  if (!label)
    label = makeLabel(where, name);
  label->isUsed = true;
  return label;
}

Expr *Statements::labelAddress(SourceLocation where, Identifier *name) {
  Label *label = useLabel(where, name);
  if (!label->address) {
    addressedLabels_.push_back(label);
    label->address = addressedLabels_.size();
  }
  context_.trees.location = where;
  return context_.trees.integer(context_.types.pointerTo(context_.types.voidType()), label->address);
}

Stmt *Statements::jump(SourceLocation where, Identifier *name) {
  jumps_.push_back(make({.kind = StmtKind::Goto, .location = where, .label = useLabel(where, name), .guard = guard_}));
  return jumps_.back();
}

Stmt *Statements::computedJump(SourceLocation where, Expr *address) {
  Types &types = context_.types;
  address = expressions_.assignable(address, types.pointerTo(types.voidType().with(Qualifiers::Const)), {});
  Expr *number = address->isInvalid() ? address : context_.trees.convert(address, types.sizeType());
  return make({.kind = StmtKind::ComputedGoto, .location = where, .value = number, .guard = guard_});
}

/// C23 6.8.7.3 and 6.8.7.4.
Stmt *Statements::leave(SourceLocation where, bool continues) {
  for (const Construct &construct : llvm::reverse(constructs_)) {
    const Stmt &outer = *construct.statement;
    if (!continues || outer.kind != StmtKind::Switch)
      return make(
          {.kind = StmtKind::Goto, .location = where, .label = continues ? outer.next : outer.label, .guard = guard_});
  }
  context_.error(where, "{}",
                 continues ? "'continue' must be inside a loop" : "'break' must be inside a loop or a switch");
  return make({});
}

/// C23 6.8.7.5.
Stmt *Statements::returnFrom(SourceLocation where, Expr *operand) {
  const QualType result = function_.type->base;
  if (operand && result->isVoid()) {
    operand = expressions_.value(operand);
    if (!operand->type->isVoid() && !operand->isInvalid())
      context_.tolerate(Warning::ReturnMismatch, where, "'{}' returns 'void', so this value is lost",
                        function_.spelling());
  } else if (operand) {
    operand = expressions_.assignable(operand, result, {Purpose::Return});
    expressions_.checkReturned(*operand);
  } else if (!result->isVoid() && !result->isInvalid()) {
    if (context_.language.atLeast(Standard::C99))
      context_.tolerate(Warning::ReturnMismatch, where, "'{}' should return a value", function_.spelling());
    else
      context_.warn(Warning::ReturnType, where, "'{}' should return a value", function_.spelling());
  }
  return make({.kind = StmtKind::Return, .location = where, .value = operand, .guard = guard_});
}

/// Evaluates the operands, and copies each input to the output that it is tied to.
Stmt *Statements::emptyAssembly(SourceLocation where, llvm::ArrayRef<AssemblyOperand> outputs,
                                llvm::ArrayRef<AssemblyOperand> inputs) {
  llvm::SmallVector<Stmt *> code;
  llvm::SmallVector<bool> isTied(outputs.size());
  for (const AssemblyOperand &input : inputs) {
    size_t index = 0;
    if (input.constraint.getAsInteger(10, index) || index >= outputs.size()) {
      code.push_back(evaluate(expressions_.value(input.value)));
      continue;
    }
    Expr *target = outputs[index].value;
    isTied[index] = true;
    code.push_back(evaluate(expressions_.assign(where, target, expressions_.cast(where, target->type, input.value))));
  }
  for (size_t i = 0; i < outputs.size(); ++i)
    if (!isTied[i])
      code.push_back(evaluate(expressions_.value(outputs[i].value)));
  return endBlock(beginBlock(), where, code);
}

} // namespace segue::frontend
