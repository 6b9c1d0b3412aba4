// Sums up what each function may read and write, from the callees upwards.
#include "ir/analysis/Aliases.h"
#include "ir/analysis/CallGraph.h"
#include "ir/analysis/Order.h"
#include "ir/passes/Interprocedural.h"

namespace segue::ir {
namespace {

/// A longer list becomes "anything", which keeps the time linear.
constexpr unsigned mostVariables = 96;
constexpr unsigned mostRounds = 8;

bool hasCycle(Function &function) {
  std::vector<bool> passed(function.blockLimit());
  for (Block *block : reversePostOrder(function)) {
    passed[block->id()] = true;
    if (llvm::any_of(block->successors(), [&](const Block *next) { return passed[next->id()]; }))
      return true;
  }
  return false;
}

class Summary {
public:
  explicit Summary(Function &function) : function_(function), aliases_(function) {}
  Effects compute();

private:
  void note(Effects::Access &access, Value *address) const;
  void noteCall(const Instruction &call, Effects::Access Effects::*kind);
  void note(const Instruction &instruction);

  Function &function_;
  Aliases aliases_;
  Effects effects_ = Effects::none();
};

void Summary::note(Effects::Access &access, Value *address) const {
  Value *object = aliases_.object(address);
  if (const auto *variable = dyn_cast<Variable>(object)) {
    if (!variable->readOnly)
      access.variables.push_back(variable);
  } else if (const auto *argument = dyn_cast<Argument>(object)) {
    access.arguments |= function_.signature().parameters[argument->index()].copiedBytes == 0;
  } else if (!as(Opcode::Alloca, object)) {
    access.escaped = true;
  }
}

void Summary::noteCall(const Instruction &call, Effects::Access Effects::*kind) {
  const Effects::Access &inner = effectsOf(call).*kind;
  Effects::Access &own = effects_.*kind;
  own.anything |= inner.anything;
  own.escaped |= inner.escaped;
  llvm::append_range(own.variables, inner.variables);
  for (auto [argument, parameter] : llvm::zip(llvm::drop_begin(call.operands()), call.attributes.signature->parameters))
    if (argument->type().isPointer() && (parameter.copiedBytes ? kind == &Effects::reads : inner.arguments))
      note(own, argument);
}

void Summary::note(const Instruction &instruction) {
  effects_.isObservable |= instruction.attributes.isVolatile;
  if (instruction.is(Opcode::Call)) {
    effects_.isObservable |= effectsOf(instruction).isObservable;
    noteCall(instruction, &Effects::reads);
    noteCall(instruction, &Effects::writes);
  } else if (instruction.has(trait::Effect) && instruction.has(trait::Reads | trait::Writes)) {
    effects_ = {};
  } else {
    if (instruction.has(trait::Reads))
      note(effects_.reads, Location::readBy(instruction).address);
    if (instruction.has(trait::Writes))
      note(effects_.writes, Location::of(instruction).address);
  }
}

Effects Summary::compute() {
  effects_.isObservable = function_.neverReturns || hasCycle(function_);
  for (Block &block : function_)
    for (const Instruction &instruction : block)
      note(instruction);
  for (Effects::Access *access : {&effects_.reads, &effects_.writes}) {
    llvm::sort(access->variables);
    access->variables.erase(llvm::unique(access->variables), access->variables.end());
    if (access->anything || access->variables.size() > mostVariables)
      *access = {};
  }
  return effects_;
}

/// Starts from "nothing, but it may not return", and repeats until the functions agree with each other.
void inferForGroup(llvm::ArrayRef<Function *> group) {
  for (Function *function : group) {
    function->effects = Effects::none();
    function->effects.isObservable = true;
  }
  const bool isRecursive = group.size() > 1 || llvm::any_of(group.front()->users(), [&](const Instruction *user) {
                             return &user->function() == group.front();
                           });
  for (unsigned round = 0; round < mostRounds; ++round) {
    bool changed = false;
    for (Function *function : group) {
      const Effects found = function->isFinal() ? Summary(*function).compute() : Effects();
      changed |= std::exchange(function->effects, found) != found;
    }
    if (!changed || !isRecursive)
      return;
  }
  for (Function *function : group)
    function->effects = {};
}

void findConfinedVariables(Module &module) {
  const Exposure exposure(module);
  for (Variable &variable : module.variables())
    variable.confined = !exposure.isExposed(variable) && variable.section.empty();
  for (Function &function : module.functions()) {
    if (!function.hasBody())
      continue;
    const Aliases aliases(function);
    for (Block &block : function)
      for (const Instruction &instruction : block)
        for (Value *operand : instruction.operands())
          if (auto *variable = dyn_cast<Variable>(operand); variable && aliases.escapes(variable))
            variable->confined = false;
  }
}

} // namespace

bool inferEffects(Module &module, const PassContext &) {
  findConfinedVariables(module);
  llvm::for_each(bottomUp(module), inferForGroup);
  return false;
}

} // namespace segue::ir
