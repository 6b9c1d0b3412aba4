// Compatible and composite types (C23 6.2.7).
#include "frontend/ast/Symbol.h"
#include "frontend/types/Types.h"

namespace segue::frontend {

using enum TypeKind;

bool Types::compatible(QualType a, QualType b) { return a.access() == b.access() && compatibleUnqualified(*a, *b); }

bool Types::compatibleUnqualified(const Type &a, const Type &b) {
  if (&a == &b || a.isInvalid() || b.isInvalid())
    return true;
  if (a.is(Enum) != b.is(Enum)) {
    const Type &enumeration = a.is(Enum) ? a : b;
    return enumeration.isComplete && compatibleUnqualified(*enumeration.base, a.is(Enum) ? b : a);
  }
  if (a.kind != b.kind)
    return false;
  switch (a.kind) {
  case BitInt: return a.bits == b.bits && a.isSigned == b.isSigned;
  case Pointer: return spaceOf(a.base) == spaceOf(b.base) && compatible(a.base, b.base);
  case Complex: return compatible(a.base, b.base);
  case Array: {
    const bool bothCounted = a.isComplete && b.isComplete && !a.variableSize && !b.variableSize;
    return (!bothCounted || a.count == b.count) && compatible(a.base, b.base);
  }
  case Function: return compatibleFunctions(a, b);
  case Enum:
  case Struct:
  case Union: return a.tag == b.tag || (matchesTagsByContent && sameContents(a, b));
  default: return true;
  }
}

/// C23 6.7.7.4, and C17 6.7.6.3 for functions without prototypes.
bool Types::compatibleFunctions(const Type &a, const Type &b) {
  if (a.convention != b.convention || !compatible(a.base, b.base))
    return false;
  if (a.hasPrototype && b.hasPrototype)
    return a.isVariadic == b.isVariadic &&
           llvm::equal(a.parameters, b.parameters, [&](QualType x, QualType y) { return compatible(x, y); });
  const Type &listed = a.hasPrototype ? a : b;
  return !listed.isVariadic &&
         llvm::all_of(listed.parameters, [&](QualType type) { return compatible(type, promotedArgument(type)); });
}

bool Types::sameContents(const Type &a, const Type &b) {
  if (!a.tag->name || a.tag->name != b.tag->name || !a.isComplete || !b.isComplete || a.size != b.size)
    return false;
  if (!tagsBeingCompared_.insert({a.tag, b.tag}).second)
    return true;
  const auto sameMember = [&](const Member &x, const Member &y) {
    const bool bothUntagged = x.type->isRecord() && y.type->isRecord() && !x.type->tag->name && !y.type->tag->name;
    return x.name == y.name && x.offset == y.offset && x.bitWidth == y.bitWidth &&
           (bothUntagged ? x.type->size == y.type->size : compatible(x.type, y.type));
  };
  const auto sameEnumerator = [](const Symbol *x, const Symbol *y) {
    return x->name == y->name && x->value == y->value;
  };
  const bool same = llvm::equal(a.tag->members, b.tag->members, sameMember) &&
                    llvm::equal(a.tag->enumerators, b.tag->enumerators, sameEnumerator);
  tagsBeingCompared_.erase({a.tag, b.tag});
  return same;
}

QualType Types::composite(QualType a, QualType b) {
  if (a.get() == b.get() || a->kind != b->kind)
    return a;
  if (a->isPointer())
    return pointerTo(composite(a->base, b->base)).with(a.qualifiers());
  if (a->isArray()) {
    const bool prefersSecond = b->isComplete && (!a->isComplete || (a->variableSize && !b->variableSize));
    Type *array = variant(prefersSecond ? b : a);
    array->base = composite(a->base, b->base);
    if (!array->variableSize)
      array->size = llvm::SaturatingMultiply(array->base->size, array->count);
    return {array, a.qualifiers()};
  }
  if (!a->isFunction())
    return a;
  const Type &listed = a->hasPrototype ? *a : *b;
  llvm::SmallVector<QualType> parameters(listed.parameters);
  if (a->hasPrototype && b->hasPrototype)
    for (size_t i = 0; i < parameters.size(); ++i)
      parameters[i] = composite(a->parameters[i], b->parameters[i]);
  return function(composite(a->base, b->base), listed, parameters).with(a.qualifiers());
}

} // namespace segue::frontend
