// Follows the "current object" through an initializer's braces and designators (C23 6.7.11), and flattens it into a
// list of stores.
#pragma once

#include "frontend/sema/Expressions.h"

namespace segue::frontend {

class InitializerBuilder {
public:
  InitializerBuilder(Expressions &expressions, Symbol &object);

  void openBrace(SourceLocation where);
  void closeBrace();
  /// Comes before the first designator of each designation.
  void beginDesignation();
  void designateMember(SourceLocation where, Identifier *name);
  /// `last` is null unless it is a range.
  void designateElements(Expr *first, Expr *last);
  void add(Expr *operand);
  /// Gives the object its initializer, and an array of unknown size its size.
  void finish();

private:
  struct Part {
    QualType type;
    uint64_t offset = 0;
    const Member *bitField = nullptr;
  };

  /// An object whose parts are being filled. A scalar in braces is its own only part.
  struct Level : Part {
    bool isBraced = false;
    uint64_t index = 0;
    /// The elements after `index`, up to this one, get copies of the items from `firstRepeated` on.
    uint64_t repeatsTo = 0;
    size_t firstRepeated = 0;
  };

  void enter(const Part &part, bool isBraced);
  void leave();
  void advance();
  static void skipPadding(Level &level);
  static bool isFull(const Level &level);
  /// The part that the next value is for. Its type is invalid if there is none.
  Part nextPart(SourceLocation where);
  Part currentPart();
  Level *designatedLevel();
  void abandonDesignation();

  bool takesWhole(QualType type, const Expr &operand) const;
  void store(const Part &part, Expr *operand);
  void storeString(const Part &part, Expr *string);
  bool splice(const Part &part, const Expr &source);
  void checkConstant(const Expr &value);
  void checkExact(Expr *given, Expr *converted);
  void clear(uint64_t offset, uint64_t size);
  void append(const Initializer::Item &item);

  Expressions &expressions_;
  SemaContext &context_;
  Symbol &object_;
  bool mustBeConstant_;
  llvm::SmallVector<Level, 8> levels_;
  llvm::SmallVector<Initializer::Item, 8> items_;
  /// Which member of each union, known by its place, was last stored to.
  llvm::DenseMap<std::pair<uint64_t, const Tag *>, uint64_t> activeMembers_;
  uint64_t end_ = 0;   ///< Of the bytes stored so far.
  uint64_t count_ = 0; ///< Of the outermost array's elements so far.
  bool overwrites_ = false;
  bool isDesignated_ = false; ///< Whether the innermost level's index comes from a designator.
  bool warnedOfExcess_ = false;
};

} // namespace segue::frontend
