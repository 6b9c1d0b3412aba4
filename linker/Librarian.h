// segar: makes and edits libraries, with ar's commands.
#pragma once

#include <span>

#include "ir/Diagnostics.h"

namespace segue::linker {

std::string_view librarianUsage();

/// After a failure the library is as it was.
bool runLibrarian(std::span<const std::string> arguments, Diagnostics &diags);

} // namespace segue::linker
