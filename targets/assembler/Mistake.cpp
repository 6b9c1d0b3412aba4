// Reporting mistakes in assembly code.
#include "targets/assembler/Mistake.h"

#include <llvm/Support/MathExtras.h>

namespace segue::assembler {

void report(std::span<const Mistake> mistakes, Diagnostics &diagnostics) {
  constexpr size_t limit = 50;
  for (const Mistake &mistake : mistakes.first(std::min(limit, mistakes.size()))) {
    const auto message = diagnostics.error(mistake.where, "{}", mistake.cause);
    if (mistake.expandedAt)
      message.note(mistake.expandedAt, "in the macro that is used here");
    if (!mistake.cure.empty())
      message.note("{}", mistake.cure);
  }
  if (mistakes.size() > limit)
    diagnostics.error("stopped after {} errors", limit);
}

void requireFit(int64_t value, unsigned bytes) {
  const unsigned bits = 8 * bytes;
  if (bits < 64 && !llvm::isIntN(bits, value) && !llvm::isUIntN(bits, value))
    throw Mistake(segue::format("{} does not fit in {} bits", value, bits),
                  segue::format("use a value from {} to {}", llvm::minIntN(bits), llvm::maxUIntN(bits)));
}

} // namespace segue::assembler
