// The 8086's part of the back end.
#pragma once

#include <memory>

#include "targets/codegen/Backend.h"
#include "targets/i8086/Options.h"

namespace segue::i8086 {

std::unique_ptr<codegen::Backend> makeBackend(const Options &options);

} // namespace segue::i8086
