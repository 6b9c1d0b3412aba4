// Output files, for every tool: one is either written whole or absent, and never takes the place of an input.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ir/Diagnostics.h"

namespace segue {

/// Reports an error, and returns true, if `output` is one of `inputs` under any name.
bool overwritesInput(const std::string &output, std::span<const std::string> inputs, Diagnostics &diags);
/// Removes an earlier output. Whatever is not a regular file, such as /dev/null, stays.
void removeOutput(const std::string &path);
/// `path` may be "-" for standard output.
bool writeOutput(const std::string &path, llvm::StringRef contents, Diagnostics &diags);

} // namespace segue
