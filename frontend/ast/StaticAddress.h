// Address constants (C23 6.6): values that are known only once the program is linked.
#pragma once

#include "frontend/ast/Expr.h"
#include "frontend/types/Types.h"

namespace segue::frontend {

struct StaticAddress {
  const Expr *object = nullptr; ///< A Name or a String.
  int64_t offset = 0;
  /// Which words of the address the value holds, the offset being the lower. With both, it is a far address.
  bool hasOffset = true, hasSegment = true;
};

/// The address that a pointer or integer holds, if it is constant.
std::optional<StaticAddress> staticAddress(const Expr &value, const Types &types);

/// `a - b` in bytes, if both are constant pointers into one named object.
std::optional<int64_t> staticDistance(const Expr &a, const Expr &b, const Types &types);

/// What a constant object, or a part of one, was initialized with; or null. It looks into `constexpr` objects and,
/// if `lenient`, into string literals and all `const` objects, as other compilers do in initializers.
Expr *initialValue(const Expr &lvalue, class Trees &trees, const Types &types, bool lenient);

} // namespace segue::frontend
