#include "ir/Module.h"

#include <llvm/ADT/DenseSet.h>

namespace segue::ir {

bool Global::isDefined() const {
  if (const auto *function = dyn_cast<Function>(this))
    return function->hasBody() && linkage != Linkage::InlineOnly;
  return cast<Variable>(this)->defined;
}

Function::Function(Module &module, std::string name, Type address, Signature signature)
    : Global(Kind::Function, std::move(name), address), module_(&module) {
  setSignature(std::move(signature));
}

void Function::setSignature(Signature signature) {
  signature_ = std::move(signature);
  arguments_.clear();
  for (const Parameter &parameter : signature_.parameters)
    arguments_.push_back(new (arena_) Argument(parameter.type, arguments_.size()));
}

Block *Function::addBlock(Block *previous) {
  auto *block = new (blockArena_.Allocate()) Block(*this, blockLimit_++);
  blocks_.insert(previous ? std::next(previous->getIterator()) : end(), *block);
  return block;
}

void Function::moveBlock(Block *block, Block *previous) {
  blocks_.remove(*block);
  blocks_.insert(previous ? std::next(previous->getIterator()) : end(), *block);
}

void Function::eraseBlock(Block *block) {
  while (!block->empty()) {
    Instruction &last = *block->rbegin();
    if (!last.isUnused())
      last.replaceAllUsesWith(module_->undefined(last.type()));
    last.erase();
  }
  blocks_.remove(*block);
}

void Function::eraseBody() {
  while (hasBody())
    eraseBlock(&blocks_.back());
}

Instruction *Function::create(Opcode opcode, Type type, llvm::ArrayRef<Value *> operands,
                              llvm::ArrayRef<Block *> blocks) {
  auto *instruction = new (arena_) Instruction(*this, opcode, type, instructionLimit_++);
  if (!operands.empty())
    instruction->reserveOperands(operands.size());
  for (Value *operand : operands)
    instruction->addOperand(operand);
  for (Block *block : blocks)
    instruction->addBlock(block);
  return instruction;
}

Function *Module::addFunction(std::string name, Type address, Signature signature) {
  assert(!find(name));
  functions_.push_back(std::make_unique<Function>(*this, std::move(name), address, std::move(signature)));
  byName_[functions_.back()->name()] = functions_.back().get();
  return functions_.back().get();
}

Variable *Module::addVariable(std::string name, Type address) {
  assert(!find(name));
  variables_.push_back(std::make_unique<Variable>(std::move(name), address));
  byName_[variables_.back()->name()] = variables_.back().get();
  return variables_.back().get();
}

std::string Module::uniqueName(llvm::StringRef stem) {
  std::string name = stem.str();
  while (find(name))
    name = format("{}@{}", stem, ++lastSuffix_);
  return name;
}

void Module::eraseIf(llvm::function_ref<bool(Global &)> chosen) {
  llvm::DenseSet<Global *> doomed;
  for (const auto &entry : byName_)
    if (chosen(*entry.second))
      doomed.insert(entry.second);
  for (Function &function : functions())
    if (doomed.contains(&function))
      function.eraseBody();
  for (Global *global : doomed)
    byName_.erase(global->name());
  const auto isDoomed = [&](const auto &global) { return doomed.contains(global.get()); };
  std::erase_if(functions_, isDoomed);
  std::erase_if(variables_, isDoomed);
}

Constant *Module::constant(Type type, const llvm::APInt &bits) {
  assert(bits.getBitWidth() == type.bits());
  Constant *&known = constants_[{type.key(), bits}];
  if (!known)
    known = new (constantArena_.Allocate()) Constant(type, bits);
  return known;
}

Constant *Module::constant(Type type, int64_t value) {
  return constant(type, llvm::APInt(type.bits(), value, /*isSigned=*/true, /*implicitTrunc=*/true));
}

Undefined *Module::undefined(Type type) {
  std::unique_ptr<Undefined> &known = undefined_[type.key()];
  if (!known)
    known = std::make_unique<Undefined>(type);
  return known.get();
}

} // namespace segue::ir
