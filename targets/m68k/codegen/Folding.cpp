#include "targets/m68k/codegen/Folding.h"

#include "targets/m68k/codegen/Families.h"

namespace segue::m68k {
namespace {

using Machine = codegen::Instruction;

bool isStep(const Machine &instruction) {
  using namespace family;
  return llvm::is_contained({&add.quick, &add.word, &subtract.quick}, instruction.family) &&
         instruction.operands[0].isValue();
}

bool reads(const Machine &instruction, codegen::Virtual name) {
  bool found = false;
  instruction.forEachRead([&](const codegen::Ref &ref) { found |= ref.name == name; });
  return found;
}

/// Whether `user` could have the memory that `load` reads as its source.
bool canTake(const Machine &user, const Machine &load) {
  using namespace family;
  const bool isStore = user.family == &move && user.operands[0].isMemory();
  const bool readsMemory =
      llvm::is_contained({&zeroExtend, &insert, &add.any, &subtract.any, &bitAnd, &bitOr}, user.family) &&
      user.operands[0].isValue();
  return (isStore || readsMemory) && user.size == load.size && user.operands[1].isValue() &&
         user.operands[1].reads[0].name == load.operands[0].result.name;
}

void foldIn(codegen::Block &block, std::span<const unsigned> mentions) {
  constexpr size_t mostSteps = 3;
  std::vector<Machine> &code = block.instructions;
  for (auto load = code.begin(); load != code.end(); ++load) {
    if (load->family != &family::move || !load->operands[1].isMemory() || mentions[load->operands[0].result.name] != 2)
      continue;
    const auto limit = std::ranges::next(load, mostSteps + 2, code.end());
    const auto user = std::find_if_not(load + 1, limit, isStep);
    if (user == limit || !canTake(*user, *load) ||
        std::any_of(load + 1, user, [&](const Machine &step) { return reads(*user, step.operands[0].result.name); }))
      continue;
    if (user->family == &family::move)
      user->family = &family::moveInMemory;
    user->operands[1] = load->operands[1];
    *load = std::exchange(*user, {});
    load = user;
  }
  std::erase_if(code, [](const Machine &instruction) { return !instruction.family; });
}

} // namespace

void foldLoadsPastSteps(codegen::Function &function) {
  std::vector<unsigned> mentions(function.virtuals.size());
  const auto count = [&](const codegen::Ref &ref) { ++mentions[ref.name]; };
  for (const codegen::Block &block : function.blocks)
    for (const Machine &instruction : block.instructions) {
      instruction.forEachRead(count);
      instruction.forEachResult(count);
    }
  for (codegen::Block &block : function.blocks)
    foldIn(block, mentions);
}

} // namespace segue::m68k
