// Old programs rarely say `volatile`, since their compilers never kept memory in registers. This finds the addresses
// that need it: those made from integers, and those of whatever a handler can reach. It follows them through values,
// arguments, results and memory. Memory is told apart by object where that is known, and by field offset where not.
#include <llvm/ADT/DenseSet.h>

#include "ir/Match.h"
#include "ir/analysis/Aliases.h"
#include "ir/analysis/CallGraph.h"
#include "ir/passes/Interprocedural.h"
#include "ir/passes/interprocedural/Protect.h"

namespace segue::ir {
namespace {

using namespace pattern;

/// The pointer that an integer is an adjusted copy of, as when an address is rounded. Else null.
Value *pointerBehind(Value *integer) {
  for (unsigned steps = 0; steps < 4; ++steps) {
    Value *inner = nullptr;
    Constant *adjustment = nullptr;
    if (match(integer, ptrToInt(bind(inner))))
      return inner;
    if (!match(integer, either(add(bind(inner), bind(adjustment)), bitAnd(bind(inner), bind(adjustment)))))
      break;
    integer = inner;
  }
  return nullptr;
}

bool isAccessed(const Use &use) {
  const Instruction &user = *use.user();
  return use.get()->type().isPointer() && user.has(trait::Reads | trait::Writes) && !user.is(Opcode::Call) &&
         (use.index() == 0 || user.is(Opcode::MemCopy));
}

/// Null is an address only if it is used as one.
bool isLiteralAddress(const Use &use) {
  const auto *constant = dyn_cast<Constant>(use.get());
  return constant && constant->type().isPointer() &&
         (!constant->isZero() || isAccessed(use) || use.user()->is(Opcode::PtrAdd));
}

class Tracker {
public:
  explicit Tracker(Module &module);
  bool run();

private:
  /// An object, or null and the offset of a field in any object whose address escapes.
  using Cell = std::pair<const Value *, int64_t>;

  llvm::SmallVector<Cell, 2> cellsAt(Value *address, const Function &function) const;
  bool isKnownMemory(Value *address, Function &function, unsigned depth = 3) const;
  void index(Instruction &instruction);
  void shareWhatHandlersReach();
  void share(Value *object);
  void taint(Value *value);
  void taint(const Cell &cell);
  void follow(const Use &use);
  void followIntoCall(const Instruction &call, unsigned operand);

  Module &module_;
  Exposure exposure_;
  llvm::DenseMap<const Function *, std::unique_ptr<Aliases>> aliases_;
  std::vector<Function *> pointedTo_;
  std::vector<Instruction *> indirectCalls_;
  llvm::DenseMap<Cell, llvm::SmallVector<Instruction *, 2>> readers_;
  llvm::DenseMap<const Value *, llvm::SmallVector<Value *, 2>> storedIn_; ///< The objects whose addresses each holds.
  llvm::DenseSet<const Value *> tainted_, shared_, returnsTainted_;
  llvm::DenseSet<Cell> taintedCells_;
  std::vector<const Use *> pending_;
  bool changed_ = false;
};

Tracker::Tracker(Module &module) : module_(module), exposure_(module) {
  for (Function &function : module.functions())
    if (function.hasBody()) {
      aliases_[&function] = std::make_unique<Aliases>(function);
      const auto isCall = [](const Use &use) { return use.user()->is(Opcode::Call) && use.index() == 0; };
      if (exposure_.isReferenced(function) || !llvm::all_of(function.uses(), isCall))
        pointedTo_.push_back(&function);
    }
}

llvm::SmallVector<Tracker::Cell, 2> Tracker::cellsAt(Value *address, const Function &function) const {
  const Aliases &aliases = *aliases_.at(&function);
  const Value *object = aliases.object(address);
  llvm::SmallVector<Cell, 2> cells;
  if (isIdentifiedObject(object))
    cells.emplace_back(object, 0);
  if (!isIdentifiedObject(object) || aliases.escapes(object))
    cells.emplace_back(nullptr, AddressParts(address).offset);
  return cells;
}

/// Whether `address` surely points into a variable, a frame or the heap.
bool Tracker::isKnownMemory(Value *address, Function &function, unsigned depth) const {
  Value *object = aliases_.at(&function)->object(address);
  if (isIdentifiedObject(object) || (!object->type().hasSegment() && !isa<Constant>(object)))
    return true;
  if (const Instruction *call = as(Opcode::Call, object); call && call->callee() && !call->callee()->hasBody())
    return llvm::is_contained(
        {"malloc", "calloc", "realloc", "farmalloc", "farcalloc", "farrealloc", "fmalloc", "halloc"},
        llvm::StringRef(call->callee()->name()).ltrim('_'));
  const auto *argument = dyn_cast<Argument>(object);
  return argument && depth != 0 && llvm::hasNItemsOrLess(function.uses(), 8) && exposure_.areCallersKnown(function) &&
         llvm::all_of(function.users(), [&](const Instruction *call) {
           return isKnownMemory(call->operand(argument->index() + 1), call->function(), depth - 1);
         });
}

void Tracker::index(Instruction &instruction) {
  Function &function = instruction.function();
  if (instruction.is(Opcode::MemCopy) || (instruction.is(Opcode::Load) && instruction.type().isPointer()))
    for (const Cell &cell : cellsAt(Location::readBy(instruction).address, function))
      readers_[cell].push_back(&instruction);
  if (instruction.is(Opcode::Store) && instruction.operand(1)->type().isPointer()) {
    const Aliases &aliases = *aliases_[&function];
    storedIn_[aliases.object(instruction.operand(0))].push_back(aliases.object(instruction.operand(1)));
  }
  if (instruction.is(Opcode::Call) && !instruction.callee())
    indirectCalls_.push_back(&instruction);
  if (instruction.is(Opcode::IntToPtr) && !pointerBehind(instruction.operand(0)))
    taint(&instruction);
  for (const Use &use : instruction.operandUses())
    if (isLiteralAddress(use) ||
        (isAccessed(use) && instruction.attributes.mayReachDevice && !isKnownMemory(use.get(), function)))
      pending_.push_back(&use);
}

/// Notes that a handler can reach `object`, and so all that it points to.
void Tracker::share(Value *object) {
  llvm::SmallVector<Value *, 16> reached{object};
  while (!reached.empty()) {
    Value *next = reached.pop_back_val();
    if (!isIdentifiedObject(next) || !shared_.insert(next).second)
      continue;
    if (auto *function = dyn_cast<Function>(next)) {
      for (Block &block : *function)
        for (const Instruction &instruction : block)
          llvm::copy_if(instruction.operands(), std::back_inserter(reached), llvm::IsaPred<Global>);
      continue;
    }
    llvm::append_range(reached, storedIn_.lookup(next));
    const auto *variable = dyn_cast<Variable>(next);
    if (variable)
      for (const Reference &reference : variable->references)
        reached.push_back(reference.target);
    if (!variable || !variable->readOnly) {
      taint(next);
      taint(Cell(next, 0));
    }
  }
}

void Tracker::shareWhatHandlersReach() {
  bool hasUnseenHandler = false;
  for (Function &function : module_.functions())
    if (function.signature().convention == Convention::Interrupt) {
      share(&function);
      hasUnseenHandler |= !function.hasBody() && (!function.isUnused() || exposure_.isReferenced(function));
    }
  for (Variable &variable : module_.variables())
    if (variable.retained || (hasUnseenHandler && variable.linkage == Linkage::External))
      share(&variable);
}

void Tracker::taint(Value *value) {
  if (tainted_.insert(value).second)
    for (const Use &use : value->uses())
      pending_.push_back(&use);
}

void Tracker::taint(const Cell &first) {
  llvm::SmallVector<Cell, 4> cells{first};
  while (!cells.empty()) {
    const Cell cell = cells.pop_back_val();
    if (!taintedCells_.insert(cell).second)
      continue;
    for (Instruction *reader : readers_.lookup(cell)) {
      if (reader->is(Opcode::Load))
        taint(reader);
      else
        llvm::append_range(cells, cellsAt(reader->operand(0), reader->function()));
    }
  }
}

void Tracker::followIntoCall(const Instruction &call, unsigned operand) {
  Function *named = call.callee();
  for (const Function *callee : named ? llvm::ArrayRef(named) : llvm::ArrayRef(pointedTo_))
    if (operand != 0 && operand <= callee->arguments().size() &&
        (named || callee->signature() == *call.attributes.signature))
      taint(callee->arguments()[operand - 1]);
}

void Tracker::follow(const Use &use) {
  Instruction &user = *use.user();
  Function &function = user.function();
  if (user.is(Opcode::Call)) {
    followIntoCall(user, use.index());
  } else if (user.is(Opcode::Store) && use.index() == 1) {
    if (use.get()->type().isPointer())
      for (const Cell &cell : cellsAt(user.operand(0), function))
        taint(cell);
  } else if (user.has(trait::Reads | trait::Writes)) {
    changed_ |= use.get()->type().isPointer() && markVolatile(user);
  } else if (user.is(Opcode::Return)) {
    if (!returnsTainted_.insert(&function).second)
      return;
    for (Instruction *call : function.users())
      if (call->is(Opcode::Call) && call->callee() == &function)
        taint(call);
    if (llvm::is_contained(pointedTo_, &function))
      for (Instruction *call : indirectCalls_)
        if (*call->attributes.signature == function.signature())
          taint(call);
  } else if (user.type().isPointer() ? use.get()->type().isPointer() || user.is(Opcode::IntToPtr)
                                     : pointerBehind(&user) != nullptr) {
    taint(&user);
  }
}

bool Tracker::run() {
  for (Function &function : module_.functions())
    for (Block &block : function)
      for (Instruction &instruction : block)
        index(instruction);
  shareWhatHandlersReach();
  for (const Variable &variable : module_.variables())
    for (const uint32_t position : variable.integerAddresses) {
      taint(Cell(&variable, 0));
      if (!variable.confined)
        taint(Cell(nullptr, position));
    }
  while (!pending_.empty()) {
    const Use *use = pending_.back();
    pending_.pop_back();
    follow(*use);
  }
  return changed_;
}

/// A quick test that spares most modules the search.
bool mayReachHardware(Module &module) {
  for (Function &function : module.functions())
    for (Block &block : function)
      for (const Instruction &instruction : block)
        if (instruction.attributes.mayReachDevice || instruction.is(Opcode::IntToPtr) ||
            llvm::any_of(instruction.operandUses(), isLiteralAddress))
          return true;
  return llvm::any_of(module.variables(), [](const Variable &each) { return !each.integerAddresses.empty(); });
}

/// A handler in another file may use any external variable. Its flags and counters are at fixed addresses, and those
/// are the accesses that would otherwise be kept in registers across a loop.
bool protectExternalVariables(Function &function) {
  bool changed = false;
  for (Block &block : function)
    for (Instruction &access : block) {
      if (!access.is(Opcode::Load) && !access.is(Opcode::Store))
        continue;
      const AddressParts address(access.operand(0));
      const auto *variable = dyn_cast<Variable>(address.base);
      if (variable && variable->linkage == Linkage::External && !variable->readOnly && address.indices.empty())
        changed |= markVolatile(access);
    }
  return changed;
}

} // namespace

bool protectSharedMemory(Module &module) { return Tracker(module).run(); }

bool protectOutsideAccesses(Module &module, const PassContext &context) {
  // Nothing stays in a register without optimization, but the back end still drops a load whose value is unused.
  if (context.level == Level::O0)
    return mayReachHardware(module) && protectSharedMemory(module);
  inferEffects(module, context);
  bool changed = protectSharedMemory(module);
  for (Function &function : module.functions())
    if (function.hasBody()) {
      changed |= protectExternalVariables(function);
      changed |= protectWaitingLoops(function);
    }
  if (changed)
    inferEffects(module, context);
  return changed;
}

} // namespace segue::ir
