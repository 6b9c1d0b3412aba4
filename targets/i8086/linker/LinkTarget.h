// What the linker needs to know about the 8086: DOS's executable formats, and a script for each memory model.
#pragma once

#include <string_view>

#include "linker/Target.h"

namespace segue::i8086 {

/// `model` is a name that -mcmodel= takes. `hosted` is true for i8086-dos and false for i8086-none.
linker::Target linkTarget(std::string_view model, bool hosted);

} // namespace segue::i8086
