#include "ir/passes/Pass.h"

#include "ir/Verifier.h"

namespace segue::ir {

bool Pass::run(Module &module, const PassContext &context) const {
  bool changed = onModule_ && onModule_(module, context);
  // By index, since a pass may declare helpers.
  for (ptrdiff_t index = 0; index < std::ranges::ssize(module.functions()); ++index) {
    Function &function = module.functions().begin()[index];
    if (onFunction_ && function.hasBody())
      changed |= onFunction_(function, context);
    assertValid(function, name_);
  }
  return changed;
}

} // namespace segue::ir
