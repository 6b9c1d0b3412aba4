// The C library refers only weakly to its large, seldom needed parts. A module that may need one asks for it by name,
// so that `printf("%f")` takes no flag and costs other programs nothing.
#include "ir/MachineModel.h"
#include "ir/passes/lowering/Lowering.h"

namespace segue::ir {

namespace {

bool isFloat(const Value *value) { return value->type().isFloat(); }

/// Whether a float goes where no prototype expects one.
bool mayPrintFloat(const Instruction &instruction) {
  if (!instruction.is(Opcode::Call))
    return false;
  const Function *callee = instruction.callee();
  const size_t declared = callee ? callee->signature().parameters.size() : 0;
  return (callee || instruction.attributes.signature->variadic) && instruction.operandCount() > declared + 1 &&
         llvm::any_of(llvm::drop_begin(instruction.operands(), declared + 1), isFloat);
}

} // namespace

bool requireLibraryParts(Module &module, const PassContext &context) {
  bool printsFloats = false, hasFloats = false;
  for (Function &function : module.functions())
    for (Block &block : function)
      for (const Instruction &instruction : block) {
        printsFloats |= mayPrintFloat(instruction);
        hasFloats |= llvm::any_of(instruction.operands(), isFloat);
      }
  const std::string &prefix = context.model.helperPrefix;
  const auto *main = dyn_cast_if_present<Function>(module.find(prefix + "main"));
  const bool takesEnvironment = main && main->hasBody() && main->arguments().size() > 2;
  const std::array<std::pair<const char *, bool>, 3> parts{
      {{"__print_float", printsFloats}, {"__scan_float", hasFloats}, {"environ", takesEnvironment}}};
  for (const auto &[name, isNeeded] : parts) {
    if (!isNeeded)
      continue;
    Global *part = module.find(prefix + name);
    (part ? part : module.addVariable(prefix + name, module.layout().pointer()))->retained = true;
  }
  return hasFloats || takesEnvironment;
}

} // namespace segue::ir
