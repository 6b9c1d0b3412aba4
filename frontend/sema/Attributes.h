// The attributes of C23 (6.7.13) and of GNU C.
#pragma once

#include "frontend/sema/Declarator.h"
#include "frontend/sema/Expressions.h"

namespace segue::frontend {

struct Attribute {
  std::string_view name;
  SourceLocation location;
  /// A first argument that is a bare word, such as `printf`, for the attributes that take one.
  Identifier *word = nullptr;
  llvm::SmallVector<Expr *, 2> arguments;
};

enum class AttributeArguments : uint8_t { Skipped, Expressions, WordFirst };

/// Names may be wrapped in double underscores.
AttributeArguments argumentsOfAttribute(std::string_view name);
void applyAttribute(Expressions &expressions, const Attribute &attribute, Attributes &attributes);
/// For `aligned` and `alignas`.
void requestAlignment(Expressions &expressions, Expr *operand, Attributes &attributes);

bool isSupportedAttribute(std::string_view name);
/// What `__has_c_attribute` says: the date of a standard attribute, or zero.
long standardAttributeDate(std::string_view name);

} // namespace segue::frontend
