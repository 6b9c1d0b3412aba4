// The 68000 as the optimizer sees it. Its registers hold 32 bits, but its ALU and its bus only 16.
#pragma once

#include "ir/MachineModel.h"
#include "ir/Platform.h"

namespace segue::m68k {

class Model final : public ir::MachineModel {
public:
  explicit Model(const ir::Platform &platform);

  bool selects(const ir::Operation &operation) const override;
  ir::Cost cost(const ir::Operation &operation) const override;
  std::optional<ir::Cost> addressCost(const ir::AddressForm &form) const override;
};

} // namespace segue::m68k
