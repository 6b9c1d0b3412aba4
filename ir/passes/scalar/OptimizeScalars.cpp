#include "ir/Verifier.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

struct Step {
  std::string_view name;
  Pass::OnFunction *run;
  bool keepsLegal = true;
};

constexpr auto steps = std::to_array<Step>({
    {"promote", promoteLocals, false},
    {"simplify", simplify},
    {"clean", cleanControlFlow},
    {"number-values", numberValues},
    {"hoist-common", hoistCommonCode, false},
    {"ranges", propagateRanges, false},
    {"thread", threadJumps},
    {"dead-stores", removeDeadStores},
    {"dead-code", removeDeadCode},
});

} // namespace

bool optimizeScalars(Function &function, const PassContext &context) {
  const size_t limit = steps.size() * (context.level == Level::O1 ? 2 : 4);
  bool changed = false;
  // Stops once every step in turn has found nothing.
  for (size_t turn = 0, quiet = 0; turn < limit && quiet < steps.size(); ++turn) {
    const Step &step = steps[turn % steps.size()];
    ++quiet;
    if ((step.keepsLegal || !context.isLegal) && step.run(function, context)) {
      assertValid(function, step.name);
      changed = true;
      quiet = 1;
    }
  }
  return changed;
}

} // namespace segue::ir
