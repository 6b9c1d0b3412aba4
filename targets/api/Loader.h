// Finds plugins and loads them, never to be unloaded.
#pragma once

#include <string>
#include <vector>

#include "ir/Diagnostics.h"
#include "targets/api/Target.h"

namespace segue::targets {

struct Plugin;

class Loader {
public:
  /// Looks in the folders of SEGUE_PLUGIN_PATH, and then in `ownFolder`.
  Loader(std::string ownFolder, Diagnostics &diags);

  /// Null if it has reported why there is none.
  std::unique_ptr<Target> load(const TargetOptions &options) const;
  /// Every name that `--target=` takes, sorted.
  std::vector<std::string> targetNames() const;
  /// Describes the options of every plugin.
  std::string help() const;

private:
  const Plugin *open(const std::string &path, Severity severity) const;
  std::vector<const Plugin *> openAll() const;

  std::vector<std::string> folders_;
  Diagnostics &diags_;
};

} // namespace segue::targets
