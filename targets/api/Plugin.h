// The one symbol that a plugin exports. The plugin for `--target=cpu-system` is best named `cpu.so`, which is tried
// first.
#pragma once

#include <span>
#include <string_view>

#include "ir/Diagnostics.h"
#include "targets/api/BuildId.h"
#include "targets/api/Target.h"

namespace segue::targets {

struct Plugin {
  /// SEGUE_BUILD_ID. It comes first, since nothing else can be trusted until it matches the core's.
  const char *buildId;
  std::span<const std::string_view> targets;
  /// The lines of `--help` about its `-m` options.
  std::string_view help;
  /// Null if it has reported a mistake in the options.
  std::unique_ptr<Target> (*makeTarget)(const TargetOptions &options, Diagnostics &diags);
};

} // namespace segue::targets

extern "C" const segue::targets::Plugin seguePlugin;
