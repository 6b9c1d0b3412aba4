// Every pass that can be asked for by name.
#include "ir/passes/Interprocedural.h"
#include "ir/passes/Scalar.h"
#include "ir/passes/loops/LoopPasses.h"
#include "ir/passes/lowering/Lowering.h"
#include "ir/passes/narrowing/Narrowing.h"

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
    {"hoist-common", hoistCommonCode},
    {"switch-tables", makeSwitchTables},
    {"sink", sink},
    {"tail-recursion", removeTailRecursion},
    {"scalars", optimizeScalars},

    {"protect", protectOutsideAccesses},
    {"variables", optimizeVariables},
    {"effects", inferEffects},
    {"specialize", specializeFunctions},
    {"inline", inlineCalls},
    {"signatures", optimizeSignatures},
    {"unused-globals", removeUnusedGlobals},
    {"privatize", privatizeConventions},

    {"near-pointers", findNearPointers},
    {"narrow-indices", narrowIndices},
    {"narrow-wide", narrowWideIntegers},
    {"narrow-words", narrowWords},
    {"accesses", resizeAccesses},
    {"cheapen", cheapenArithmetic},

    {"rotate", rotateLoops},
    {"hoist", hoistInvariants},
    {"loop-memory", promoteLoopMemory},
    {"unswitch", unswitchLoops},
    {"block-operations", findBlockOperations},
    {"flatten", flattenLoops},
    {"unroll", unrollLoops},
    {"double", doubleLoops},
    {"induction", chooseInductionVariables},

    {"library-parts", requireLibraryParts},
    {"expand-blocks", expandBlockOperations},
    {"pair-divisions", pairDivisions},
    {"bypass-divisions", bypassWideDivisions},
    {"guard-divisions", guardSignedDivisions},
    {"lower-switches", lowerSwitches},
    {"split", splitWideValues},
    {"lower-operations", lowerOperations},
    {"lower-conditions", lowerConditions},
});

} // namespace

std::span<const Pass> namedPasses() { return passes; }

} // namespace segue::ir
