// Proves an allocation right, knowing nothing of how it was found.
//
// It runs the code on names: each register and slot holds the set of names whose current value it surely has. Moves
// carry sets along, a result replaces one, and paths that meet keep what they agree on. Each operand must then find
// the name that selection gave it. Variables are not trusted, so this checks coalescing and shared slots too.
#include <map>

#include <llvm/Support/ErrorHandling.h>

#include "targets/codegen/allocator/Allocator.h"
#include "targets/codegen/allocator/Costs.h"

namespace segue::codegen {
namespace {

class Checker {
public:
  Checker(const Function &function, const RegisterFile &file)
      : function_(function), file_(file), entries_(function.blocks.size()), versions_(function.virtuals.size()) {}

  void run() {
    findLocalNames();
    entries_.front().emplace();
    for (bool changed = true; changed;) {
      changed = false;
      for (const auto [id, block] : llvm::enumerate(function_.blocks)) {
        const Facts exit = interpret(id);
        for (const BlockId successor : block.successors)
          changed |= meet(entries_[successor], exit) && successor <= id;
      }
    }
  }

private:
  using Location = uint32_t; ///< A register, or `inMemory` plus a slot.
  using Facts = std::vector<std::pair<Location, Virtual>>;
  /// A name, and which of its values is meant.
  using Names = llvm::SmallVector<std::pair<Virtual, uint32_t>, 2>;

  /// Facts about names that only one block mentions need not leave it.
  void findLocalNames() {
    constexpr BlockId unseen = ~BlockId(0);
    std::vector<BlockId> seenIn(function_.virtuals.size(), unseen);
    crossesBlocks_.resize(function_.virtuals.size());
    for (const auto [id, block] : llvm::enumerate(function_.blocks))
      for (const Instruction &instruction : block.instructions)
        if (!instruction.isInserted) {
          instruction.forEachRead([&](const Ref &ref) {
            if (seenIn[ref.name] != id)
              crossesBlocks_[ref.name] = true;
          });
          instruction.forEachResult([&](const Ref &ref) { seenIn[ref.name] = id; });
        }
  }

  static bool meet(std::optional<Facts> &known, const Facts &incoming) {
    if (!known) {
      known = incoming;
      return true;
    }
    return std::erase_if(*known, [&](const auto &fact) { return !llvm::binary_search(incoming, fact); }) != 0;
  }

  Facts interpret(BlockId id) {
    contents_.clear();
    for (const auto &[location, name] : entries_[id].value_or(Facts()))
      contents_[location].emplace_back(name, versions_[name]);
    for (const Instruction &instruction : function_.blocks[id].instructions)
      interpret(instruction);
    Facts facts;
    for (const auto &[location, names] : contents_)
      for (const auto &[name, version] : names)
        if (version == versions_[name] && crossesBlocks_[name])
          facts.emplace_back(location, name);
    llvm::sort(facts);
    return facts;
  }

  Location locationOf(const Ref &ref) const {
    return ref.place == inMemory ? inMemory + 1 + function_.virtuals[ref.variable].slot : ref.place;
  }
  bool holds(const Names &names, Virtual name) const {
    return llvm::is_contained(names, std::pair(name, versions_[name]));
  }

  /// Gives the value of `from` the name `to` as well, wherever it is.
  void rename(Virtual to, Virtual from) {
    if (to == from)
      return;
    ++versions_[to];
    for (auto &[location, names] : contents_)
      if (holds(names, from))
        names.emplace_back(to, versions_[to]);
  }

  void interpret(const Instruction &instruction) {
    const auto &operands = instruction.operands;
    if (instruction.isRenaming())
      return rename(operands[0].result.name, operands[1].reads[0].name);
    if (!instruction.has(Silent) &&
        !llvm::any_of(instruction.family->forms, [&](const Form &form) { return obeys(instruction, form); }))
      fail(instruction, "fits no form");
    if (instruction.isInserted && instruction.has(Copy)) {
      Names moved = contents_[locationOf(operands[1].reads[0])];
      contents_[locationOf(operands[0].result)] = std::move(moved);
      return;
    }
    if (instruction.isInserted)
      return std::swap(contents_[operands[0].place()], contents_[operands[1].place()]);

    instruction.forEachRead([&](const Ref &ref) {
      if (!holds(contents_[locationOf(ref)], ref.name))
        fail(instruction, format("does not find v{}", ref.name));
    });
    for (const Place reg : Each{instruction.clobbers})
      contents_.erase(reg);
    instruction.forEachResult(
        [&](const Ref &ref) { contents_[locationOf(ref)] = {{ref.name, ++versions_[ref.name]}}; });
  }

  bool obeys(const Instruction &instruction, const Form &form) const {
    if (!matches(form, instruction))
      return false;
    const Places usable = function_.allocatable | memoryOnly;
    Places written = 0, onlyRead = 0;
    for (const auto [index, operand] : llvm::enumerate(instruction.operands)) {
      if (operand.isValue() && !contains(constraintOf(form, instruction, index).places & usable, operand.place()))
        return false;
      for (const auto [part, ref] : llvm::enumerate(operand.reads)) {
        if (ref && operand.isMemory() && !contains(operand.mode->parts[part].places & usable, ref.place))
          return false;
        onlyRead |= ref && (part || !operand.result) ? setOf(ref.place) : 0;
      }
      if (operand.result && (contains(written & anyRegister, operand.result.place) ||
                             (operand.reads[0] && operand.reads[0].place != operand.result.place)))
        return false;
      written |= operand.result ? setOf(operand.result.place) : 0;
    }
    return !instruction.has(EarlyResult) || !(written & onlyRead & anyRegister);
  }

  [[noreturn]] void fail(const Instruction &instruction, std::string_view problem) const {
    print(function_, file_, llvm::errs());
    llvm::reportFatalInternalError(llvm::Twine(format("register allocation of {} is wrong: '{}' {}",
                                                      function_.source->name(), instruction.family->name, problem)));
  }

  const Function &function_;
  const RegisterFile &file_;
  std::vector<std::optional<Facts>> entries_;
  std::vector<uint32_t> versions_;
  std::vector<bool> crossesBlocks_;
  std::map<Location, Names> contents_;
};

} // namespace

void checkAllocation(const Function &function, const RegisterFile &registers) { Checker(function, registers).run(); }

} // namespace segue::codegen
