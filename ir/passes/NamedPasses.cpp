// Every pass that can be asked for by name.
#include "ir/passes/Interprocedural.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

constexpr auto passes = std::to_array<Pass>({
    {"promote", promoteLocals},
    {"simplify", simplify},
    {"ranges", propagateRanges},
    {"number-values", numberValues},
    {"dead-stores", removeDeadStores},
    {"dead-code", removeDeadCode},
    {"clean", cleanControlFlow},
    {"thread", threadJumps},
    {"sink", sink},
    {"tail-recursion", removeTailRecursion},
    {"scalars", optimizeScalars},

    {"protect", protectOutsideAccesses},
    {"variables", optimizeVariables},
    {"effects", inferEffects},
    {"inline", inlineCalls},
    {"signatures", optimizeSignatures},
    {"unused-globals", removeUnusedGlobals},
    {"privatize", privatizeConventions},
});

} // namespace

std::span<const Pass> namedPasses() { return passes; }

} // namespace segue::ir
