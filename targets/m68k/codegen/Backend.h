// The 68000's part of the back end.
#pragma once

#include <memory>

#include "targets/codegen/Backend.h"
#include "targets/m68k/Options.h"

namespace segue::m68k {

std::unique_ptr<codegen::Backend> makeBackend(const Options &options);

} // namespace segue::m68k
