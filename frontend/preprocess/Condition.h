// The constant expressions of `#if` (C23 6.10.2), which are computed in 64 bits.
#pragma once

#include <optional>
#include <span>

#include "frontend/preprocess/Expander.h"

namespace segue::frontend {

/// Expands and evaluates the operand of the directive at `where`. Nothing if a mistake was reported.
std::optional<uint64_t> evaluate(Context &context, Expander &expander, Reader &reader, std::span<const Token> tokens,
                                 SourceLocation where);

} // namespace segue::frontend
