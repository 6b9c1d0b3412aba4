// -Wuninitialized: finds variables that are read where no assignment to them can have happened.
#pragma once

#include "frontend/ast/Expr.h"
#include "ir/Module.h"

namespace segue::frontend {

class UninitializedReads {
public:
  /// In the order of the code. `x += 1` is only a read.
  void note(ir::Block *block, const Symbol &variable, bool writes, SourceLocation where);
  void report(ir::Function &function, Warnings &warnings) const;

private:
  struct Access {
    const Symbol *variable;
    unsigned number;
    bool writes;
    SourceLocation where;
  };

  llvm::DenseMap<const ir::Block *, llvm::SmallVector<Access, 2>> accesses_;
  llvm::DenseMap<const Symbol *, unsigned> numbers_;
};

} // namespace segue::frontend
