// Reads the IR's text form: see docs/ir.md.
#pragma once

#include <memory>
#include <string>

#include "ir/Module.h"

namespace segue::ir {

/// A verified module, or null after an error. `text` must outlive `diagnostics`. Text without a `layout` line gets
/// `layout`.
std::unique_ptr<Module> parse(const std::string &fileName, std::string_view text, const DataLayout &layout,
                              Diagnostics &diagnostics);

} // namespace segue::ir
