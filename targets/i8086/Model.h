// The 8086 as the optimizer sees it. Times are those of the 8088, which moves a byte in four cycles.
#pragma once

#include "ir/MachineModel.h"
#include "ir/Platform.h"

namespace segue::i8086 {

class Model final : public ir::MachineModel {
public:
  /// The 80186 added shifts by a constant, and multiplies and divides about four times as fast.
  explicit Model(const ir::Platform &platform, bool has80186 = false);

  bool selects(const ir::Operation &operation) const override;
  ir::Cost cost(const ir::Operation &operation) const override;
  std::optional<ir::Cost> addressCost(const ir::AddressForm &form) const override;

private:
  ir::Cost shiftCost(const ir::Operation &shift) const;
  ir::Cost arithmeticUnitCost(unsigned cycles, unsigned bytes) const;

  bool has80186_;
};

} // namespace segue::i8086
