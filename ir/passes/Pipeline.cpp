#include "ir/passes/Pipeline.h"

#include "ir/passes/lowering/Lowering.h"

namespace segue::ir {

void optimize(Module &module, const MachineModel &model, Level level) { requireLibraryParts(module, {model, level}); }

void legalize(Module &module, const MachineModel &model, Level level) {
  const PassContext context{model, level};
  for (const Pass &pass : {Pass("expand-blocks", expandBlockOperations), Pass("lower-switches", lowerSwitches),
                           Pass("lower-operations", lowerOperations), Pass("lower-conditions", lowerConditions)})
    pass.run(module, context);
  assertLegal(module, model);
}

} // namespace segue::ir
