#include "targets/codegen/Backend.h"

#include <llvm/ADT/DenseSet.h>

#include "targets/codegen/Stages.h"
#include "targets/codegen/allocator/Allocator.h"
#include "targets/codegen/layout/Layout.h"

namespace segue::codegen {

assembler::Value Backend::addressOf(const ir::Global &global, int64_t addend, Context &context) const {
  return assembler::Value::address(context.symbol(global), addend);
}

assembler::Value Backend::segmentOf(const ir::Global &global, Context &context) const {
  return assembler::Value::segmentOf(context.symbol(global));
}

/// The defined functions, each after the private ones that it calls, as far as recursion allows.
static std::vector<ir::Function *> calleesFirst(ir::Module &module) {
  std::vector<ir::Function *> order;
  llvm::DenseSet<const ir::Function *> seen;
  std::vector<std::pair<ir::Function *, bool>> work;
  for (ir::Function &function : llvm::reverse(module.functions()))
    if (function.isDefined())
      work.emplace_back(&function, false);
  while (!work.empty()) {
    const auto [function, calleesDone] = work.back();
    work.pop_back();
    if (calleesDone)
      order.push_back(function);
    if (calleesDone || !seen.insert(function).second)
      continue;
    work.emplace_back(function, true);
    for (ir::Block &block : *function)
      for (const ir::Instruction &instruction : block)
        if (ir::Function *callee = instruction.is(ir::Opcode::Call) ? instruction.callee() : nullptr)
          if (callee->signature().convention == ir::Convention::Private)
            work.emplace_back(callee, false);
  }
  return order;
}

/// Tells the linker of a frame that an ordinary stack may not hold. Of all the commons with one name it keeps the
/// largest size, and since nothing refers to this one, it takes no room.
static void announceFrame(uint64_t bytes, Context &context) {
  constexpr uint64_t ordinary = 2048;
  if (bytes <= ordinary)
    return;
  assembler::Symbol &largest = context.unit[context.unit.symbol("__largest_frame")];
  largest.kind = assembler::Symbol::Kind::Common;
  largest.size = std::max<uint64_t>(largest.size, bytes);
}

static void compileFunction(ir::Function &source, Context &context) {
  if (context.optimizes()) {
    rebase(source);
    schedule(source);
  }
  Function function{.source = &source};
  context.backend.select(context, function);
  allocateRegisters(function, context);
  if (source.signature().convention == ir::Convention::Private)
    context.publish(source, function.interface);

  const uint64_t frameBytes = function.localBytes + function.interface.stackBytes;
  if (frameBytes > context.backend.largestFrame()) {
    context.diagnostics
        .error(source.location,
               "the locals and parameters of this function need {} bytes, but a frame holds at most {}", frameBytes,
               context.backend.largestFrame())
        .note("make the large arrays 'static', or allocate them on the heap");
    return;
  }
  announceFrame(frameBytes, context);
  tidy(function, context);
  layOut(function, context);
  context.backend.emit(context, function);
}

assembler::Unit compile(ir::Module &module, const Backend &backend, const Options &options, Diagnostics &diagnostics) {
  Context context(module, backend, options, diagnostics);
  context.unit.sourceName = module.sourceName();
  backend.place(context);
  for (ir::Function *function : calleesFirst(module))
    compileFunction(*function, context);
  for (const ir::Variable &variable : module.variables())
    if (variable.defined)
      emitVariable(variable, context);

  // A retained declaration asks the linker for its definition, though nothing refers to it.
  const auto require = [&](const ir::Global &global) {
    if (global.retained)
      context.symbol(global);
  };
  llvm::for_each(module.functions(), require);
  llvm::for_each(module.variables(), require);
  return std::move(context.unit);
}

} // namespace segue::codegen
