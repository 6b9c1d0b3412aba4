// Something wrong in assembly code. It is thrown from wherever it is found and caught at the end of the statement, and
// is kept rather than reported because a later pass over the source may clear it up.
#pragma once

#include <exception>
#include <span>
#include <string>

#include "ir/Diagnostics.h"

namespace segue::assembler {

struct Mistake : std::exception {
  explicit Mistake(std::string cause, std::string cure = {}, SourceLocation where = {})
      : cause(std::move(cause)), cure(std::move(cure)), where(where) {}

  std::string cause, cure;
  SourceLocation where;      ///< Whoever catches it fills this in if the thrower did not.
  SourceLocation expandedAt; ///< The use of the macro that `where` lies in.
};

void report(std::span<const Mistake> mistakes, Diagnostics &diagnostics);

/// Throws unless `value` can be read back from `bytes` bytes as a signed or an unsigned number.
void requireFit(int64_t value, unsigned bytes);

} // namespace segue::assembler
