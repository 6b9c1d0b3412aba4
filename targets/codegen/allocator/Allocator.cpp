#include "targets/codegen/allocator/Allocator.h"

#include "targets/codegen/allocator/Search.h"

namespace segue::codegen {
namespace {

Search::Effort effortAt(ir::Level level) {
  switch (level) {
  case ir::Level::O0: return {1, 1};
  case ir::Level::O1: return {2, 2};
  default: return {6, 3};
  }
}

/// Runs the search over every block, and joins the blocks' assignments up.
class Allocation {
public:
  Allocation(Function &function, const Liveness &liveness, const Context &context)
      : function_(function),
        liveness_(liveness),
        context_(context),
        file_(context.backend.registers()),
        costs_(file_, function.allocatable, context.forSize()),
        entries_(function.blocks.size()),
        exits_(function.blocks.size()) {}

  void run() {
    Places clobbered = 0;
    for (const Block &block : function_.blocks)
      for (const Instruction &instruction : block.instructions)
        clobbered |= instruction.clobbers;
    const Places mustSave = function_.allocatable & ~function_.interface.clobbers & ~function_.restored;
    if (context_.optimizes())
      plan_ = Plan(function_, liveness_, costs_, mustSave & ~clobbered);

    Outlooks outlooks(function_, liveness_, plan_, costs_);
    Search search(function_, context_, costs_, outlooks, effortAt(context_.options.level));
    Places unsaved = mustSave & ~clobbered & ~plan_.usedRegisters();
    for (BlockId id = 0; id < function_.blocks.size(); ++id) {
      exits_[id] = entries_[id] = entryOf(id);
      search.run(id, exits_[id], unsaved);
    }
    for (BlockId id = 0; id < function_.blocks.size(); ++id)
      if (const auto &predecessors = function_.blocks[id].predecessors; predecessors.size() > 1)
        for (const BlockId predecessor : predecessors)
          conform(predecessor, id);

    function_.saved = function_.written() & mustSave;
    function_.cost += costs_.saving() * std::popcount(function_.saved);
    assignSlots(function_, liveness_, context_);
  }

private:
  Assignment entryOf(BlockId id) const {
    const Block &block = function_.blocks[id];
    if (block.predecessors.size() <= 1)
      return block.predecessors.empty() ? Assignment() : exits_[block.predecessors.front()];

    llvm::SmallVector<const Assignment *, 4> known;
    for (const BlockId predecessor : block.predecessors)
      if (predecessor < id)
        known.push_back(&exits_[predecessor]);
    const bool isLoop = known.size() < block.predecessors.size();
    Assignment entry;
    const auto put = [&](Virtual variable, Places choices) {
      bool dirty = llvm::any_of(known, [&](const Assignment *exit) { return exit->find(variable) & exit->dirty; });
      if (isLoop) // Better to store it once, before the loop, than each time round.
        dirty = plan_.isWritten(variable, block.region) || (dirty && !plan_.isSpilled(variable));
      if (const Places free = choices & anyRegister & ~entry.occupied)
        entry.hold(*Each{free}, variable, dirty);
      return entry.find(variable) != 0;
    };

    // Where all the ways in agree, there is no need to follow the plan yet.
    llvm::SmallVector<std::pair<Virtual, Places>, 8> agreed;
    for (const Virtual variable : liveness_.liveIn(id)) {
      Places everywhere = anyRegister, anywhere = 0;
      for (const Assignment *exit : known) {
        everywhere &= exit->find(variable);
        anywhere |= exit->find(variable);
      }
      const Places home = setOf(plan_.home(variable, block.region));
      if (isLoop || (everywhere & home) || (anywhere && !everywhere))
        put(variable, home);
      else if (everywhere)
        agreed.emplace_back(variable, everywhere);
    }
    for (const auto &[variable, registers] : agreed)
      if (!put(variable, registers))
        put(variable, setOf(plan_.home(variable, block.region)));
    return entry;
  }

  /// Ends block `from` with the moves that make its assignment that of `to`: stores, then shuffles, then loads.
  void conform(BlockId from, BlockId to) {
    Block &block = function_.blocks[from];
    Assignment now = exits_[from];
    const Assignment &goal = entries_[to];
    const auto move = [&](Virtual variable, Place source, Place target) {
      block.instructions.push_back(makeMove(function_, file_, variable, source, target));
      function_.cost += double(block.weight) * costs_.move(source, target);
      if (target == inMemory)
        now.dirty &= ~now.find(variable);
      else
        now.hold(target, variable, contains(now.dirty, source));
    };

    for (const Place reg : Each{now.dirty}) {
      const Virtual variable = now.holders[reg];
      if (contains(now.dirty, reg) && !(goal.find(variable) & goal.dirty) &&
          llvm::binary_search(liveness_.liveIn(to), variable))
        move(variable, reg, inMemory);
    }
    Places pending = 0;
    for (const Place reg : Each{goal.occupied})
      pending |= now.holders[reg] != goal.holders[reg] && now.find(goal.holders[reg]) ? setOf(reg) : 0;
    while (pending) {
      // A register can be overwritten unless it has the last copy of something that is still to be moved.
      const auto isFree = [&](Place reg) {
        const Virtual occupant = now.holders[reg];
        return !(goal.find(occupant) & pending) || now.find(occupant) != setOf(reg);
      };
      Place target = *Each{pending};
      for (const Place reg : Each{pending})
        target = isFree(reg) ? reg : target;
      const Virtual variable = goal.holders[target], occupant = now.holders[target];
      const Place source = *Each{now.find(variable)};
      pending &= ~setOf(target);
      if (isFree(target)) {
        move(variable, source, target);
      } else if (costs_.exchange(source, target) != impossible) {
        block.instructions.push_back(makeExchange(file_, context_.module.layout().wordBits / 8, source, target));
        function_.cost += double(block.weight) * costs_.exchange(source, target);
        now.hold(target, variable, true);
        now.hold(source, occupant, true);
        pending &= goal.holders[source] == occupant ? ~setOf(source) : pending;
      } else {
        move(occupant, target, inMemory);
        pending &= ~goal.find(occupant);
        move(variable, source, target);
      }
    }
    for (const Place reg : Each{goal.occupied})
      if (now.holders[reg] != goal.holders[reg])
        move(goal.holders[reg], inMemory, reg);
  }

  Function &function_;
  const Liveness &liveness_;
  const Context &context_;
  const RegisterFile &file_;
  const Costs costs_;
  Plan plan_;
  std::vector<Assignment> entries_, exits_;
};

/// Records the registers that an open interface's parameters got, and exactly what the function destroys.
void closeInterface(Function &function) {
  Interface &interface = function.interface;
  const auto *operand = function.blocks.front().instructions.front().operands.begin();
  for (auto &words : interface.parameters)
    for (Passage &word : words)
      if (!word.onStack())
        word.places = setOf(operand++->result.place);
  interface.clobbers &= function.written();
  interface.isOpen = false;
}

} // namespace

void allocateRegisters(Function &function, const Context &context) {
  Liveness liveness(function);
  // After a `longjmp`, a value may be read again when it seemed to be dead, so no other may take over its slot.
  if (!function.source->resumable)
    coalesce(function, liveness);

  // Without a frame there may be one more register, and with one more register there may be no need for a frame.
  const Places spare = context.backend.freeWithoutFrame();
  std::optional<Function> frameless;
  if (spare && function.slots.empty() && !function.hasDynamicStack && context.optimizes())
    frameless = function;
  Allocation(function, liveness, context).run();
  if (frameless && function.usesSlots && function.slots.size() <= 3) {
    frameless->allocatable |= spare;
    Allocation(*frameless, liveness, context).run();
    if (!frameless->usesSlots)
      function = std::move(*frameless);
  }

  if (context.options.checking)
    checkAllocation(function, context.backend.registers());
  if (function.interface.isOpen)
    closeInterface(function);
}

} // namespace segue::codegen
