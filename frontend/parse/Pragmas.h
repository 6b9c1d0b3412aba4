// The pragmas that the preprocessor passes on.
#pragma once

#include "frontend/sema/SemaContext.h"

namespace segue::frontend {

class Pragmas {
public:
  explicit Pragmas(SemaContext &context) : context_(context), packing_(context.types.platform().defaultPacking) {}

  /// `words` are the tokens after `#pragma`.
  void obey(llvm::ArrayRef<Token> words);
  unsigned packing() const { return packing_; }

private:
  struct Saved {
    Identifier *name;
    unsigned packing;
  };

  bool pack(llvm::ArrayRef<Token> words);
  void pop(SourceLocation where, const Identifier *name);
  void option(llvm::ArrayRef<Token> words);

  SemaContext &context_;
  unsigned packing_;
  std::vector<Saved> saved_;
};

} // namespace segue::frontend
