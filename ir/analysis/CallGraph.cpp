#include "ir/analysis/CallGraph.h"

#include <ranges>

#include <llvm/ADT/SCCIterator.h>

#include "ir/analysis/Aliases.h"

namespace {

struct Node {
  segue::ir::Function *function = nullptr;
  std::vector<Node *> callees;
};

} // namespace

template <> struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = std::vector<Node *>::iterator;

  static Node *getEntryNode(Node *root) { return root; }
  static ChildIteratorType child_begin(Node *node) { return node->callees.begin(); }
  static ChildIteratorType child_end(Node *node) { return node->callees.end(); }
};

namespace segue::ir {

llvm::SmallVector<Instruction *, 8> instructionsOf(Function &function, Opcode opcode) {
  llvm::SmallVector<Instruction *, 8> found;
  for (Block &block : function)
    for (Instruction &instruction : block)
      if (instruction.is(opcode))
        found.push_back(&instruction);
  return found;
}

std::vector<std::vector<Function *>> bottomUp(Module &module) {
  Node root;
  std::deque<Node> nodes;
  llvm::DenseMap<const Value *, Node *> byFunction;
  for (Function &function : module.functions())
    if (function.hasBody())
      byFunction[&function] = root.callees.emplace_back(&nodes.emplace_back(&function));
  // A function whose address is taken may come to be called, so any mention counts.
  for (Node &node : nodes)
    for (Block &block : *node.function)
      for (const Instruction &instruction : block)
        for (const Value *operand : instruction.operands())
          if (Node *callee = isa<Function>(operand) ? byFunction.lookup(operand) : nullptr)
            node.callees.push_back(callee);
  std::vector<std::vector<Function *>> groups;
  for (auto group = llvm::scc_begin(&root); group->front() != &root; ++group)
    groups.emplace_back(std::from_range, *group | std::views::transform(&Node::function));
  return groups;
}

bool dependsOnItsFrame(Function &function) {
  if (function.resumable || function.signature().variadic || function.signature().convention == Convention::Interrupt)
    return true;
  for (Block &block : function)
    for (const Instruction &instruction : block)
      if (instruction.is(Opcode::ArgumentAddress) || instruction.is(Opcode::StackAllocate))
        return true;
  return false;
}

bool hasMismatchedCall(const Function &function) {
  return llvm::any_of(function.uses(), [](const Use &use) {
    return use.user()->is(Opcode::Call) && use.index() == 0 && !matchesCallee(*use.user());
  });
}

Exposure::Exposure(Module &module) {
  for (const Variable &variable : module.variables())
    for (const Reference &reference : variable.references)
      referenced_.insert(reference.target);
}

bool Exposure::areCallersKnown(Function &function) const {
  const auto isCall = [](const Use &use) { return use.user()->is(Opcode::Call) && use.index() == 0; };
  return function.hasBody() && !isExposed(function) && llvm::all_of(function.uses(), isCall) &&
         !hasMismatchedCall(function) && !dependsOnItsFrame(function);
}

} // namespace segue::ir
