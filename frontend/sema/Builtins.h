// GNU's builtin functions. Those that take types are the parser's, and those that mirror the library are in Library.h.
#pragma once

#include "frontend/sema/Expressions.h"

namespace segue::frontend {

/// `name` is what follows `__builtin_`.
bool isBuiltinFunction(std::string_view name);
/// Null if there is no such builtin.
Expr *callBuiltin(Expressions &expressions, SourceLocation where, std::string_view name,
                  llvm::ArrayRef<Expr *> arguments);

} // namespace segue::frontend
