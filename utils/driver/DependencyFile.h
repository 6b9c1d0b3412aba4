// Rules that tell make which files an output depends on, for `-M` and its kin.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/preprocess/Preprocessor.h"

namespace segue::driver {

struct DependencyOptions {
  bool wanted = false;
  bool replacesOutput = false;
  bool includesSystem = true;
  bool phonyHeaders = false;
  std::string file;
  std::vector<std::string> targets; ///< Quoted already, if they are to be.
};

std::string quoteForMake(std::string_view path);
/// `files` starts with the source. `output` is the target unless the options name one.
std::string makeRule(const DependencyOptions &options, std::string_view output,
                     std::span<const frontend::Dependency> files);

} // namespace segue::driver
