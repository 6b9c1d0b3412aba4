// The order of the passes, and the levels at which each runs.
#include "ir/passes/Pipeline.h"

#include "ir/passes/Pass.h"
#include "ir/passes/lowering/Lowering.h"

namespace segue::ir {

namespace {

constexpr unsigned at(Level level) { return 1U << unsigned(level); }

constexpr unsigned fastest = at(Level::O2);
constexpr unsigned fast = at(Level::O1) | fastest;
constexpr unsigned thorough = fastest | at(Level::Os);
constexpr unsigned optimizing = fast | thorough;
constexpr unsigned always = at(Level::O0) | optimizing;

struct Step {
  std::string_view pass;
  unsigned levels;
};

constexpr auto optimization = std::to_array<Step>({
    {"library-parts", always},
    {"promote", always},
    {"protect", always}, // Before anything else touches memory.
    {"scalars", optimizing},
    {"variables", optimizing},
    {"tail-recursion", thorough},
    {"inline", always},
    {"unused-globals", always},
    {"signatures", thorough},
    {"switch-tables", optimizing},
    {"near-pointers", optimizing},
    {"variables", thorough},
    {"scalars", optimizing},
    {"effects", optimizing},

    // Loops. Rotation comes first, since only a loop that tests last has a trip count or loads that surely run.
    {"narrow-wide", optimizing},
    {"rotate", optimizing},
    {"scalars", optimizing},
    {"hoist", optimizing},
    {"loop-memory", fast},
    {"unswitch", fastest},
    {"scalars", thorough},
    {"block-operations", optimizing},
    {"flatten", thorough},
    {"scalars", thorough},
    {"narrow-wide", thorough},
    {"cheapen", optimizing}, // Before new counters hide the ranges of the old.
    {"unroll", fastest},
    {"scalars", optimizing},
    {"hoist", thorough},
    {"induction", optimizing},
    {"scalars", optimizing},

    {"unused-globals", optimizing},
    {"privatize", optimizing},
});

/// Before values are split.
constexpr auto preparation = std::to_array<Step>({
    {"expand-blocks", always},
    {"pair-divisions", optimizing},
    {"bypass-divisions", fast},
    {"lower-switches", always},
    {"split", optimizing},
    {"effects", optimizing}, // An address that has become a number has escaped.
});

constexpr auto legalization = std::to_array<Step>({
    // Words are optimized apart: dead halves vanish, and segments leave loops.
    {"scalars", optimizing},
    {"hoist", optimizing},
    {"narrow-indices", optimizing},
    {"accesses", optimizing},
    {"narrow-words", optimizing},
    {"number-values", optimizing},
    {"sink", optimizing},
    {"double", fastest}, // Last, so that each copy keeps the shape that its loop was given.
    {"pair-divisions", optimizing},
    {"guard-divisions", always},
    {"lower-switches", optimizing},
    {"lower-operations", always},
    {"lower-conditions", always},
    {"dead-code", optimizing},
    {"clean", optimizing},
});

void run(std::span<const Step> steps, Module &module, const PassContext &context) {
  for (const auto &[name, levels] : steps)
    if (levels & at(context.level))
      std::ranges::find(namedPasses(), name, &Pass::name)->run(module, context);
}

} // namespace

void optimize(Module &module, const MachineModel &model, Level level) { run(optimization, module, {model, level}); }

void legalize(Module &module, const MachineModel &model, Level level) {
  run(preparation, module, {model, level});
  run(legalization, module, {model, level, /*isLegal=*/true});
  assertLegal(module, model);
}

} // namespace segue::ir
