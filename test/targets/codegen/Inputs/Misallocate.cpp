// Hands the checker a diamond in which v1 is set, perhaps spoiled in one arm as the argument says, and then used.
#include "targets/codegen/allocator/Allocator.h"

using namespace segue;
using namespace segue::codegen;

namespace {

constexpr std::array<std::string_view, 3> names{"r0", "r1", "r2"};
constexpr std::array<Form, 1> useForms{{{.operands = {{{setOf(0, 1)}}}}}};
constexpr Family use{"use", 0, useForms}, other{"other"};

Instruction setting(Virtual name, Place place) {
  return {.family = &other, .operands = {{.result = Ref(name, place)}}};
}

} // namespace

int main(int /*argc*/, char **argv) {
  const std::string_view fault = argv[1];
  ir::Module module({});
  Function function{.source = module.addFunction("f", module.layout().pointer(), {}), .allocatable = setOf(0, 1, 2)};
  const Virtual kept = function.addVirtual(4), passing = function.addVirtual(4);
  const Place home = fault == "no-form" ? 2 : 0;

  function.blocks = {{.successors = {1, 2}}, {.successors = {3}}, {.successors = {3}}, {}};
  function.blocks[fault == "one-path" ? 1 : 0].instructions.push_back(setting(kept, home));
  function.blocks[2].instructions.push_back(setting(passing, fault == "overwritten" ? home : 1));
  function.blocks[2].instructions.back().clobbers = fault == "clobbered" ? setOf(home) : 0;
  function.blocks[3].instructions.push_back({.family = &use, .operands = {{.reads = {Ref(kept, home)}}}});
  checkAllocation(function, {.names = names});
}
