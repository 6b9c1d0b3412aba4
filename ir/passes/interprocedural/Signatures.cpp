// A function whose callers are all known takes only the arguments that vary and matter, each no wider than it needs.
#include "ir/Builder.h"
#include "ir/analysis/CallGraph.h"
#include "ir/analysis/Ranges.h"
#include "ir/passes/Interprocedural.h"

namespace segue::ir {
namespace {

/// Whether `a` and `b` are the same expression of constants and globals.
bool areSameConstant(const Value *a, const Value *b) {
  const auto *left = dyn_cast<Instruction>(a), *right = dyn_cast<Instruction>(b);
  if (!left || !right)
    return a == b && !isa<Argument>(a);
  return (left->is(Opcode::PointerCast) || left->is(Opcode::PtrAdd)) && left->opcode() == right->opcode() &&
         a->type() == b->type() && llvm::all_of_zip(left->operands(), right->operands(), areSameConstant);
}

Value *copyConstant(Builder &builder, Value *value) {
  const auto *expression = dyn_cast<Instruction>(value);
  if (!expression)
    return value;
  llvm::SmallVector<Value *, 2> operands;
  for (Value *operand : expression->operands())
    operands.push_back(copyConstant(builder, operand));
  return builder.compute(expression->opcode(), value->type(), operands);
}

/// How an argument or a result gets from its senders to its receivers.
struct Passing {
  Type type;                 ///< Void if it is not passed at all.
  bool isSigned = false;     ///< How the receiver extends it.
  Value *constant = nullptr; ///< What the receiver uses if it is not passed.

  Value *send(Builder &builder, Value *value) const { return builder.convert(Opcode::Trunc, value, type); }
  Value *receive(Builder &builder, Value *passed, Type original) const {
    if (!type.isVoid())
      return builder.resize(passed, original, isSigned);
    return constant ? copyConstant(builder, constant) : builder.module().undefined(original);
  }
};

Passing choosePassing(Type type, llvm::ArrayRef<Value *> sent, llvm::ArrayRef<Value *> received, Type word) {
  unsigned wantedBits = 0;
  for (const Value *value : received)
    for (const Instruction *user : value->users())
      wantedBits = std::max(wantedBits, user->is(Opcode::Trunc) ? user->type().bits() : type.bits());
  if (wantedBits == 0 || sent.empty())
    return {};
  if (llvm::all_of(sent, [&](const Value *value) { return areSameConstant(value, sent.front()); }))
    return {.constant = sent.front()};
  if (!type.isInteger())
    return {type};
  wantedBits = std::max(8U, llvm::bit_ceil(wantedBits));
  if (wantedBits > word.bits()) {
    if (llvm::all_of(sent, [&](Value *value) { return quickRange(value).fitsUnsigned(word.bits()); }))
      return {word};
    if (llvm::all_of(sent, [&](Value *value) { return quickRange(value).fitsSigned(word.bits()); }))
      return {word, true};
  }
  return {Type::integer(std::min(wantedBits, type.bits()))};
}

class Rewrite {
public:
  explicit Rewrite(Function &function)
      : function_(function), calls_(function.users()), returns_(instructionsOf(function, Opcode::Return)) {}
  bool run();

private:
  Signature plan();
  void rewriteReturns();
  void rewriteCall(Instruction &call, const Signature *signature);

  Function &function_;
  llvm::SmallVector<Instruction *, 8> calls_, returns_;
  llvm::SmallVector<Passing, 8> arguments_;
  Passing result_;
};

Signature Rewrite::plan() {
  const Type word = function_.module().layout().word();
  Signature signature = function_.signature();
  signature.parameters.clear();
  for (Argument *argument : function_.arguments()) {
    const uint32_t copied = function_.signature().parameters[argument->index()].copiedBytes;
    llvm::SmallVector<Value *, 8> sent;
    for (const Instruction *call : calls_)
      if (Value *value = call->operand(argument->index() + 1); value != argument)
        sent.push_back(value);
    const Passing &passing = arguments_.emplace_back(copied && !argument->isUnused()
                                                         ? Passing{argument->type()}
                                                         : choosePassing(argument->type(), sent, {argument}, word));
    if (!passing.type.isVoid())
      signature.parameters.push_back({passing.type, copied});
  }
  if (!signature.result.isVoid()) {
    llvm::SmallVector<Value *, 8> sent;
    for (const Instruction *exit : returns_)
      sent.push_back(exit->operand(0));
    result_ = choosePassing(signature.result, sent, llvm::SmallVector<Value *, 8>(calls_.begin(), calls_.end()), word);
    signature.result = result_.type;
  }
  return signature;
}

void Rewrite::rewriteCall(Instruction &call, const Signature *signature) {
  Builder builder(&call);
  llvm::SmallVector<Value *, 8> passed;
  for (auto [value, passing] : llvm::zip(llvm::drop_begin(call.operands()), arguments_))
    if (!passing.type.isVoid())
      passed.push_back(passing.type.isInteger() ? passing.send(builder, value) : value);
  Instruction *replacement = builder.call(&function_, signature, passed);
  if (!call.isUnused())
    call.replaceAllUsesWith(result_.receive(builder, replacement, call.type()));
  call.erase();
}

void Rewrite::rewriteReturns() {
  for (Instruction *exit : returns_) {
    Builder builder(exit);
    if (!result_.type.isVoid())
      exit->setOperand(0, result_.send(builder, exit->operand(0)));
    else if (exit->operandCount() != 0)
      exit->removeOperand(0);
  }
}

bool Rewrite::run() {
  const Signature signature = plan();
  if (signature == function_.signature())
    return false;
  const llvm::SmallVector<Argument *, 8> old(function_.arguments());
  function_.setSignature(signature);
  Builder builder(&function_.entry()->front());
  llvm::ArrayRef<Argument *> passed = function_.arguments();
  for (auto [argument, passing] : llvm::zip(old, arguments_))
    argument->replaceAllUsesWith(
        passing.receive(builder, passing.type.isVoid() ? nullptr : passed.consume_front(), argument->type()));
  const Signature *shared = function_.module().signature(signature);
  for (Instruction *call : calls_)
    rewriteCall(*call, shared);
  rewriteReturns();
  return true;
}

} // namespace

bool optimizeSignatures(Module &module, const PassContext &context) {
  const Exposure exposure(module);
  bool changed = false;
  // Callers first, so that a constant goes all the way down.
  for (const std::vector<Function *> &group : llvm::reverse(bottomUp(module)))
    for (Function *function : group)
      changed |= !function->isUnused() && exposure.areCallersKnown(*function) && Rewrite(*function).run();
  // What a function reached through an argument it may now reach by name.
  if (changed)
    inferEffects(module, context);
  return changed;
}

} // namespace segue::ir
