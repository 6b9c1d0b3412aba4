// What follows from seeing every use of an internal global.
#include <llvm/ADT/DenseSet.h>

#include "ir/analysis/Aliases.h"
#include "ir/analysis/CallGraph.h"
#include "ir/passes/Interprocedural.h"

namespace segue::ir {
namespace {

struct Accesses {
  bool isRead = false, isVolatile = false;
  llvm::SmallVector<Instruction *, 4> writes;
};

void collectAccesses(Function &function, llvm::DenseMap<const Value *, Accesses> &byObject) {
  const Aliases aliases(function);
  for (Block &block : function)
    for (Instruction &instruction : block) {
      if (!instruction.has(trait::Reads | trait::Writes))
        continue;
      for (const Use &use : instruction.operandUses()) {
        const auto *variable = dyn_cast<Variable>(aliases.object(use.get()));
        if (!variable || !variable->confined)
          continue;
        Accesses &accesses = byObject[variable];
        accesses.isVolatile |= instruction.attributes.isVolatile;
        if (instruction.has(trait::Writes) && use.index() == 0)
          accesses.writes.push_back(&instruction);
        else
          accesses.isRead = true;
      }
    }
}

} // namespace

bool optimizeVariables(Module &module, const PassContext &context) {
  inferEffects(module, context);
  llvm::DenseMap<const Value *, Accesses> byObject;
  for (Function &function : module.functions())
    if (function.hasBody())
      collectAccesses(function, byObject);
  bool changed = false;
  for (Variable &variable : module.variables()) {
    const Accesses &accesses = byObject[&variable];
    if (!variable.confined || variable.readOnly || accesses.isVolatile || (accesses.isRead && !accesses.writes.empty()))
      continue;
    for (Instruction *write : accesses.writes)
      write->erase();
    // A large block of zeros would only move from BSS into the file.
    variable.readOnly =
        accesses.isRead && (!variable.bytes.empty() || !variable.references.empty() || variable.size <= 8);
    variable.tentative &= !variable.readOnly;
    changed |= variable.readOnly || !accesses.writes.empty();
  }
  return changed;
}

bool removeUnusedGlobals(Module &module, const PassContext &) {
  llvm::DenseSet<const Global *> used;
  llvm::SmallVector<Global *, 32> pending;
  const auto mark = [&](Value *value) {
    if (auto *global = dyn_cast<Global>(value); global && used.insert(global).second)
      pending.push_back(global);
  };
  const auto markIfRoot = [&](Global &global) {
    if (global.retained || (global.isDefined() && global.linkage == Linkage::External))
      mark(&global);
  };
  llvm::for_each(module.functions(), markIfRoot);
  llvm::for_each(module.variables(), markIfRoot);
  while (!pending.empty()) {
    Global *global = pending.pop_back_val();
    if (auto *function = dyn_cast<Function>(global)) {
      for (Block &block : *function)
        for (const Instruction &instruction : block)
          llvm::for_each(instruction.operands(), mark);
    } else {
      for (const Reference &reference : cast<Variable>(global)->references)
        mark(reference.target);
    }
  }
  bool changed = false;
  module.eraseIf([&](const Global &global) { return !used.contains(&global) && (changed = true); });
  return changed;
}

bool privatizeConventions(Module &module, const PassContext &) {
  const Exposure exposure(module);
  bool changed = false;
  for (Function &function : module.functions()) {
    if (function.signature().convention == Convention::Private || !exposure.areCallersKnown(function))
      continue;
    function.setConvention(Convention::Private);
    const Signature *signature = module.signature(function.signature());
    for (Instruction *call : function.users())
      call->attributes.signature = signature;
    changed = true;
  }
  return changed;
}

} // namespace segue::ir
