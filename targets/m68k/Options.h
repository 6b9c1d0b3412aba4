// The choices that shape 68000 code.
#pragma once

#include <optional>

#include "ir/Diagnostics.h"
#include "targets/api/Target.h"

namespace segue::m68k {

struct Options {
  bool shortInt = false;   ///< `-mshort`
  bool tos = true;         ///< False for `m68k-none`.
  bool stackCheck = false; ///< `-fstack-check`

  ir::Platform platform() const;
};

/// Nothing if it has reported a mistake.
std::optional<Options> parseOptions(const targets::TargetOptions &given, Diagnostics &diags);

} // namespace segue::m68k
