// In the far-data models most pointers still lead to static data or to the stack. As near pointers they take one
// register and no segment.
//
// Each far value starts out as pointing nowhere, and takes on the spaces of all that flows into it.
#include <llvm/ADT/MapVector.h>

#include "ir/Builder.h"
#include "ir/analysis/CallGraph.h"
#include "ir/passes/narrowing/Narrowing.h"

namespace segue::ir {

namespace {

bool isFar(Type type) { return type.isPointer() && type.space() == AddressSpace::Far; }

class NearFinder {
public:
  explicit NearFinder(Module &module) : module_(module), exposure_(module) {}

  bool run() {
    for (Function &function : module_.functions())
      if (function.hasBody())
        collect(function);
    solve();
    nodes_.remove_if([](const auto &entry) { return !entry.second.space || entry.second.space == AddressSpace::Far; });
    retypeFunctions();
    for (const auto &[value, node] : nodes_)
      if (!isa<Function>(value))
        retype(value, typeOf(node));
    for (const auto &[value, node] : nodes_)
      for (Use *source : node.sources)
        convert(*source, typeOf(node));
    return !nodes_.empty();
  }

private:
  /// A far value that is made only of others. A function stands for its result.
  struct Node {
    llvm::SmallVector<Use *, 2> sources;
    std::optional<AddressSpace> space;
  };

  Type typeOf(const Node &node) const { return module_.layout().pointer(*node.space); }

  void flow(Use &use, Value *into) {
    if (!isFar(use.get()->type()))
      return;
    nodes_[into].sources.push_back(&use);
    if (use.get()->tracksUses())
      followers_[use.get()].push_back(into);
  }

  void collectCall(Instruction &call) {
    Function *callee = call.callee();
    if (!callee || !exposure_.areCallersKnown(*callee))
      return;
    for (Argument *argument : callee->arguments())
      if (!callee->signature().parameters[argument->index()].copiedBytes)
        flow(call.operandUses()[argument->index() + 1], argument);
    if (isFar(call.type())) {
      nodes_[callee];
      nodes_[&call];
      followers_[callee].push_back(&call);
    }
  }

  void collect(Function &function) {
    const bool isKnown = exposure_.areCallersKnown(function);
    for (Block &block : function)
      for (Instruction &each : block) {
        if (each.is(Opcode::Call))
          collectCall(each);
        else if (each.is(Opcode::Phi) || each.is(Opcode::Select) || each.is(Opcode::PtrAdd) ||
                 (each.is(Opcode::Return) && isKnown))
          for (Use &use : each.operandUses())
            flow(use, each.is(Opcode::Return) ? static_cast<Value *>(&function) : &each);
      }
  }

  std::optional<AddressSpace> spaceOf(Value *value) {
    if (const auto *node = nodes_.find(value); node != nodes_.end())
      return node->second.space;
    if (isa<Undefined>(value))
      return std::nullopt;
    const Instruction *conversion = as(Opcode::PointerCast, value);
    const AddressSpace space = conversion ? conversion->operand(0)->type().space() : AddressSpace::Far;
    return space == AddressSpace::Near || space == AddressSpace::Stack ? space : AddressSpace::Far;
  }

  void solve() {
    std::vector<std::pair<Value *, std::optional<AddressSpace>>> pending;
    for (const auto &[value, node] : nodes_)
      for (const Use *source : node.sources)
        pending.emplace_back(value, spaceOf(source->get()));
    while (!pending.empty()) {
      const auto [value, arriving] = pending.back();
      pending.pop_back();
      std::optional<AddressSpace> &space = nodes_[value].space;
      if (!arriving || space == arriving || space == AddressSpace::Far)
        continue;
      space = space ? AddressSpace::Far : arriving;
      for (Value *follower : followers_.lookup(value))
        pending.emplace_back(follower, space);
    }
  }

  void retypeFunctions() {
    for (Function &function : module_.functions()) {
      Signature signature = function.signature();
      if (const auto *node = nodes_.find(&function); node != nodes_.end())
        signature.result = typeOf(node->second);
      for (Argument *argument : function.arguments())
        if (const auto *node = nodes_.find(argument); node != nodes_.end())
          signature.parameters[argument->index()].type = typeOf(node->second);
      if (signature == function.signature())
        continue;
      const llvm::SmallVector<Argument *, 8> old(function.arguments());
      function.setSignature(signature);
      for (const auto [before, now] : llvm::zip(old, function.arguments()))
        before->replaceAllUsesWith(
            Builder(&function.entry()->front()).convert(Opcode::PointerCast, now, before->type()));
      const Signature *shared = module_.signature(std::move(signature));
      for (Instruction *call : function.users())
        call->attributes.signature = shared;
    }
  }

  /// Its users go on seeing a far pointer. The casts cancel later.
  static void retype(Value *value, Type type) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction)
      return;
    Builder builder(instruction->is(Opcode::Phi) ? instruction->block()->firstNonPhi() : instruction->next());
    Instruction *far = builder.insert(Opcode::PointerCast, value->type(), builder.module().undefined(type));
    value->replaceAllUsesWith(far);
    value->setType(type);
    far->setOperand(0, value);
  }

  static void convert(Use &use, Type type) {
    Instruction *user = use.user();
    Builder builder(user->is(Opcode::Phi) ? user->blocks()[use.index()]->terminator() : user);
    use.set(isa<Undefined>(use.get()) ? builder.module().undefined(type)
                                      : builder.convert(Opcode::PointerCast, use.get(), type));
  }

  Module &module_;
  Exposure exposure_;
  llvm::MapVector<Value *, Node> nodes_;
  llvm::DenseMap<const Value *, llvm::SmallVector<Value *, 2>> followers_;
};

} // namespace

bool findNearPointers(Module &module, const PassContext & /*context*/) {
  return module.layout().isSegmented() && NearFinder(module).run();
}

} // namespace segue::ir
