// File names as programs from DOS and TOS write them, for every tool that reads a name from a source file.
#pragma once

#include <string>
#include <string_view>

namespace segue {

/// `name` within `folder`, unless it is absolute.
std::string joinPath(std::string_view folder, std::string_view name);
/// The same, but `name` may have backslashes and be in any letter case. Empty if there is no such file.
std::string findDosPath(std::string_view folder, std::string_view name);

} // namespace segue
