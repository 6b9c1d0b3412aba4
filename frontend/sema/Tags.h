// Structs, unions and enums (C23 6.7.3.2 to 6.7.3.4).
#pragma once

#include "frontend/sema/Declarator.h"
#include "frontend/sema/Expressions.h"

namespace segue::frontend {

enum class TagUse : uint8_t { Reference, Declaration, Definition };

/// The type that a tag names here, which is declared if need be. `name` may be null for a definition.
Type *resolveTag(SemaContext &context, TypeKind kind, Identifier *name, SourceLocation where, TagUse use);

class RecordBuilder {
public:
  RecordBuilder(Expressions &expressions, Type &record);

  /// `width` is null unless it is a bit-field.
  void add(const Declarator &declarator, QualType type, Expr *width);
  void finish(const Attributes &attributes, unsigned packing);

private:
  bool setWidth(Member &member, Expr *width);
  void claimNames(const Member &member);
  void addVariableSizes(llvm::MutableArrayRef<Member> members);

  Expressions &expressions_;
  SemaContext &context_;
  Type &record_;
  llvm::SmallVector<Member, 16> members_;
  llvm::SmallDenseMap<const Identifier *, unsigned, 16> names_; ///< As Tag::memberNames.
};

class EnumBuilder {
public:
  EnumBuilder(Expressions &expressions, Type &enumeration);

  /// `value` is null if none is given.
  void add(Identifier *name, SourceLocation where, Expr *value, const Attributes &attributes);
  void finish(const Attributes &attributes);

private:
  Expr *successor(SourceLocation where);

  Expressions &expressions_;
  SemaContext &context_;
  Type &enumeration_;
  llvm::SmallVector<Symbol *, 16> enumerators_;
  /// Enough for every value so far, apart from a sign.
  unsigned magnitudeBits_ = 0;
  bool hasNegative_ = false;
};

/// C23 6.7.3.3: `enum E : underlying`.
void fixUnderlyingType(SemaContext &context, Type &enumeration, QualType underlying, SourceLocation where);
/// C23 lets a tag be defined again in its scope, with the same contents. Gives the type that the tag then names.
QualType reconcileDefinition(SemaContext &context, Type &defined);

} // namespace segue::frontend
