// DOS's executable files.
#pragma once

#include "linker/Target.h"

namespace segue::i8086 {

/// `mz` and `com`.
std::span<const linker::Format> dosFormats();

} // namespace segue::i8086
