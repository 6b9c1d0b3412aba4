// From the front end's IR to the back end's: run `optimize`, then `legalize`, at every level.
#pragma once

#include <cstdint>

namespace segue::ir {

class MachineModel;
class Module;

enum class Level : uint8_t { O0, O1, O2, Os };

void optimize(Module &module, const MachineModel &model, Level level);
/// Leaves only what the back end selects: see "Legal IR" in docs/optimizer.md.
void legalize(Module &module, const MachineModel &model, Level level);

} // namespace segue::ir
