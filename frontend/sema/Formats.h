// -Wformat: matches the arguments of `printf`, `scanf` and their like against a literal format.
#pragma once

#include "frontend/sema/SemaContext.h"

namespace segue::frontend {

void checkFormat(SemaContext &context, const Properties &function, llvm::ArrayRef<Expr *> arguments);

} // namespace segue::frontend
